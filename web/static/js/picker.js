// The model picker beside the message box.

import { offerFocus } from "./dom.js";

const picker = document.getElementById("picker");
const filter = picker?.querySelector("input");
const menu = picker?.querySelector(".picker-list");

const matches = () => [...menu.querySelectorAll(".option:not([hidden])")];

export function startPicker() {
  if (!picker) return; // Only the owner has one.
  picker.addEventListener("toggle", () => picker.open && opened());
  picker.addEventListener("keydown", steer);
  filter.addEventListener("input", narrow);
  menu.addEventListener("htmx:afterSettle", narrow);
  document.addEventListener("model-wanted", () => (picker.open = true));
  document.addEventListener("model-chosen", () => {
    picker.open = false;
    document.dispatchEvent(new Event("ready-to-write"));
  });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => (picker.open &&= picker.contains(target)));
  }
  if (location.hash === "#picker") {
    history.replaceState(null, "", "/");
    addEventListener("load", () => (picker.open = true));
  }
}

function opened() {
  filter.value = "";
  menu.replaceChildren();
  htmx.trigger(menu, "picker-opened");
  offerFocus(filter);
}

function narrow() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const option of menu.querySelectorAll(".option")) {
    option.hidden = !words.every((word) => option.dataset.name.toLowerCase().includes(word));
  }
  menu.querySelector(".no-match")?.toggleAttribute("hidden", matches().length > 0);
}

function steer(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!picker.open || event.isComposing) return;
  if (step) {
    const stops = [filter, ...matches()];
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  } else if (event.key === "Enter" && event.target === filter && filter.value) {
    matches()[0]?.click();
  } else if (event.key === "Escape") {
    picker.open = false;
    picker.querySelector("summary").focus();
  } else {
    return;
  }
  event.preventDefault();
}
