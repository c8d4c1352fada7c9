// Set a head in the tree: click a word, and then its new head. A click on a label leads to its relation.

import { wordsOf } from "../../conllu.js";
import { $, sentenceCase, turns } from "../../dom.js";
import { edit, isRefused, isSameCell } from "../../editing/drafts.js";
import { dismiss, notify } from "../../notices.js";
import { fetchTree, markWords, revealWord, saveTree } from "../tree.js";
import { focusWord } from "./table.js";

// Room for the arcs to grow by a level before the box scrolls.
const SPARE_PIXELS = 28;

const box = $("#correct-tree");
const takeTurn = turns();
let text, record, svg;
// The word that is waiting for its head.
let dependent = null;

export async function drawArcs(newText, newRecord) {
  const isNew = newText !== text || newRecord.key !== record.key ||
    `${newRecord.sentence.lengths}` !== `${record.sentence.lengths}`;
  const isChanged = isNew || newRecord.sentence.conllu !== record.sentence.conllu;
  [text, record] = [newText, newRecord];
  if (isNew) {
    [dependent, svg] = [null, null];
    box.replaceChildren();
  }
  mark();
  if (!isChanged) return;
  const isLatest = takeTurn();
  const drawn = await fetchTree(record.sentence);
  if (!isLatest()) return;
  box.innerHTML = drawn;
  // The box keeps its height while the sentence is edited, so that the table below it stays still.
  if (!svg) box.style.height = `${heightOf($("svg", box)) + SPARE_PIXELS}px`;
  svg = drawn;
  mark();
}

// A wide tree is shrunk to fit. One that arrives after the user has left the view has no size on the screen.
const heightOf = (tree) => tree.clientHeight || tree.height.baseVal.value;

function mark() {
  markWords(box, "chosen", [dependent]);
  markWords(box, "refused", record.draft.filter(isRefused).map(({ word }) => word));
  const form = wordsOf(record.sentence)[dependent - 1]?.form;
  $("#tree-hint").textContent = form ? `Now click the head of “${form}”.` : "Click a word, and then its head.";
  $("#make-root").hidden = !form;
  $("#save-tree").disabled = !svg;
}

function choose(number) {
  dependent = number;
  mark();
}

async function attachTo(head) {
  const [own, { key }, cell] = [text, record, { word: dependent, column: "head" }];
  choose(null);
  dismiss("problem");
  await edit(own, key, [{ ...cell, value: String(head) }]);
  // The cell is marked too, but it may be off the screen.
  const reason = own.get("sentence", key)?.draft.find((edit) => isSameCell(edit, cell))?.reason;
  if (reason) notify("problem", `Word ${cell.word} keeps its head for now. ${sentenceCase(reason)}`);
}

box.onclick = ({ target }) => {
  const part = target.closest("[data-word]");
  const number = Number(part?.dataset.word);
  if (part?.matches(".arc")) focusWord(number, "deprel");
  else if (!part || number === dependent) choose(null);
  else if (dependent) attachTo(number);
  else choose(number);
};
$("#make-root").onclick = () => attachTo(0);
$("#save-tree").onclick = () => saveTree(record.sentence.id, svg);
$("#cells").addEventListener("focusin", ({ target }) => revealWord(box, target.closest("tr").sectionRowIndex + 1));
addEventListener("keydown", ({ key }) => key === "Escape" && dependent && choose(null));
