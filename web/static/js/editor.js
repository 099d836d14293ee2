// Editing a message in place. The form comes from the server, and goes when the message is replaced.

import { on } from "./dom.js";
import { fitToText, submitOnEnter } from "./textbox.js";

export function startEditing() {
  on("htmx:load", ".editor", ({ elements: { text: box } }) => {
    fitToText(box);
    box.setSelectionRange(box.value.length, box.value.length);
  });
  on("input", ".editor textarea", fitToText);
  on("keydown", ".editor textarea", (box, event) => {
    if (event.key === "Escape" && !event.isComposing) box.form.reset();
    else submitOnEnter(box, event);
  });
  on("reset", ".editor", (form) => {
    const message = form.closest(".message");
    form.remove();
    message.querySelector(".edit").focus();
  });
}
