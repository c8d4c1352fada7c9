// A row of cells for each word. The rows are made once for a sentence, so that an answer never takes the cursor away.

import { BLANK, readPairs, wordsOf } from "../../conllu.js";
import { $, $$, button, element, sentenceCase } from "../../dom.js";
import { edit, finishTyping, isSameCell, isTyping, type } from "../../editing/drafts.js";
import { chooseFeatures, options } from "../features.js";
import { chooseBoundary } from "./boundaries.js";
import { chooseLemma, offerThroughout } from "./lemmas.js";

const HEADINGS = {
  lemma: "Lemma",
  upos: "UPOS",
  feats: "Features",
  head: "Head",
  deprel: "Relation",
  xpos: "XPOS",
  entity: "Name",
};
// What stands under a cell. A verb's features are too long for their field, so their values are repeated.
const HINTS = {
  lemma: ({ misc }) => misc.Gloss,
  feats: ({ feats }) =>
    Object.entries(readPairs(feats)).map(([name, value]) => value === "Yes" ? name : value).join(" "),
  head: ({ head }, words) => words[head - 1]?.form,
};
const TYPED = ["lemma", "feats", "head"];
// A relation may have a subtype of the user's own, and XPOS may be anything.
const OPEN_LISTS = ["deprel", "xpos"];
const OTHER = "other…";

const table = $("#cells");
let shown = {};

export function drawTable({ text, record, labels }) {
  const words = wordsOf(record.sentence);
  const shape = JSON.stringify([text.id, record.key, words.map(({ form }) => form)]);
  const isNew = shape !== shown.shape;
  if (isNew) finishTyping();
  shown = { text, record, labels, words, shape };
  if (isNew) build();
  for (const cell of $$("td", table)) fill(cell);
}

export function focusWord(number, column = "lemma") {
  const control = $(`td[data-word="${number}"][data-column="${column}"] :is(input, select)`, table);
  control.scrollIntoView({ block: "center" });
  control.focus({ preventScroll: true });
}

function build() {
  const { words, labels } = shown;
  const columns = Object.keys(HEADINGS).filter((column) => column !== "entity" || labels.entity.length);
  const headings = ["Word", ...columns.map((column) => HEADINGS[column])];
  table.tHead.replaceChildren(element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading))));
  table.tBodies[0].replaceChildren(
    ...words.map((word) => element("tr", {}, rowHeading(word), columns.map((column) => buildCell(word, column)))),
  );
}

function rowHeading({ number, form }) {
  const open = () => chooseBoundary(shown.text, shown.record, number);
  const word = button(form, open, { className: "form", lang: "ang", title: "Split or join here" });
  return element("th", { scope: "row" }, element("span", { className: "faint" }, number), word);
}

function buildCell({ number }, column) {
  const cell = { word: number, column };
  const name = `${HEADINGS[column]} of word ${number}`;
  const control = TYPED.includes(column) ? buildField(cell) : buildList(cell);
  control.ariaLabel = name;
  const choose = { lemma: pickLemma, feats: pickFeatures }[column];
  const chooser = choose &&
    button("▾", () => choose(cell, control), { ariaLabel: `Choose: ${name}`, ariaHasPopup: "dialog" });
  const parts = [
    element("div", {}, control, chooser),
    element("small", { className: "faint" }),
    element("p", { className: "reason" }),
  ];
  return element("td", { dataset: { ...cell, heading: HEADINGS[column] } }, parts);
}

function buildField(cell) {
  const { text, record: { key } } = shown;
  const finish = async () => {
    if (!isTyping(text, key, cell)) return;
    await finishTyping();
    if (cell.column === "lemma") offerThroughout(text, key, cell.word);
  };
  return element("input", {
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: false,
    inputMode: cell.column === "head" ? "numeric" : "text",
    oninput: ({ target }) => type(text, key, { ...cell, value: target.value }),
    onblur: finish,
    onkeydown: ({ key }) => {
      if (key === "Enter") finish();
    },
  });
}

function buildList(cell) {
  const { text, record: { key }, labels } = shown;
  const onchange = ({ target }) => {
    const value = target.value === OTHER ? prompt(`Your own ${HEADINGS[cell.column]}:`) : target.value;
    if (value === null) fill(target.closest("td"));
    else edit(text, key, [{ ...cell, value }]);
  };
  const values = [...(cell.column === "entity" ? [BLANK] : []), ...labels[cell.column]];
  return element("select", { onchange }, options([...values, ...(OPEN_LISTS.includes(cell.column) ? [OTHER] : [])]));
}

const pickLemma = (cell) => chooseLemma(shown.text, shown.record, cell.word);

function pickFeatures(cell, field) {
  const { text, record: { key }, labels, words } = shown;
  const take = (value) => edit(text, key, [{ ...cell, value }]);
  chooseFeatures(`Features of “${words[cell.word - 1].form}”`, field.value, labels.feats, take);
}

function fill(box) {
  const { text, record, words } = shown;
  const cell = { word: Number(box.dataset.word), column: box.dataset.column };
  const word = words[cell.word - 1];
  const draft = record.draft.find((edit) => isSameCell(edit, cell));
  const doubt = record.sentence.doubts.find(([word, column]) => isSameCell({ word, column }, cell));
  const control = $("input, select", box);
  if (!isTyping(text, record.key, cell)) setValue(control, draft?.value ?? word[cell.column]);
  control.ariaInvalid = draft?.reason ? "true" : null;
  control.className = draft ? "drafted" : doubt ? "doubted" : "";
  control.title = doubt ? `The model is unsure: ${Math.round(100 * doubt[2])}%` : "";
  $("small", box).textContent = HINTS[cell.column]?.(word, words) ?? "";
  showReason($(".reason", box), draft?.reason, () => edit(text, record.key, [cell]));
}

function setValue(control, value) {
  const isList = control.matches("select");
  if (isList && ![...control.options].some((option) => option.value === value)) {
    control.prepend(new Option(value, value));
  }
  const written = value === BLANK && !isList ? "" : value;
  if (control.value !== written) control.value = written;
}

function showReason(place, reason = "", takeBack) {
  if ((place.dataset.reason ?? "") === reason) return;
  place.dataset.reason = reason;
  place.role = reason ? "alert" : null;
  place.replaceChildren(
    ...(reason ? [`${sentenceCase(reason)} `, button("Take back", takeBack, { className: "link" })] : []),
  );
}
