// The dialog that makes or edits a plan.

import { announce, on } from "./dom.js";

const dialog = document.getElementById("planning");
const body = document.getElementById("planning-body");

export function startPlanning() {
  on("htmx:afterSwap", "#planning-body", () => {
    if (!dialog.open) dialog.showModal();
    body.querySelector("[name=text]").focus();
  });
  on("change", "#plan-form [name=trigger]", ({ form, value }) => {
    for (const fields of form.querySelectorAll("fieldset")) fields.disabled = fields.dataset.trigger !== value;
  });
  on("store-changed", "#plan-form", () => {
    dialog.close();
    announce("Saved");
  });
  dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
}
