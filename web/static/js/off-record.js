// Talking off the record. The turns live in this page alone, and each request brings the earlier ones.

import { report, respond } from "./requests.js";
import { follow } from "./scroll.js";

const KEY = "off-record";
const WOULD_BE_KEPT = "That would be kept, and you are off the record. Switch back first.";
const KEEPS_NO_TALK = /^\/(models|providers)\//;
const MAX_EARLIER_BYTES = 500_000;

const toggle = document.getElementById("off-record");
const section = document.getElementById("asides");
let earlier = [];
let writing = null;

export const isOffRecord = () => toggle.getAttribute("aria-checked") === "true";
export const isAnswering = () => writing !== null;
export const stopAnswering = () => writing?.abort();

/** The switch survives a reload, so that nobody goes back on the record unawares. The turns do not. */
export function startOffRecord(onSwitch) {
  const set = (on) => {
    stopAnswering();
    earlier = [];
    section.querySelectorAll(".message").forEach((each) => each.remove());
    section.hidden = !on;
    toggle.setAttribute("aria-checked", on);
    withSession((storage) => (on ? storage.setItem(KEY, "on") : storage.removeItem(KEY)));
  };
  set(withSession((storage) => storage.getItem(KEY)) === "on");
  toggle.addEventListener("click", () => {
    set(!isOffRecord());
    onSwitch();
  });
  document.addEventListener("htmx:confirm", refuseWrites);
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isOffRecord() && !KEEPS_NO_TALK.test(detail.path)) detail.headers["X-Perdure-Off-Record"] = "on";
  });
}

/** Whatever the page gains later is refused too. Only the choice of a model goes through. */
function refuseWrites(event) {
  const { verb, path, elt } = event.detail;
  const writes = verb === "get" ? elt.matches(".edit") : !KEEPS_NO_TALK.test(path);
  if (!(writes && isOffRecord())) return;
  event.preventDefault();
  report(WOULD_BE_KEPT, elt);
}

/** Resolves once the message is accepted. Its reply goes on arriving. */
export async function sayOffRecord(text) {
  const control = setWriting(new AbortController());
  const turns = earlier;
  let response;
  try {
    const body = new URLSearchParams({ text, earlier: latest(turns) });
    response = await respond("/off-record", { method: "POST", body, signal: control.signal });
  } catch (error) {
    setWriting(null);
    if (control.signal.aborted) return;
    throw error;
  }
  const [said, reply] = document.getElementById("aside").content.cloneNode(true).children;
  said.querySelector(".said").textContent = text;
  section.append(said, reply);
  follow();
  const turn = { said: text, reply: "", hosted: false };
  turns.push(turn);
  show(response, reply, turn)
    .catch((error) => control.signal.aborted || report(error.message))
    .finally(() => {
      reply.querySelector(".pulse")?.remove();
      setWriting(null);
    });
}

async function show(response, reply, turn) {
  for await (const { html, text, hosted, done, error } of frames(response)) {
    if (error) {
      const failure = Object.assign(document.createElement("p"), { className: "failed", textContent: error });
      failure.setAttribute("role", "alert");
      return reply.append(failure);
    }
    const unfolded = Boolean(reply.querySelector(".thinking[open]"));
    reply.innerHTML = html;
    reply.querySelector(".thinking")?.toggleAttribute("open", unfolded);
    Object.assign(turn, { reply: text, hosted });
    if (done) return (document.getElementById("announcer").textContent = reply.querySelector(".prose").textContent);
  }
  throw new Error("The reply was cut off. Send the message again.");
}

async function* frames(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (pending + read.value).split("\n");
    pending = lines.pop();
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
  }
}

/** As many of the last turns as one request has room for. */
function latest(turns) {
  const json = JSON.stringify(turns);
  return new Blob([json]).size <= MAX_EARLIER_BYTES ? json : latest(turns.slice(1));
}

function setWriting(control) {
  writing = control;
  document.dispatchEvent(new Event("aside-changed"));
  return control;
}

function withSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
