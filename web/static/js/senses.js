// Senses and the personas to start from, on the settings page.

import { on } from "./dom.js";

export function startSenses() {
  on("senses-changed", ".sense-form", (form) => {
    form.reset();
    form.querySelector(".places")?.replaceChildren();
    form.closest("details")?.removeAttribute("open");
  });

  // Whatever was pressed is about to be redrawn or hidden, so the focus moves to the list of senses.
  document.addEventListener("senses-changed", () => document.getElementById("channels").focus());

  on("click", "[data-persona]", (button) => {
    const box = button.form.elements.persona;
    box.value = button.dataset.persona;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
