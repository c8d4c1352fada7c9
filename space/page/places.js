// A position counts the letters before a word, so no split or join moves it. A sentence's key is its first word's.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const positionOf = (record, word) => record.key + sum(record.sentence.lengths.slice(0, word - 1));

export const endOf = (record) => record.key + sum(record.sentence.lengths);

// Records for sentences that follow each other from `start`.
export function recordsFrom(start, sentences) {
  return sentences.map((sentence) => {
    const record = { key: start, sentence, draft: [] };
    start = endOf(record);
    return record;
  });
}

export const recordAt = (text, position) => text.records.findLast(({ key }) => key <= position) ?? text.records[0];

export function wordAt(record, position) {
  let end = record.key;
  return record.sentence.lengths.findIndex((length) => (end += length) > position) + 1 || 1;
}

export const landmarkAt = (text, position) => text.outline.landmarks.findLast((mark) => mark.position <= position);

// The edition's reference for a sentence, such as "11" or "Line 3–5".
export function labelOf(text, record) {
  const [first, last] = [record.key, endOf(record) - 1].map((position) => landmarkAt(text, position));
  return last.reference && last.reference !== first.reference ? `${first.label}–${last.reference}` : first.label;
}

export function findReference(text, typed) {
  const plain = (name) => name.trim().toLowerCase().replace(/\.$/, "");
  const matches = (field) => text.outline.landmarks.find((mark) => mark[field] && plain(mark[field]) === plain(typed));
  const byId = () => text.records.find(({ sentence }) => plain(sentence.id) === plain(typed))?.key;
  return (matches("label") ?? matches("reference") ?? matches("page"))?.position ?? byId();
}
