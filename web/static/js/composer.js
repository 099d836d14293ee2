// The message box, with Send and Stop.

import { dropChips, hasFiles, readyFiles, startAttachments } from "./attachments.js";
import { offerFocus } from "./dom.js";
import { Draft } from "./draft.js";
import { showLatest } from "./navigation.js";
import { isAnswering, isOffRecord, sayOffRecord, startOffRecord, stopAnswering } from "./off-record.js";
import { clearReport, post, report } from "./requests.js";
import { ensureConnected } from "./stream.js";
import { fitToText, submitOnEnter } from "./textbox.js";
import { list } from "./transcript.js";
import { tellZone } from "./welcome.js";

const form = document.getElementById("composer");
const box = form.elements.text;
const stopButton = document.getElementById("stop");
const draft = new Draft(form.dataset.draft);
let sending = false;

const repliesInProgress = () => [...list.querySelectorAll("[data-status=writing]")];

export function startComposer() {
  startOffRecord(switchRecord);
  startAttachments();
  labelBox();
  if (!isOffRecord()) {
    if (box.value) draft.update(box.value);
    else box.value = draft.text;
  }
  fitToText(box);
  box.addEventListener("input", () => write(box.value));
  box.addEventListener("keydown", (event) => submitOnEnter(box, event));
  form.addEventListener("submit", send);
  stopButton.addEventListener("click", stop);
  document.addEventListener("transcript-changed", offerStop);
  document.addEventListener("aside-changed", offerStop);
  document.addEventListener("ready-to-write", () => offerFocus(box));
  offerStop();
  if (!list.dataset.target) offerFocus(box);
}

/** What is being typed goes off the record with the switch, and never comes back on with it. */
function switchRecord() {
  if (isOffRecord()) {
    draft.update("");
    showLatest();
  } else write("");
  labelBox();
  offerFocus(box);
}

function labelBox() {
  box.placeholder = isOffRecord() ? "Off the record: nothing is kept" : "Write a message";
  // Or the browser would save the text, to restore it with the tab.
  box.autocomplete = isOffRecord() ? "off" : "on";
}

function write(text) {
  if (box.value !== text) box.value = text;
  if (!isOffRecord()) draft.update(text);
  fitToText(box);
  clearReport(form);
}

async function send(event) {
  event.preventDefault();
  const aside = isOffRecord();
  const { id, text } = aside ? { text: box.value } : draft;
  if (sending || isAnswering() || !(text.trim() || hasFiles())) return;
  sending = true;
  try {
    await tellZone();
    const files = await readyFiles();
    await (aside ? sayOffRecord(text) : post(form.action, { id, text, files: files.join(" ") }));
    dropChips(files);
    // Keep whatever was typed while the message was on its way.
    write(box.value.startsWith(text) ? box.value.slice(text.length) : box.value);
    if (aside) return;
    ensureConnected();
    showLatest();
    document.dispatchEvent(new Event("message-sent"));
  } catch (error) {
    report(error.message, form);
  } finally {
    sending = false;
  }
}

function stop() {
  stopAnswering();
  for (const { dataset } of repliesInProgress()) {
    post("/stop", { id: dataset.id }).catch((error) => report(error.message));
  }
  offerFocus(box);
}

function offerStop() {
  stopButton.hidden = repliesInProgress().length === 0 && !isAnswering();
}
