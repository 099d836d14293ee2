// Whose page this is, and what to do when the server no longer agrees.

import { on } from "./dom.js";
import { discardDrafts } from "./draft.js";

export const person = document.getElementById("rail").dataset.person;
export const PERSON_HEADER = "X-Perdure-Person";

let renewing = false;

/** The draft stays in storage under this person's id, and is there when they come back. */
export function signInAgain() {
  if (renewing) return;
  location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

// A new password ends every sign-in, this page's too, a moment before its new cookie arrives.
on("htmx:beforeRequest", "[data-renews-cookie]", () => (renewing = true));
on("htmx:afterRequest", "[data-renews-cookie]", (_, { detail }) => (renewing = detail.successful));

// Someone who leaves on purpose leaves no draft for the next user of this browser.
on("submit", "[data-leaves]", () => discardDrafts(`draft:${decodeURIComponent(person)}`));

on("focusin", "[data-select]", (field) => field.select());
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers[PERSON_HEADER] = person));
