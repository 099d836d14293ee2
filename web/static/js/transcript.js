// The messages on the page: a bounded window on the conversation, kept in order.

import { addCopyButtons } from "./copy.js";
import { placeDividers } from "./dividers.js";
import { announce, on, parse } from "./dom.js";
import { keepingEditors } from "./editor.js";
import { isFollowing, keepingPlace } from "./scroll.js";

const MAX_MESSAGES = 240;

export const list = document.getElementById("messages");

export const messages = () => [...list.querySelectorAll(".message")];
const prose = (message) => message.querySelector(".prose")?.textContent;
export const hasMore = (side) => list.hasAttribute(`data-more-${side}`);

export function startTranscript() {
  on("htmx:afterSwap", ".message", addCopyButtons);
  settle();
}

/** Apply changes from the stream: each is a whole message, or the removal of one. */
export function apply(changes) {
  const focusedPlace = document.activeElement.closest(".message")?.dataset.place;
  const { step } = document.activeElement.dataset;
  keepingPlace(() => {
    keepingEditors(() => {
      for (const { id, html } of changes) {
        if (html) upsert(parse(html));
        else document.getElementById(id)?.remove();
      }
    });
    trim(isFollowing() ? "before" : "after");
    settle();
  });
  if (focusedPlace && document.activeElement === document.body) {
    const message = list.querySelector(`[data-place="${focusedPlace}"]`);
    (message?.querySelector(`[data-step="${step}"]:enabled`) ?? message)?.focus({ preventScroll: true });
  }
}

/** Add a page of messages on one side: "before" or "after". */
export function extend(side, page) {
  keepingPlace(() => {
    const fresh = [...page.children].filter((message) => !document.getElementById(message.id));
    list[side === "before" ? "prepend" : "append"](...fresh);
    copyEdge(side, page);
    trim(side === "before" ? "after" : "before");
    settle();
  });
}

/** Show a page of messages in place of those here. */
export function replace(page) {
  for (const message of page.children) keepFolds(document.getElementById(message.id), message);
  keepingEditors(() => list.replaceChildren(...page.children));
  copyEdge("before", page);
  copyEdge("after", page);
  settle();
}

function upsert(message) {
  const old = document.getElementById(message.id);
  const wasWriting = old?.dataset.status === "writing";
  if (old && !wasWriting && old.dataset.revision === message.dataset.revision) return;
  // What was last read out may be words that have just been erased, or are no longer shared.
  if (old && !wasWriting && prose(old) !== prose(message)) document.getElementById("announcer").replaceChildren();
  if (old) redraw(old, message);
  else insert(message);
  const isNews = wasWriting || (!old && message === list.lastElementChild);
  if (isNews && message.matches(".assistant:not([data-status=writing])")) readOut(message);
}

function keepFolds(old, message) {
  for (const fold of ["details.notes", ".thinking"]) {
    if (old?.querySelector(`${fold}[open]`)) message.querySelector(fold)?.toggleAttribute("open", true);
  }
}

function redraw(old, message) {
  keepFolds(old, message);
  if (old.matches(".user")) refill(old, message);
  else if ([old, message].every((each) => each.matches("[data-status=writing]:has(.thinking)"))) writeOn(old, message);
  else old.replaceWith(message);
}

/** The fold stays while thinking streams, or a click on it would be lost between two frames. */
function writeOn(old, message) {
  for (const part of [".thinking p", ".body"]) old.querySelector(part).replaceWith(message.querySelector(part));
  old.querySelector(".thinking summary").firstChild.data = message.querySelector(".thinking summary").textContent;
}

/** The element stays, and with it an editor that is open or on its way, and the caret. */
function refill(old, message) {
  for (const part of old.querySelectorAll(":scope > :not(.editor)")) part.remove();
  old.prepend(...message.children);
  Object.assign(old.dataset, message.dataset);
  prepared.delete(old);
}

/** A message outside the window is left for scrolling to fetch. */
function insert(message) {
  // An erasure can give a chat client's message a new id.
  list.querySelector(`[data-id^="chat-"][data-place="${message.dataset.place}"]`)?.remove();
  const all = messages();
  const next = all.find((other) => compare(message, other) < 0);
  if ((!next && hasMore("after")) || (next === all[0] && hasMore("before"))) return;
  list.insertBefore(message, next ?? null);
}

function compare({ dataset: a }, { dataset: b }) {
  return a.at - b.at || a.place - b.place;
}

function readOut(reply) {
  const parts = reply.querySelectorAll(".prose, .notice, .failed p, .stopped");
  announce(`${reply.getAttribute("aria-label")}: ${[...parts].map((part) => part.textContent).join(" ")}`);
}

function trim(side) {
  const all = messages();
  const excess = side === "before" ? all.slice(0, -MAX_MESSAGES) : all.slice(MAX_MESSAGES);
  for (const message of excess) message.remove();
  if (excess.length) list.toggleAttribute(`data-more-${side}`, true);
}

function copyEdge(side, page) {
  list.toggleAttribute(`data-more-${side}`, page.hasAttribute(`data-more-${side}`));
}

const prepared = new WeakSet();

function settle() {
  const all = messages();
  for (const message of all.filter((each) => !prepared.has(each))) {
    prepared.add(message);
    addCopyButtons(message);
    htmx.process(message);
  }
  placeDividers(all);
  list.dispatchEvent(new Event("transcript-changed", { bubbles: true }));
}
