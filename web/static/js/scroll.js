// Where the reader is. The view follows the end of the conversation until they scroll away from it.

const NEAR_END_PX = 32;

export const scroller = document.getElementById("transcript");

let following = true;
let lastTop = 0;

export const isFollowing = () => following;
export const distanceToEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

export function startScrolling() {
  scroller.addEventListener("scroll", noticeScrolling, { passive: true });
  const observer = new ResizeObserver(() => following && scrollTo(scroller.scrollHeight));
  observer.observe(scroller);
  observer.observe(scroller.firstElementChild);
}

export function follow() {
  following = true;
  scrollTo(scroller.scrollHeight);
}

export function scrollToMessage(message) {
  following = false;
  message.scrollIntoView({ block: message.offsetHeight > scroller.clientHeight ? "start" : "center" });
  lastTop = scroller.scrollTop;
}

/** Change the page without moving what the reader is looking at. */
export function keepingPlace(change) {
  noticeScrolling();
  const anchors = following ? [] : visibleMessages().map(({ id }) => [id, topOf(id)]);
  change();
  if (following) return scrollTo(scroller.scrollHeight);
  const [id, top] = anchors.find(([id]) => document.getElementById(id)) ?? [];
  if (id) scrollTo(scroller.scrollTop + topOf(id) - top);
}

function noticeScrolling() {
  const movement = scroller.scrollTop - lastTop;
  lastTop = scroller.scrollTop;
  if (scroller.querySelector("[data-more-after]")) following = false;
  else if (movement > 0 && distanceToEnd() < NEAR_END_PX) following = true;
  else if (movement < 0 && distanceToEnd() > 1) following = false;
}

function scrollTo(top) {
  // Setting it needlessly would stop a flick on a touch screen.
  if (Math.abs(top - scroller.scrollTop) >= 1) scroller.scrollTop = top;
  lastTop = scroller.scrollTop;
}

function visibleMessages() {
  const view = scroller.getBoundingClientRect();
  return [...scroller.querySelectorAll(".message")].filter((message) => {
    const { top, bottom } = message.getBoundingClientRect();
    return bottom > view.top && top < view.bottom;
  });
}

/** Measured at the text, since a divider above it comes and goes with its neighbours. */
function topOf(id) {
  return document.getElementById(id).querySelector(".body").getBoundingClientRect().top;
}
