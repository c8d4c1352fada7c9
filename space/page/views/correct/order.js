// The order in which sentences are corrected: the text's own, or the most doubtful first.

export class Order {
  #text;
  // Fixed at the start, so that correcting a sentence does not move it from under the user.
  #ranks = new Map();

  constructor(text, kind) {
    this.#text = text;
    this.kind = kind;
    for (const { key, sentence } of kind === "doubt" ? text.records : []) {
      this.#ranks.set(key, sentence.checked ? 2 : sentence.confidence);
    }
  }

  // The first sentence that is not checked.
  start() {
    const records = this.#records();
    return records.find(({ sentence }) => !sentence.checked) ?? records[0];
  }

  beside(record, step) {
    const records = this.#records();
    return records[records.indexOf(record) + step];
  }

  // A sentence that was split off follows the one that it came from.
  #records() {
    if (!this.#ranks.size) return this.#text.records;
    let rank;
    const ranked = this.#text.records.map((record) => [rank = this.#ranks.get(record.key) ?? rank, record]);
    return ranked.sort(([a], [b]) => a - b).map(([, record]) => record);
  }
}
