// Rewording a memory on its own page.

import { on } from "./dom.js";
import { fitToText, submitOnEnter } from "./textbox.js";

export function startRewording() {
  on("click", "#edit", open);
  on("input", "#reword textarea", fitToText);
  on("keydown", "#reword textarea", (box, event) => {
    if (event.key === "Escape" && !event.isComposing) box.form.reset();
    else submitOnEnter(box, event);
  });
  on("reset", "#reword", close);
  on("store-changed", "#reword", close);
}

function open() {
  const form = document.getElementById("reword");
  const box = form.elements.text;
  form.hidden = false;
  fitToText(box);
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

function close(form) {
  form.hidden = true;
  document.getElementById("edit").focus();
}
