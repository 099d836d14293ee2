// Files for the next message: chosen, dropped or pasted, and each shown as a chip while it is read.

import { announce } from "./dom.js";
import { newId } from "./draft.js";
import { isOffRecord } from "./off-record.js";
import { clearReport, post, report, request } from "./requests.js";

const PIECE_BYTES = 1_000_000;
const OFF_RECORD = "A file would have to be kept, so none can be attached off the record.";

const form = document.getElementById("composer");
const chips = document.getElementById("file-chips");
const chooser = document.getElementById("file-chooser");
/** By id, a promise of the problem with each file, or of nothing once it has been read. */
const files = new Map();

export const hasFiles = () => files.size > 0;

export function startAttachments() {
  document.getElementById("attach").addEventListener("click", () => (isOffRecord() ? report(OFF_RECORD, form) : chooser.click()));
  chooser.addEventListener("change", () => {
    add([...chooser.files]);
    chooser.value = "";
  });
  form.addEventListener("paste", (event) => {
    // Office programs put a picture of the selection beside its text.
    const { files: pasted, types } = event.clipboardData;
    if (!pasted.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    add([...pasted]);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      form.parentElement.classList.toggle("dropping", type === "dragover");
      if (type === "drop") add([...event.dataTransfer.files]);
    });
  }
}

/** The files' ids, once all are read. Throws if one cannot go, so that the message waits. */
export async function readyFiles() {
  if (hasFiles() && isOffRecord()) throw new Error(`${OFF_RECORD} Remove it to send this.`);
  const problem = (await Promise.all(files.values())).find(Boolean);
  if (problem) throw new Error(problem);
  return [...files.keys()];
}

export function dropChips(ids) {
  for (const id of ids) {
    files.delete(id);
    document.getElementById(`file-${id}`)?.remove();
  }
}

function add(chosen) {
  if (isOffRecord()) return report(OFF_RECORD, form);
  clearReport(form);
  for (const file of chosen) {
    const id = newId();
    const chip = document.getElementById("file-chip").content.firstElementChild.cloneNode(true);
    chip.id = `file-${id}`;
    chip.querySelector("bdi").textContent = file.name;
    const button = chip.querySelector("button");
    button.ariaLabel = `Remove ${file.name}`;
    button.addEventListener("click", () => remove(id));
    chips.append(chip);
    files.set(id, upload(id, file, chip).catch((error) => refuse(id, `${file.name} was not attached. ${error.message}`)));
  }
  form.elements.text.focus();
}

async function upload(id, file, chip) {
  const [progress, remark] = [chip.querySelector("progress"), chip.querySelector(".hint")];
  const headers = { "Content-Type": "application/octet-stream" };
  let offset = 0;
  do {
    progress.value = offset / (file.size || 1);
    const url = `/attach/piece?id=${id}&size=${file.size}&offset=${offset}`;
    await request(url, { method: "POST", headers, body: file.slice(offset, (offset += PIECE_BYTES)) });
  } while (offset < file.size && chip.isConnected);
  if (!chip.isConnected) return;
  progress.removeAttribute("value");
  remark.textContent = "Reading";
  remark.textContent = await post("/attach/read", { id, name: file.name });
  progress.remove();
  announce(`${file.name} is attached.`);
}

function refuse(id, problem) {
  if (!files.has(id)) return undefined;
  dropChips([id]);
  report(problem, form);
  return problem;
}

async function remove(id) {
  const uploading = files.get(id);
  dropChips([id]);
  form.elements.text.focus();
  await uploading;
  await post("/attach/remove", { id }).catch((error) => report(error.message, form));
}
