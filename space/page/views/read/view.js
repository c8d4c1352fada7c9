// The text as the reading edition shows it, a page at a time.

import { rowsOnly } from "../../conllu.js";
import { $, $$, turns } from "../../dom.js";
import { endOf, landmarkAt, positionOf, recordAt } from "../../places.js";
import { currentRoute, go, remember } from "../../route.js";
import { ask } from "../../server.js";
import { hideCard, showCard } from "./card.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const reading = $("#reading");
const takeTurn = turns();
// What is on the screen: the text, the page's number and its sentences' records.
let page = {};
let text;

export function show(_route, newText) {
  text = newText;
  return draw({ moves: true });
}

export const update = () => draw({ moves: false });

async function draw({ moves }) {
  const isLatest = takeTurn();
  const position = Number(currentRoute().at) || 0;
  const wanted = pageAt(position);
  if (!isSamePage(wanted)) {
    if (wanted.text !== page.text || wanted.number !== page.number) clear();
    const html = await fetchPage(wanted);
    if (!isLatest()) return;
    [page, reading.innerHTML] = [wanted, html];
  } else if (!moves && $(".chosen, .target", reading)) return;
  $("#page-number").textContent = `Page ${page.number + 1} of ${page.count}`;
  $("#previous-page").disabled = page.before === undefined;
  $("#next-page").disabled = page.after === undefined;
  if (!$("#read").hidden) arrive(position);
}

function clear() {
  page = {};
  reading.replaceChildren();
  hideCard();
}

// Joins can leave a page without a sentence of its own, so its neighbours are known by their sentences.
function pageAt(position) {
  const { pages } = text.outline;
  const { key } = recordAt(text, position);
  const number = pages.findLastIndex((start) => start <= key);
  const pageBefore = (first) => pages.findLast((start) => start <= recordAt(text, first - 1).key);
  const records = text.records.filter(({ key }) => key >= pages[number] && key < (pages[number + 1] ?? Infinity));
  const before = number ? text.records.find(({ key }) => key >= pageBefore(records[0].key)).key : undefined;
  const after = text.records.find(({ key }) => key > records.at(-1).key)?.key;
  return { text, number, count: pages.length, records, before, after };
}

function isSamePage(wanted) {
  const rows = ({ records }) => records.map(({ sentence }) => sentence.conllu).join("");
  return wanted.text === page.text && wanted.number === page.number && rows(wanted) === rows(page);
}

async function fetchPage({ text, records }) {
  const [start, end] = [records[0].key, endOf(records.at(-1))];
  const first = landmarkAt(text, start).position;
  const landmarks = text.outline.landmarks.filter(({ position }) => position >= first && position < end);
  return (await ask("show_page", { sentences: records.map(({ sentence }) => rowsOnly(sentence)), start, landmarks }))
    .html;
}

const recordOf = (word) => page.records[word.dataset.sentence];
const placeOf = (word) => positionOf(recordOf(word), Number(word.dataset.word));

function arrive(position) {
  const word = $$("[data-word]", reading).findLast((word) => placeOf(word) <= position);
  unmark();
  if (currentRoute().card && word.matches(".word")) return choose(word);
  if (position <= page.records[0].key) {
    word?.classList.add("target", "quiet");
    return scrollTo(0, 0);
  }
  word.classList.add("target");
  word.scrollIntoView();
}

function unmark() {
  for (const word of $$(".chosen, .head, .target", reading)) word.classList.remove("chosen", "head", "target", "quiet");
  hideCard();
}

function choose(word) {
  unmark();
  word.classList.add("chosen");
  if (word.dataset.head) $(`#${word.dataset.head}`, reading).classList.add("head");
  remember({ at: placeOf(word), card: 1 });
  showCard(text, recordOf(word), word);
}

function close() {
  unmark();
  remember({ card: null });
  reading.focus({ preventScroll: true });
}

const turnTo = (at) => go({ ...currentRoute(), at, card: null });

reading.addEventListener("click", ({ target }) => target.matches(".word") && choose(target));
$("#read").onkeydown = (event) => {
  if (event.key === "Escape") close();
  if (event.target !== reading || !(event.key in STEPS) || event.altKey || event.metaKey || event.shiftKey) return;
  const words = $$(".word", reading);
  const chosen = $(".chosen", reading);
  const isInSight = (word) => word.getBoundingClientRect().top > $("#read .toolbar").getBoundingClientRect().bottom;
  const next = chosen ? words[words.indexOf(chosen) + STEPS[event.key]] : words.find(isInSight);
  if (next) choose(next);
};
$("#close-card").onclick = close;
$("#previous-page").onclick = () => turnTo(page.before);
$("#next-page").onclick = () => turnTo(page.after);
