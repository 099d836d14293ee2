// Content that follows the store, so that no open page keeps what was changed or erased.

import { request } from "./requests.js";

const PAUSE_MS = 80;

let timer;
let latest = Promise.resolve();

export function startLiveContent() {
  document.addEventListener("store-changed", () => {
    if (timer) return;
    // One round at a time, so that an old answer cannot land on a newer one.
    timer = setTimeout(() => (latest = latest.then(refreshAll)), PAUSE_MS);
  });
}

function refreshAll() {
  timer = undefined;
  return Promise.all([...document.querySelectorAll("[data-live]")].map(refresh));
}

async function refresh(old) {
  try {
    const page = new DOMParser().parseFromString(await request(old.dataset.live), "text/html");
    const fresh = page.getElementById(old.id);
    if (old.isConnected && fresh.dataset.digest !== old.dataset.digest) redraw(old, fresh);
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
