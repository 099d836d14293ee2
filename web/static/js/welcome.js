// The newcomer's card, and their time zone and locale.

import { showAgain } from "./navigation.js";
import { post } from "./requests.js";

const card = document.getElementById("welcome");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
const locale = navigator.language ?? "";
let telling;

export function startWelcome() {
  if (!card) return;
  card.elements.zone.value = zone;
  card.elements.locale.value = locale;
  tellZone().catch(() => {}); // Sending tries again, and reports it.
  // Someone who simply starts talking has answered it, with whatever it holds.
  document.addEventListener("message-sent", () => card.isConnected && card.requestSubmit());
  // A name that was not typed here may have been changed elsewhere since.
  card.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const { name, value, defaultValue } of card.querySelectorAll(".pair input")) {
      if (value === defaultValue) detail.formData.delete(name);
    }
  });
  // The answer may come after the person has gone on to something else, which keeps the focus.
  card.addEventListener("settings-changed", () => {
    const focused = document.activeElement;
    if (card.contains(focused) || focused === document.body) document.dispatchEvent(new Event("ready-to-write"));
  });
}

/** Done once the server has a newcomer's zone and locale, without which it would misread "3/4 at 5". */
export async function tellZone() {
  if (!card || (card.dataset.zone === zone && card.dataset.locale === locale)) return;
  const redraw = () => asBrowserCallsIt(card.dataset.zone) === zone || showAgain();
  telling ??= post("/zone", { zone, locale }).then(redraw, (error) => {
    telling = null;
    throw error;
  });
  await telling;
}

/** A zone can have two names, as "Etc/UTC" and "UTC" do. */
function asBrowserCallsIt(timeZone) {
  try {
    return Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return timeZone;
  }
}
