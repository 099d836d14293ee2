// Asking the server, and telling the person when that fails.

import { PERSON_HEADER, person, signInAgain } from "./identity.js";

const UNREACHABLE = "Perdure is not answering. Check that it is still running, then try again.";
const TOAST_MS = 8_000;

let toastTimer;

/** The response's text. Throws an error whose message is fit to show. */
export async function request(url, options) {
  return (await respond(url, options)).text().catch(unreachable);
}

/** A response that can be read as it arrives. Throws as `request` does. */
export async function respond(url, options) {
  const response = await fetchAsPerson(url, options).catch(unreachable);
  if (response.ok) return response;
  const text = await response.text().catch(unreachable);
  throw Object.assign(new Error(text || UNREACHABLE), { status: response.status });
}

function unreachable() {
  throw new Error(UNREACHABLE);
}

export function post(url, fields) {
  return request(url, { method: "POST", body: new URLSearchParams(fields) });
}

/** Show a problem in the form it came from, or else over the page. */
export function report(problem, origin) {
  const place = placeFor(origin) ?? document.getElementById("toast");
  place.textContent = problem;
  if (place.id !== "toast") return;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), TOAST_MS);
}

export function clearReport(origin) {
  placeFor(origin)?.replaceChildren();
}

export function reportFailedRequests() {
  document.addEventListener("htmx:beforeRequest", ({ target }) => clearReport(target));
  document.addEventListener("htmx:sendError", ({ target }) => report(UNREACHABLE, target));
  document.addEventListener("htmx:responseError", ({ target, detail }) => {
    if (detail.xhr.status === 401) signInAgain();
    report(detail.xhr.responseText || UNREACHABLE, target);
  });
}

async function fetchAsPerson(url, options) {
  const response = await fetch(url, { ...options, headers: { ...options?.headers, [PERSON_HEADER]: person } });
  if (response.status === 401) signInAgain();
  return response;
}

function placeFor(origin) {
  return origin?.closest("form")?.querySelector(".problem");
}
