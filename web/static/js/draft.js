// What has been typed and not yet acknowledged. It survives a reload.

/** A draft's id stays the same until its text changes, so sending it twice stores it once. */
export class Draft {
  #key;

  constructor(key) {
    this.#key = key;
    const { text = "", id = newId() } = withStorage((storage) => JSON.parse(storage.getItem(key))) ?? {};
    Object.assign(this, { text, id });
  }

  update(text) {
    Object.assign(this, { text, id: newId() });
    withStorage((storage) => (text ? storage.setItem(this.#key, JSON.stringify(this)) : storage.removeItem(this.#key)));
  }
}

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Storage may be full or forbidden. The draft then lasts as long as the page. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
