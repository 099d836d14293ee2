// Content that follows the store, so that no open page keeps what was changed or erased.

import { request } from "./requests.js";

const PAUSE_MS = 80;

let timer, putOff;
let latest = Promise.resolve();

export function startLiveContent() {
  document.addEventListener("store-changed", refreshSoon);
  document.addEventListener("htmx:afterRequest", () => putOff && refreshSoon());
}

function refreshSoon() {
  // One round at a time, so that an old answer cannot land on a newer one.
  timer ??= setTimeout(() => (latest = latest.then(refreshAll)), PAUSE_MS);
}

function refreshAll() {
  timer = putOff = undefined;
  return Promise.all([...document.querySelectorAll("[data-live]")].map(refresh));
}

async function refresh(old) {
  try {
    const page = new DOMParser().parseFromString(await request(old.dataset.live), "text/html");
    const fresh = page.getElementById(old.id);
    // An answer is told to whatever asked for it, so that must stay on the page until then.
    if (old.querySelector(".htmx-request")) putOff = true;
    else if (old.isConnected && fresh.dataset.digest !== old.dataset.digest) redraw(old, fresh);
  } catch (error) {
    // Any other failure shows as a lost connection, and reconnecting tries again.
    if (error.status === 404) markGone(old, error.message);
  }
}

function redraw(old, fresh) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  const opened = [...old.querySelectorAll("details[id][open]")];
  old.replaceWith(fresh);
  htmx.process(fresh);
  for (const { id } of opened) document.getElementById(id)?.toggleAttribute("open", true);
  if (focused) (document.getElementById(focused.id) ?? fresh).focus({ preventScroll: true });
}

function markGone(element, reason) {
  element.replaceChildren(Object.assign(document.createElement("p"), { className: "hint", textContent: reason }));
  delete element.dataset.live;
}
