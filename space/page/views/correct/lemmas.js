// Choose a lemma from the model's alternatives or from the dictionary, and offer it to the form's other uses.

import { wordsOf } from "../../conllu.js";
import { button, counted, element, turns, whileBusy } from "../../dom.js";
import { edit, isSameCell } from "../../editing/drafts.js";
import { otherUses, spreadLemma } from "../../editing/reshaping.js";
import { dismiss, notify } from "../../notices.js";
import { ask } from "../../server.js";
import { closeChooser, openChooser } from "../chooser.js";

export function chooseLemma(text, { key, sentence }, number) {
  const word = wordsOf(sentence)[number - 1];
  const offer = (cells, headword, kind, gloss) => {
    const take = async () => {
      closeChooser();
      await edit(text, key, Object.entries(cells).map(([column, value]) => ({ word: number, column, value })));
      offerThroughout(text, key, number);
    };
    const label = [element("b", { lang: "ang" }, headword), ` ${kind} `, element("i", {}, gloss)];
    return element("li", {}, button(label, take));
  };
  const alternatives = (sentence.alternatives[number - 1] ?? []).map(([lemma, upos, gloss, entry, probability]) =>
    offer({ lemma: entry || lemma, upos }, lemma, `${upos}, ${Math.round(100 * probability) || "<1"}%`, gloss)
  );

  const found = element("ul", { className: "choices" });
  const takeTurn = turns();
  const lookUp = async () => {
    const isLatest = takeTurn();
    const { entries } = await ask("look_up", { typed: field.value });
    const items = entries.map(({ id, headword, kind, gloss }) => offer({ lemma: id }, headword, kind, gloss));
    if (isLatest()) {
      found.replaceChildren(...(items.length ? items : [element("li", { className: "faint" }, "No entry.")]));
    }
  };
  const field = element("input", { type: "search", value: word.form, maxLength: 100, oninput: lookUp });
  openChooser(
    `Lemma of “${word.form}”`,
    alternatives.length &&
      [element("h3", {}, "The model’s other readings"), element("ul", { className: "choices" }, alternatives)],
    element("label", { className: "field" }, "In the dictionary", field),
    found,
  );
  return lookUp();
}

export function offerThroughout(text, key, number) {
  dismiss("offer");
  const record = text.get("sentence", key);
  const word = record && wordsOf(record.sentence)[number - 1];
  if (!word || record.draft.some((edit) => isSameCell(edit, { word: number, column: "lemma" }))) return;
  const { count, areGiven } = otherUses(text, record, number);
  if (!count) return;
  const apply = async () => {
    await spreadLemma(text, record, number, areGiven);
    notify("offer", `“${word.lemma}” was given to ${counted(count, "more word")}. Undo takes it back.`);
  };
  const action = button(`Use “${word.lemma}” there too`, () => whileBusy(action, apply));
  const found = `“${word.form}” has another lemma in ${counted(count, "place")}, outside checked sentences.`;
  notify("offer", areGiven ? `${found} The model did not choose it there.` : found, { action });
}
