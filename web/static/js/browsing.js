// Searching and filtering memories. Back returns to the same list.

import { announce, on } from "./dom.js";

const form = document.getElementById("browse");

export function startBrowsing() {
  if (!form) return;
  on("htmx:load", "#memories", (list, { target }) => target === list && arrive(list));
  document.addEventListener("erased", () => form.elements.q.value && search(""));
  if (history.state?.words) search(history.state.words);
}

function search(words) {
  form.elements.q.value = words;
  form.requestSubmit();
}

function arrive(list) {
  const address = new URL(list.dataset.live, location);
  // The words stay out of the address, where the browser's history would keep them past an erasure.
  const words = address.searchParams.get("q");
  address.searchParams.delete("q");
  history.replaceState({ words }, "", address);
  list.closest(".leaf").scrollTop = 0;
  if (document.activeElement === document.body) list.focus({ preventScroll: true });
  announce(`${list.querySelectorAll(".memories li").length} shown`);
}
