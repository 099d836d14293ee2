// How a box for writing messages behaves.

import { isTouchScreen } from "./dom.js";

/** Enter submits, unless it is breaking a line or choosing a word in an input method. */
export function submitOnEnter(box, event) {
  // Safari ends the composition before it sends this key, and marks it only by code 229.
  const composing = event.isComposing || event.keyCode === 229;
  if (event.key !== "Enter" || event.shiftKey || composing) return;
  // A keyboard on the screen has no Shift+Enter, so there Enter breaks the line and the button sends.
  if (isTouchScreen() && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  box.form.requestSubmit();
}

export function fitToText(box) {
  if (CSS.supports("field-sizing", "content")) return;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}
