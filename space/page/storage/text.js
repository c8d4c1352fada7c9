// One text in memory. Every change is written to the store as it is made, and only the parts that it touches.
//
// A part is { kind, key, value }. The value of a sentence's part is its record, { key, sentence, draft }: the
// sentence as the server last gave it, and the edits that the server has not accepted, or not yet.
//
// It fires "change" after each change, "written" with what was stored, and "saving" when `isSaved` may have changed.

import { readText, writeText } from "./database.js";

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

const nameOf = ({ kind, key }) => `${kind} ${key}`;

export class Text extends EventTarget {
  // The sentences' records, in the order of the text.
  records = [];
  // Why the last write failed, if it did.
  failure = null;
  #parts = { outline: new Map(), sentence: new Map(), undo: new Map(), redo: new Map() };
  #unsaved = new Map();
  #queue = Promise.resolve();
  #writing = 0;

  constructor(info, parts = []) {
    super();
    this.info = info;
    this.#apply(parts);
  }

  get id() {
    return this.info.id;
  }

  get outline() {
    return this.#parts.outline.get(0);
  }

  get isSaved() {
    return !this.#writing && !this.#unsaved.size;
  }

  get progress() {
    const progress = { sentences: this.records.length, words: 0, checked: 0 };
    for (const { sentence } of this.records) {
      progress.words += sentence.words;
      progress.checked += sentence.checked;
    }
    return progress;
  }

  get(kind, key) {
    return this.#parts[kind].get(key);
  }

  keys(kind) {
    return [...this.#parts[kind].keys()].sort((a, b) => a - b);
  }

  // `plan` returns the parts to write, or nothing. If another tab got in first, it is asked again.
  change(plan) {
    this.#countWrites(1);
    return this.#inTurn(async () => {
      for (let parts = plan(); parts; parts = plan()) {
        const before = parts.map(({ kind, key }) => ({ kind, key, value: this.get(kind, key) }));
        this.#apply(parts);
        if (await this.#save(parts)) return true;
        this.#apply(before);
        await this.#load();
      }
      return false;
    }).finally(() => this.#countWrites(-1));
  }

  #countWrites(step) {
    this.#writing += step;
    this.dispatchEvent(new Event("saving"));
  }

  // Take over what another tab has written. After a gap, everything is read again.
  follow({ after, info, parts } = {}) {
    return this.#inTurn(async () => {
      if (!info || after !== this.info.revision) return await this.#load();
      this.info = info;
      this.#apply(parts);
    });
  }

  #inTurn(work) {
    const outcome = this.#queue.then(work).finally(() => this.dispatchEvent(new Event("change")));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  #apply(parts) {
    for (const { kind, key, value } of parts) {
      if (value) this.#parts[kind].set(key, value);
      else this.#parts[kind].delete(key);
    }
    this.records = this.keys("sentence").map((key) => this.get("sentence", key));
  }

  // What cannot be written stays in memory, and goes with the next write.
  async #save(changed) {
    const parts = [...this.#unsaved.values(), ...changed];
    const after = this.info.revision;
    const info = { ...this.info, ...this.progress, revision: newId(), changed: Date.now() };
    try {
      if (!(await writeText(info, after, parts))) return false;
    } catch (error) {
      this.#unsaved = new Map(parts.map((part) => [nameOf(part), part]));
      this.failure = error;
      return true;
    }
    [this.info, this.failure] = [info, null];
    this.#unsaved.clear();
    this.dispatchEvent(new CustomEvent("written", { detail: { after, info, parts } }));
    return true;
  }

  // If the store has lost the text, all of it is written again with the next change.
  async #load() {
    const stored = await readText(this.id);
    if (stored) {
      Object.values(this.#parts).forEach((parts) => parts.clear());
      this.info = stored.info;
      this.#apply([...stored.parts, ...this.#unsaved.values()]);
    } else {
      this.info = { ...this.info, revision: undefined };
      const all = Object.entries(this.#parts).flatMap(([kind, parts]) =>
        [...parts].map(([key, value]) => ({ kind, key, value }))
      );
      this.#unsaved = new Map(all.map((part) => [nameOf(part), part]));
    }
  }
}
