// The settings page.

import { followContents } from "./contents.js";
import { on } from "./dom.js";
import { startLiveContent } from "./live.js";
import { offerNotifications } from "./notifications.js";
import { startRegions } from "./regions.js";
import { reportFailedRequests } from "./requests.js";
import { startSenses } from "./senses.js";
import { startStream } from "./stream.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

reportFailedRequests();
startRegions();
startLiveContent();
startSenses();
startStream();
followContents(document.getElementById("contents"), document.getElementById("groups"));
offerNotifications(document.getElementById("notifications"));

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
