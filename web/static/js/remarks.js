// What the entity says unasked: a card over a page that does not show it, and a browser notification.

import { on, parse } from "./dom.js";
import { notifyOnce } from "./notifications.js";
import { request } from "./requests.js";

const MAX_CARDS = 3;

const cards = document.getElementById("remarks");
const heard = new Set();

on("click", ".remark [data-dismiss]", (button) => button.closest(".remark").remove());

/** The stream repeats a message whenever it changes or is replayed. It is news once, and only if the page is older. */
export async function hear(remark) {
  if (remark.place <= Number(cards.dataset.revision) || heard.has(remark.id)) return;
  heard.add(remark.id);
  notifyOnce(remark);
  if (document.getElementById(remark.id)) return;
  // If this fails, the message is still in the chat, and the page says that it is not connected.
  const html = await request(remark.card).catch(() => null);
  if (!html) return;
  const card = parse(html);
  cards.append(card);
  htmx.process(card);
  if (cards.children.length > MAX_CARDS) cards.firstElementChild.remove();
}
