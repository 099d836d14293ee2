// Editing a message in place. The form comes from the server, and stays until it is saved or cancelled.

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
  on("htmx:beforeRequest", ".editor", (form) => form.toggleAttribute("data-saved", true));
  on("htmx:afterRequest", ".editor", (form, { detail }) => form.toggleAttribute("data-saved", !!detail.successful));
  on("reset", ".editor", (form) => {
    const message = form.closest(".message");
    form.remove();
    message.querySelector(".edit").focus();
  });
}

/** Change the messages. An editor whose message was replaced from elsewhere moves to the new version. */
export function keepingEditors(change) {
  const forms = [...document.querySelectorAll(".editor:not([data-saved])")];
  const focused = document.activeElement;
  change();
  for (const form of forms.filter((each) => !each.isConnected)) {
    const message = document.querySelector(`.user[data-place="${form.closest(".message").dataset.place}"]`);
    if (!message) continue;
    form.elements.id.value = message.dataset.id;
    message.append(form);
    if (form.contains(focused)) focused.focus({ preventScroll: true });
  }
}
