// "Why this answer" and search: a column beside the chat where there is room, and a sheet over it where not.

import { on } from "./dom.js";
import { keepingPlace } from "./scroll.js";

const roomBeside = matchMedia("(min-width: 68rem)");

const openSheet = () => document.querySelector(".sheet[open]");

export function startSheets() {
  on("click", "[data-opens]:not([hx-get])", open);
  // A sheet that is fetched opens once it has something to show.
  on("htmx:afterSwap", ".sheet", (_, { detail }) => {
    const asker = detail.requestConfig.elt;
    if (asker.matches("[data-opens]")) open(asItIsNow(asker));
  });
  on("click", ".sheet:modal", (sheet, { target }) => target === sheet && close());
  on("submit", ".sheet > form", (_, event) => {
    event.preventDefault();
    close();
  });
  on("keydown", ".sheet", (_, { key }) => key === "Escape" && close());
  roomBeside.addEventListener("change", close);
}

/** Put away a sheet that covers the conversation. One beside it can stay. */
export function uncoverPage() {
  if (openSheet()?.matches(":modal")) close();
}

/** A button's message may have been redrawn while its sheet was on the way. */
function asItIsNow(opener) {
  return document.querySelector(`[data-opens][hx-get="${CSS.escape(opener.getAttribute("hx-get"))}"]`) ?? opener;
}

function open(opener) {
  const sheet = document.getElementById(opener.dataset.opens);
  keepingPlace(() => {
    openSheet()?.close();
    // Closing a dialog returns the focus to whatever had it when it opened.
    opener.focus({ preventScroll: true });
    if (roomBeside.matches) sheet.show();
    else sheet.showModal();
  });
  markOpener(opener);
}

function close() {
  keepingPlace(() => openSheet()?.close());
  markOpener(null);
}

function markOpener(opener) {
  document.querySelector("[data-opens].active")?.classList.remove("active");
  opener?.classList.add("active");
}
