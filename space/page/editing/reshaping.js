// Changes that only the server can work out: splits, joins, and a lemma throughout.

import { rowsOnly, whole, wordsOf } from "../conllu.js";
import { recordsFrom } from "../places.js";
import { ask, Refusal } from "../server.js";
import { getSetting } from "../storage/settings.js";
import { send } from "./drafts.js";
import { undoable } from "./history.js";

const CHANGED = "the sentence has changed meanwhile; try again";

// `seen` are the records that the user had in view, whose words' numbers the `details` use.
export async function reshape(text, seen, action, details = {}) {
  await send(text);
  const records = seen.map(({ key }) => text.get("sentence", key));
  const shapeOf = (list) => list.map((record) => record?.sentence.lengths).join(";");
  if (shapeOf(records) !== shapeOf(seen)) throw new Refusal(CHANGED);
  if (records.some(({ draft }) => draft.length)) throw new Refusal("first mend the refused edit, or take it back");
  const { sentences } = await ask("reshape", {
    action,
    sentences: records.map(({ sentence }) => whole(sentence)),
    word_list: await getSetting("wordList"),
    ...details,
  });
  await replace(text, records, recordsFrom(records[0].key, sentences));
}

// The other uses of a word's form that have another lemma, outside checked sentences, and the records that hold them.
// Those that a person gave count only if the model gave none, and then `areGiven` is set.
export function otherUses(text, example, number) {
  const lemmaOf = (word) => `${word.lemma} ${word.misc.Entry}`;
  const [norm, lemma] = [example.sentence.norms[number - 1], lemmaOf(wordsOf(example.sentence)[number - 1])];
  const all = text.records.flatMap((record) => {
    const { norms, checked, damage } = record.sentence;
    if (checked || damage || !norms.includes(norm)) return [];
    const words = wordsOf(record.sentence).filter((word, at) => norms[at] === norm && lemmaOf(word) !== lemma);
    return words.map((word) => ({ record, isGiven: !word.misc.LemmaConf }));
  });
  const areGiven = all.every(({ isGiven }) => isGiven);
  const uses = all.filter(({ isGiven }) => isGiven === areGiven);
  return { count: uses.length, records: [...new Set(uses.map(({ record }) => record))], areGiven };
}

export async function spreadLemma(text, example, word, replaceGiven) {
  await send(text);
  const { records } = otherUses(text, example, word);
  if (!records.length) return;
  const question = {
    example: rowsOnly(example.sentence),
    word,
    sentences: records.map(({ sentence }) => whole(sentence)),
    replace_given: replaceGiven,
  };
  const { sentences } = await ask("spread_lemma", question);
  await replace(text, records, records.map((record, index) => ({ ...record, sentence: sentences[index] })));
}

async function replace(text, old, records) {
  const stateOf = (record) => JSON.stringify([record?.sentence.conllu, record?.draft]);
  const isUnchanged = () => old.every((record) => stateOf(record) === stateOf(text.get("sentence", record.key)));
  const removedKeys = old.map(({ key }) => key);
  if (!(await text.change(() => isUnchanged() && undoable(text, records, { removedKeys })))) throw new Refusal(CHANGED);
}
