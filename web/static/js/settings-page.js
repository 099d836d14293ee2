// The settings page.

import { on } from "./dom.js";
import { startRegions } from "./regions.js";
import { reportFailedRequests } from "./requests.js";
import { startStream } from "./stream.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

reportFailedRequests();
startRegions();
startStream();

// The theme is a cookie so that the server can send each page already in it.
on("change", "#theme input", ({ value }) => {
  document.documentElement.dataset.theme = value;
  document.cookie = `theme=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
});

on("settings-changed", "form:has(output)", (form) => form.querySelector("output").replaceChildren("Saved"));
on("input", "form:has(output)", (form) => form.querySelector("output").replaceChildren());

on("providers-changed", "#connect", (form) => {
  form.reset();
  form.closest("details").open = false;
  form.previousElementSibling.focus();
});
