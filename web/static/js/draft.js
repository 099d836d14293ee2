// What has been typed and not yet acknowledged. Each tab keeps its own, in session storage. A tab that
// closes leaves its draft in local storage, for the next one that opens without a draft.

const PREFIX = "draft:";
const DISCARDED = "discarded-draft";

/** A draft's id stays the same until its text changes, so sending it twice stores it once. */
export class Draft {
  #key;

  constructor(key) {
    this.#key = key;
    const { text = "", id = newId() } = read("sessionStorage", key) ?? takeLeftOver(key) ?? {};
    this.#keep(text, id);
  }

  update(text) {
    this.#keep(text, newId());
  }

  #keep(text, id) {
    Object.assign(this, { text, id });
    write("sessionStorage", this.#key, text && { text, id, open: true });
  }
}

/** In every tab, and from those that have closed. */
export function discardDrafts(key) {
  write("sessionStorage", key, null);
  write("localStorage", key, null);
  write("localStorage", DISCARDED, key);
  write("localStorage", DISCARDED, null);
}

function resume() {
  for (const [key, { text, id, open }] of ownDrafts()) {
    // One that is still open was copied with a duplicated tab, and is a message of its own.
    write("sessionStorage", key, { text, id: open ? newId() : id, open: true });
    keepLeftOver(key, leftOver(key).filter((each) => each.id !== id));
  }
}

function leave() {
  for (const [key, { text, id }] of ownDrafts()) {
    write("sessionStorage", key, { text, id });
    keepLeftOver(key, [...leftOver(key), { text, id }]);
  }
}

function ownDrafts() {
  const keys = attempt(() => Object.keys(sessionStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => [key, read("sessionStorage", key) ?? {}]);
}

const leftOver = (key) => [read("localStorage", key) ?? []].flat();
const keepLeftOver = (key, drafts) => write("localStorage", key, drafts.length && drafts);

function takeLeftOver(key) {
  const drafts = leftOver(key);
  keepLeftOver(key, drafts.slice(0, -1));
  return drafts.at(-1);
}

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function read(storage, key) {
  return attempt(() => JSON.parse(window[storage].getItem(key)));
}

function write(storage, key, value) {
  attempt(() => (value ? window[storage].setItem(key, JSON.stringify(value)) : window[storage].removeItem(key)));
}

/** Storage may be full or forbidden. The draft then lasts as long as the page. */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// Every page does this, so a draft stays with a tab that has only gone to Settings.
resume();
addEventListener("pageshow", ({ persisted }) => persisted && resume());
addEventListener("pagehide", leave);
addEventListener("storage", ({ key, newValue }) => {
  if (key === DISCARDED && newValue) write("sessionStorage", JSON.parse(newValue), null);
});
