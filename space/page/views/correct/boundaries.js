// Split or join at one word.

import { wordsOf } from "../../conllu.js";
import { button, element } from "../../dom.js";
import { reshape } from "../../editing/reshaping.js";
import { dismiss } from "../../notices.js";
import { remember } from "../../route.js";
import { closeChooser, openChooser } from "../chooser.js";

const MAX_CUTS = 60;
const LETTERS = new Intl.Segmenter("en", { granularity: "grapheme" });

export function chooseBoundary(text, record, number) {
  const [previous, word, next] = [-2, -1, 0].map((step) => wordsOf(record.sentence)[number + step]);
  const offer = (label, action, details) =>
    button(label, () => {
      closeChooser();
      dismiss("offer");
      // After a split, the user goes on with the first part.
      remember({ at: record.key, card: null });
      return reshape(text, [record], action, { word: number, ...details });
    });
  const actions = [
    previous && offer(`Start a new sentence at “${word.form}”`, "split_sentence"),
    next && offer(`End the sentence after “${word.form}”`, "split_sentence", { word: number + 1 }),
    next && offer(`Join to the next word: “${word.form}${next.form}”`, "join_words"),
  ];
  const splits = cutsOf(word.form).map(([before, after]) =>
    offer(`${before} | ${after}`, "split_word", { characters: [...before].length })
  );
  openChooser(
    `Split or join at “${word.form}”`,
    element("ul", { className: "choices" }, actions.filter(Boolean).map((action) => element("li", {}, action))),
    splits.length && [element("h3", {}, "Split the word"), element("p", { className: "row", lang: "ang" }, splits)],
    element("p", { className: "faint" }, "The sentence is parsed again, around your corrections."),
  );
}

const cutsOf = (form) =>
  [...LETTERS.segment(form)].slice(1, MAX_CUTS).map(({ index }) => [form.slice(0, index), form.slice(index)]);
