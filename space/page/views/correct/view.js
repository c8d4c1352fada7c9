// Correct one sentence at a time.

import { textOf, wordsOf } from "../../conllu.js";
import { $, counted, sentenceCase, whileBusy } from "../../dom.js";
import { CHECKED, edit, finishTyping, isRefused, isSameCell, isWaiting, send } from "../../editing/drafts.js";
import { redo, undo } from "../../editing/history.js";
import { reshape } from "../../editing/reshaping.js";
import { notify } from "../../notices.js";
import { labelOf, recordAt, wordAt } from "../../places.js";
import { currentRoute, go, remember } from "../../route.js";
import { describe } from "../../server.js";
import { drawArcs } from "./arcs.js";
import { Order } from "./order.js";
import { drawTable, focusWord } from "./table.js";

// The text, the record on the screen, and the model's labels.
let text, record, labels, order;

export async function show(route, newText) {
  const isNew = newText !== text || (route.order ?? "") !== order?.kind;
  text = newText;
  if (isNew) order = new Order(text, route.order ?? "");
  $("#order").value = order.kind;
  if (!route.at) remember({ at: order.start().key });
  ({ labels } = await describe());
  update();
  if (route.card) focusWord(wordAt(record, Number(route.at)));
  else scrollTo(0, 0);
}

export function update() {
  if (!labels) return;
  record = recordAt(text, Number(currentRoute().at) || 0);
  drawToolbar();
  drawSentence();
  drawTable({ text, record, labels });
  drawArcs(text, record);
}

const neighbour = (step) => text.records[text.records.indexOf(record) + step];

function drawToolbar() {
  const { checked, sentences } = text.progress;
  Object.assign($("#progress progress"), { value: checked, max: sentences });
  $("#progress span").textContent = `${checked} of ${sentences} checked`;
  const wish = record.draft.find((edit) => isSameCell(edit, CHECKED) && isWaiting(edit));
  $("#checked").checked = wish ? wish.value === "yes" : record.sentence.checked;
  $("#undo").disabled = !text.keys("undo").length;
  $("#redo").disabled = !text.keys("redo").length;
  $("#previous-sentence").disabled = !order.beside(record, -1);
  $("#next-sentence").disabled = !order.beside(record, 1);
  $("#join-previous").disabled = !neighbour(-1);
  $("#join-next").disabled = !neighbour(1);
}

function drawSentence() {
  const { sentence, draft } = record;
  const [waiting, refused] = [isWaiting, isRefused].map((test) => draft.filter(test).length);
  const state = [
    sentence.checked ? "checked" : `confidence ${Math.round(100 * sentence.confidence)}%`,
    refused && `${counted(refused, "edit")} refused`,
    waiting && `${counted(waiting, "edit")} waiting`,
  ];
  $("#sentence-place").textContent = labelOf(text, record);
  $("#sentence-state").textContent = state.filter(Boolean).join(", ");
  $("#sentence-text").textContent = textOf(sentence) || wordsOf(sentence).map(({ form }) => form).join(" ");
  $("#sentence-fault").textContent = sentence.damage ? `This sentence came with a fault: ${sentence.damage.fault}` : "";
  $("#conllu").textContent = (sentence.damage ?? sentence).conllu;
}

const goTo = (key) => key !== undefined && go({ ...currentRoute(), at: key, card: null });

async function setChecked(isChecked) {
  const [own, { key }] = [text, record];
  await edit(own, key, [{ ...CHECKED, value: isChecked ? "yes" : "no" }]);
  const refusal = own.get("sentence", key)?.draft.find((edit) => isSameCell(edit, CHECKED) && isRefused(edit));
  if (refusal) {
    notify("problem", `${labelOf(own, own.get("sentence", key))} is not checked. ${sentenceCase(refusal.reason)}`);
  }
}

async function travel(step) {
  const key = await step(text);
  if (key !== undefined && recordAt(text, key) !== record) goTo(key);
  // A record that comes back may hold edits that were still waiting.
  await send(text);
}

function onKey(event) {
  if ($("#correct").hidden || !(event.ctrlKey || event.metaKey)) return;
  if (event.key === "Enter") {
    finishTyping();
    setChecked(true);
    goTo(order.beside(record, 1)?.key);
  } else if (event.key.toLowerCase() === "z" && !event.target.matches("input:not([type=checkbox])")) {
    event.preventDefault();
    travel(event.shiftKey ? redo : undo);
  }
}

addEventListener("keydown", onKey);
$("#previous-sentence").onclick = () => goTo(order.beside(record, -1).key);
$("#next-sentence").onclick = () => goTo(order.beside(record, 1).key);
$("#order").onchange = ({ target }) => go({ view: "correct", text: text.id, order: target.value });
$("#undo").onclick = () => travel(undo);
$("#redo").onclick = () => travel(redo);
$("#checked").onchange = ({ target }) => setChecked(target.checked);
$("#join-previous").onclick = ({ target }) =>
  whileBusy(target, () => reshape(text, [neighbour(-1), record], "join_sentences"));
$("#join-next").onclick = ({ target }) =>
  whileBusy(target, () => reshape(text, [record, neighbour(1)], "join_sentences"));
