// Small helpers that every module uses.

/** Handle an event on whatever matches a selector, now or later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** The first element of some HTML from our own server. */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return document.adoptNode(template.content.firstElementChild);
}

/** Have a screen reader say something once. */
export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), 30_000);
}

/** Whether the keyboard is likely to be on the screen. */
export const isTouchScreen = () => matchMedia("(hover: none) and (pointer: coarse)").matches;

/** Focus a field, unless that would throw a keyboard over the page. */
export function offerFocus(field) {
  if (isTouchScreen()) return;
  field.focus({ preventScroll: true });
}
