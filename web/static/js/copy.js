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
  const prose = button.closest(".message").querySelector(".prose");
  prose.classList.add("bare");
  const text = prose.innerText;
  prose.classList.remove("bare");
  return text;
}
