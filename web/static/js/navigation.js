// Moving through the conversation: more on scroll, jumps to a message or a day, and back to the latest.

import { on, parse } from "./dom.js";
import { report, request } from "./requests.js";
import { distanceToEnd, follow, isFollowing, keepingPlace, scroller, scrollToMessage, startScrolling } from "./scroll.js";
import { uncoverPage } from "./sheets.js";
import { replayFrom } from "./stream.js";
import { extend, hasMore, list, messages, replace } from "./transcript.js";

const PREFETCH_PX = 800;
const FAR_FROM_END_PX = 240;

const latestButton = document.getElementById("latest");
let loading = false;

export function startNavigation() {
  startScrolling();
  arriveAt(list.dataset.target);
  scroller.addEventListener("scroll", look, { passive: true });
  document.addEventListener("transcript-changed", () => requestAnimationFrame(look));
  latestButton.addEventListener("click", showLatest);
  on("click", "a[data-reveal]", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    jump(link.search);
  });
  on("submit", "#jump", (form, event) => {
    event.preventDefault();
    jump(new FormData(form));
  });
  look();
}

export async function showLatest() {
  if (location.search) history.replaceState(null, "", "/");
  if (hasMore("after")) await jump({});
  else follow();
}

/** Draw the messages afresh, as after a change of time zone. Nobody asked for it, so the reader stays put. */
export async function showAgain() {
  if (messages().length) await load(location.search, (page) => keepingPlace(() => replace(page)));
}

function look() {
  latestButton.hidden = !hasMore("after") && (isFollowing() || distanceToEnd() < FAR_FROM_END_PX);
  if (hasMore("before") && scroller.scrollTop < PREFETCH_PX) loadMore("before");
  else if (hasMore("after") && distanceToEnd() < PREFETCH_PX) loadMore("after");
}

async function loadMore(side) {
  if (loading) return;
  const edge = () => messages().at(side === "before" ? 0 : -1).dataset.id;
  const from = edge();
  loading = true;
  // A jump made meanwhile leaves this page with nothing to attach to.
  await load({ [side]: from }, (page) => from === edge() && extend(side, page));
  loading = false;
}

function jump(query) {
  return load(query, (page) => {
    uncoverPage();
    replace(page);
    arriveAt(page.dataset.target);
    const at = document.getElementById(page.dataset.target)?.dataset.id;
    history.replaceState(null, "", at ? `/?${new URLSearchParams({ at })}` : "/");
  });
}

async function load(query, show) {
  try {
    const page = parse(await request(`/messages?${new URLSearchParams(query)}`));
    show(page);
    replayFrom(Number(page.dataset.revision));
  } catch (error) {
    report(error.message);
  }
}

function arriveAt(id) {
  const message = id && document.getElementById(id);
  if (!message) return follow();
  message.classList.add("revealed");
  message.focus({ preventScroll: true });
  scrollToMessage(message);
}
