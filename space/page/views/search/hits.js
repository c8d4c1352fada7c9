// The concordance. A hit opens its sentence and tree.

import { textOf } from "../../conllu.js";
import { $, button, element, whileBusy } from "../../dom.js";
import { landmarkAt, positionOf } from "../../places.js";
import { go } from "../../route.js";
import { ask } from "../../server.js";
import { openWork } from "../texts/corpus.js";
import { fetchTree, showTree } from "../tree.js";

// `own` is the user's text with its records as they were searched, or null for the corpus.
export function showHits(question, answer, own) {
  const list = element("ol", { id: "hits" });
  const add = ({ header, rows, places }) => {
    list.append(...rows.map((row, index) => showHit(header, row, places[index], own)));
    more.hidden = list.children.length >= answer.total;
    more.textContent = `Show more: ${list.children.length.toLocaleString("en")} are shown`;
  };
  const fetchMore = async () => add(await ask("find", { ...question, count: "", by: "", start: list.children.length }));
  const more = button("", () => whileBusy(more, fetchMore));
  add(answer);
  return [list, more];
}

function showHit(header, [citation, left, match, right, ...cells], place, own) {
  const part = (className, content, tag = "span") => element(tag, { className }, content);
  const record = own?.records[place.sentence];
  const reference = own ? landmarkAt(own.text, positionOf(record, place.words[0] ?? 1)).label : citation;
  const gap = /^[,.;:!?]/.test(right) ? "" : " ";
  const context = [part("left", left), " ", part("rest", [part("match", match, "b"), gap, right])];
  const nodes = header.slice(-cells.length).map((name) => /^(.+)\.form$/.exec(name)?.[1]);
  const about = cells.map((cell, index) => (nodes[index] ? `${nodes[index]}: ${cell}` : cell));
  const line = element(
    "summary",
    {},
    part("reference faint", reference),
    " ",
    context,
    " ",
    part("about faint", about.join(" · ")),
  );
  const details = element("details", {}, line, element("p", { className: "whole", lang: "ang" }), element("div"));
  details.ontoggle = () => details.open && open(details, place, own);
  return element("li", {}, details);
}

async function open(details, place, own) {
  const { sentence, svg, name, locate } = await (own ? fromOwnText(place, own) : fromCorpus(place));
  const lead = (label, view) => {
    const follow = async () => go({ view, ...(await locate()), card: 1 });
    return button(label, ({ target }) => whileBusy(target, follow));
  };
  $(".whole", details).textContent = sentence;
  showTree(
    $("div", details),
    { svg, name, words: place.words },
    lead("Read it in its text", "read"),
    lead("Correct it", "correct"),
  );
}

async function fromOwnText({ sentence: number, words }, { text, records }) {
  const { sentence } = records[number];
  const at = positionOf(records[number], words[0] ?? 1);
  return {
    sentence: textOf(sentence),
    svg: await fetchTree(sentence),
    name: sentence.id,
    locate: () => ({ text: text.id, at }),
  };
}

async function fromCorpus({ sentence: number, words }) {
  const { work, text, svg } = await ask("show_place", { sentence: number });
  const locate = async () => {
    const { positions } = await ask("locate", { sentence: number });
    return { text: await openWork(work), at: positions[(words[0] ?? 1) - 1] };
  };
  return { sentence: text, svg, name: work, locate };
}
