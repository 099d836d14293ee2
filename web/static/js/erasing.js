// The dialog that previews an erasure and asks. Each of its steps comes from the server.

import { on } from "./dom.js";

const dialog = document.getElementById("erasing");
const body = document.getElementById("erasing-body");

export function startErasing() {
  on("htmx:afterSwap", "#erasing-body", () => {
    if (!dialog.open) dialog.showModal();
    body.querySelector("[data-first]").focus();
  });
  dialog.addEventListener("close", () => body.replaceChildren());
  // A memory's own page has nothing left to show.
  document.addEventListener("erased", () => {
    const back = document.querySelector("a.back");
    if (back) dialog.addEventListener("close", () => location.replace(back.href));
    if (back && !dialog.open) location.replace(back.href);
  });
}
