// The import page: sending files in parts, and following the work on them.

import { announce, on } from "./dom.js";
import { startLiveContent } from "./live.js";
import { startRegions } from "./regions.js";
import { clearReport, post, report, reportFailedRequests, request } from "./requests.js";
import { startStream } from "./stream.js";

const PART_BYTES = 1_000_000; // Under the limit that reverse proxies commonly start with.
const RETRY_MS = [500, 2_000, 8_000];
const LOOK_MS = 1_000;

const sending = document.getElementById("sending");
let unsent; // The id of the upload that only this page can finish.

reportFailedRequests();
startRegions();
startLiveContent();
startStream();

let wasBusy = false;
setInterval(() => {
  if (isBusy() && !document.hidden) refresh();
  if (wasBusy && !isBusy()) announce(document.querySelector("#imports :is(.problem, .headline)")?.textContent);
  wasBusy = isBusy();
}, LOOK_MS);

addEventListener("beforeunload", (event) => sending.hidden || event.preventDefault());
addEventListener("pagehide", abandon);

on("submit", "#upload", async (form, event) => {
  event.preventDefault();
  if (!sending.hidden) return;
  const model = new FormData(form).get("model") ?? "";
  clearReport(form);
  sending.hidden = false;
  try {
    for (const file of [...form.elements.files.files]) await send(file, model);
    form.reset();
  } catch (error) {
    report(error.message, form);
    await abandon();
  }
  sending.hidden = true;
  refresh();
});

async function send(file, model) {
  sending.querySelector("span").textContent = `Sending ${file.name}`;
  const id = await post("/import", { name: file.name, size: file.size, model });
  unsent = id;
  refresh();
  let offset = 0;
  do {
    sending.querySelector("progress").value = offset / (file.size || 1);
    await sendPart(`/import/part?id=${id}&offset=${offset}`, file.slice(offset, (offset += PART_BYTES)));
  } while (offset < file.size);
  unsent = undefined;
  await tell("/import/read", id);
}

/** If this fails too, the server gives up on the upload by itself, later. */
async function abandon() {
  if (unsent) await tell("/import/stop", unsent).catch(() => {});
  unsent = undefined;
}

/** A request that outlives the page. */
function tell(url, id) {
  return request(url, { method: "POST", body: new URLSearchParams({ id }), keepalive: true });
}

async function sendPart(url, body) {
  const attempt = () => request(url, { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } });
  for (const wait of RETRY_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (error.status < 500) throw error;
      await pause(wait);
    }
  }
  return attempt();
}

function isBusy() {
  return Boolean(document.querySelector("#imports [data-busy]"));
}

function refresh() {
  document.body.dispatchEvent(new Event("store-changed", { bubbles: true }));
}

function pause(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}
