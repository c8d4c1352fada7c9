// An edit of a cell is stored first, in its sentence's draft, and sent to the server when that can be reached.
// There it is accepted and leaves the draft, or it is refused and stays, with its reason.

import { whole } from "../conllu.js";
import { ask, Refusal } from "../server.js";
import { newId } from "../storage/text.js";
import { undoable } from "./history.js";

// The sentence's own mark is edited like a cell.
export const CHECKED = { word: 0, column: "checked" };

export const isSameCell = (a, b) => a.word === b.word && a.column === b.column;
export const isRefused = (edit) => Boolean(edit.reason);
export const isWaiting = (edit) => !edit.reason;

// The cell that the user is typing in. Each keystroke is stored, but only the finished value is sent.
let typing = null;

export function type(text, key, edit) {
  if (!isTyping(text, key, edit)) typing = { text, key, ...edit, group: newId() };
  return store(text, key, [edit], typing.group);
}

export const isTyping = (text, key, cell) => typing?.text === text && typing.key === key && isSameCell(typing, cell);

export function finishTyping() {
  const text = typing?.text;
  typing = null;
  return text && send(text);
}

// An edit without a value takes back what the draft has for its cell.
export async function edit(text, key, edits) {
  await store(text, key, edits);
  await send(text);
}

function store(text, key, edits, group) {
  return text.change(() => {
    const record = text.get("sentence", key);
    if (!record) return null;
    // A sentence is never marked as checked by a wish that was once refused.
    const isOver = (old) => edits.some((edit) => isSameCell(edit, old)) || (isRefused(old) && isSameCell(old, CHECKED));
    const draft = [...record.draft.filter((old) => !isOver(old)), ...edits.filter((edit) => "value" in edit)];
    return undoable(text, [{ ...record, draft }], { group });
  });
}

const sending = new WeakMap();

// Settles when no edit of this text is waiting.
export function send(text) {
  const run = async () => {
    // Changes are made in turn, so after this one all earlier edits are in their drafts.
    await text.change(() => null);
    const isDue = (record) => record.draft.length && finished(text, record).some(isWaiting);
    for (let record = text.records.find(isDue); record; record = text.records.find(isDue)) await submit(text, record);
  };
  sending.set(text, (sending.get(text) ?? Promise.resolve()).then(run, run));
  return sending.get(text);
}

const finished = (text, record) => record.draft.filter((edit) => !isTyping(text, record.key, edit));

async function submit(text, record) {
  const edits = finished(text, record);
  const { sentence, reasons } = await ask("correct", { sentence: whole(record.sentence), edits }).catch((error) => {
    if (error instanceof Refusal) return { sentence: record.sentence, reasons: edits.map(() => error.message) };
    throw error;
  });
  await text.change(() => {
    const now = text.get("sentence", record.key);
    const placeOf = (edit) => edits.findIndex((sent) => isSameCell(sent, edit) && sent.value === edit.value);
    // If anything that was sent has since been changed or undone, the answer is dropped, and the rest is sent again.
    if (now?.sentence.conllu !== record.sentence.conllu) return null;
    if (now.draft.filter((edit) => placeOf(edit) >= 0).length < edits.length) return null;
    const draft = now.draft.flatMap((edit) => {
      const place = placeOf(edit);
      return place < 0 ? [edit] : reasons[place] ? [{ ...edit, reason: reasons[place] }] : [];
    });
    return [{ kind: "sentence", key: now.key, value: { ...now, sentence, draft } }];
  });
}
