// The page's one event stream. It only ever reads, so reconnecting is always safe.

import { person } from "./identity.js";
import { mayNotify } from "./notifications.js";
import { fillRegions } from "./regions.js";
import { hear } from "./remarks.js";
import { request } from "./requests.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4_000;

const offline = document.getElementById("offline");
let source, revision, deliver, retryTimer, watch;
let retryMs = FIRST_RETRY_MS;

export function startStream({ since, onChanges } = {}) {
  revision = since ?? Number(document.getElementById("remarks").dataset.revision);
  deliver = onChanges;
  // A browser allows a site six connections, so a tab out of sight gives its own back.
  document.addEventListener("visibilitychange", connect);
  connect();
}

/** Hear again whatever changed after a revision, for messages that were fetched meanwhile. */
export function replayFrom(earlier) {
  if (earlier >= revision) return;
  revision = earlier;
  connect();
}

/** Reconnect now if the stream is down, without waiting for the next try. */
export function ensureConnected() {
  if (source?.readyState === EventSource.CLOSED) connect();
}

function connect() {
  clearTimeout(retryTimer);
  source?.close();
  watch?.abort();
  if (!document.hidden) listen();
  else if (mayNotify()) keepWatch();
}

/** Of the tabs out of sight, one at a time stays connected, so that a reminder can notify. */
function keepWatch() {
  const { signal } = (watch = new AbortController());
  const hold = () => {
    if (signal.aborted) return;
    listen();
    return new Promise((release) => signal.addEventListener("abort", release));
  };
  navigator.locks.request("watch", { signal }, hold).catch(() => {});
}

function listen() {
  source = new EventSource(`/events?since=${revision}&as=${encodeURIComponent(person)}`);
  source.addEventListener("open", signalChange);
  source.addEventListener("error", retry);
  source.addEventListener("regions", ({ data }) => {
    retryMs = FIRST_RETRY_MS;
    offline.replaceChildren();
    fillRegions(JSON.parse(data));
  });
  source.addEventListener("messages", ({ data }) => {
    const news = JSON.parse(data);
    if (news.revision !== revision) signalChange();
    revision = news.revision;
    deliver?.(news.changes);
  });
  source.addEventListener("remark", ({ data }) => hear(JSON.parse(data)));
}

/** Also on connecting, since anything may have happened while the page was not listening. */
function signalChange() {
  document.body.dispatchEvent(new Event("store-changed", { bubbles: true }));
}

function retry() {
  // A stream cannot say why it was refused. A plain request can, and leads to signing in if that is why.
  if (source.readyState === EventSource.CLOSED) request("/regions").catch(() => {});
  source.close();
  if (retryMs > FIRST_RETRY_MS) offline.textContent ||= "Not connected. Trying again…";
  retryTimer = setTimeout(connect, retryMs);
  retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
}
