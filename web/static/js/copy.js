// Copying a reply or a block of code.

import { announce, on } from "./dom.js";
import { report } from "./requests.js";

const CONFIRM_MS = 1_500;

export function startCopying() {
  on("click", "[data-copy]", async (button) => {
    try {
      await navigator.clipboard.writeText(textFor(button));
    } catch {
      return report("The browser would not let this page copy. Select the text and copy it yourself.");
    }
    announce("Copied");
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), CONFIRM_MS);
  });
}

/** Added here, after the sanitizer, so that its allow-list need not let any button through. */
export function addCopyButtons(message) {
  const { content } = document.getElementById("copy-code");
  for (const bar of message.querySelectorAll(".code-bar:not(:has(button))")) bar.append(content.cloneNode(true));
}

function textFor(button) {
  const code = button.closest(".code")?.querySelector("code");
  if (code) return code.textContent;
  return asText(button.closest(".message").querySelector(".body .prose"));
}

/** The words as they are laid out, with what only the layout shows written in: markers, addresses and formulas. */
function asText(prose) {
  const copy = prose.cloneNode(true);
  for (const bar of copy.querySelectorAll(".code-bar")) bar.remove();
  for (const formula of copy.querySelectorAll(".maths")) formula.replaceChildren(formula.dataset.source);
  for (const link of copy.querySelectorAll("a[href]")) {
    const address = link.getAttribute("href");
    if (address.replace(/^mailto:/, "") !== link.textContent) link.append(` (${address})`);
  }
  for (const item of copy.querySelectorAll("li")) {
    const list = item.parentElement;
    const marker = list.matches("ol") ? `${list.start + [...list.children].indexOf(item)}.` : "-";
    const text = Object.assign(document.createElement("span"), { textContent: `${"   ".repeat(depthOf(list))}${marker} ` });
    text.style.whiteSpace = "pre";
    (item.querySelector(":scope > p:first-child") ?? item).prepend(text);
  }
  prose.after(copy); // Only what is on the page has a layout.
  const text = copy.innerText;
  copy.remove();
  return text;
}

function depthOf(list) {
  const outer = list.parentElement.closest("ol, ul");
  return outer ? 1 + depthOf(outer) : 0;
}
