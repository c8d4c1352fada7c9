// What is known of the chosen word, and where it leads.

import { wordsOf } from "../../conllu.js";
import { $, button, element, turns } from "../../dom.js";
import { labelOf, positionOf } from "../../places.js";
import { addressOf } from "../../route.js";
import { describe } from "../../server.js";
import { fetchTree, showTree } from "../tree.js";

const BOSWORTH_TOLLER = "https://bosworthtoller.com/search?q=";

const takeTurn = turns();
let wantsTree = false;

export function hideCard() {
  $("#card").hidden = true;
}

// `span` is the word as the edition marks it up.
export async function showCard(text, record, span) {
  const isLatest = takeTurn();
  const word = wordsOf(record.sentence)[span.dataset.word - 1];
  $("#card-words").replaceChildren(...explain(span, labelOf(text, record)));
  $("#card").hidden = false;
  keepInSight(span);

  const drawTree = async () => {
    toggle.ariaExpanded = String(wantsTree);
    const svg = wantsTree && (await fetchTree(record.sentence));
    if (!isLatest()) return;
    if (svg && wantsTree) showTree($("#card-tree"), { svg, name: record.sentence.id, words: [word.number] });
    else $("#card-tree").replaceChildren();
    keepInSight(span);
  };
  const toggle = button("Tree", () => {
    wantsTree = !wantsTree;
    return drawTree();
  });
  const { works } = await describe();
  if (!isLatest()) return;
  $("#card-links").replaceChildren(toggle, ...links(text, record, word, { hasCorpus: works.length > 0 }));
  await drawTree();
}

// The card grows as it is filled, and must not cover its own word.
function keepInSight(span) {
  const [word, card, ...bars] = [span, $("#card"), $("#top"), $("#read .toolbar")].map((part) =>
    part.getBoundingClientRect()
  );
  if (word.bottom > card.top || bars.some(({ bottom }) => word.top < bottom)) span.scrollIntoView();
}

function explain(span, place) {
  const { headword, label, sense, grammar, role, head, doubt } = span.dataset;
  const old = (tag, content) => element(tag, { lang: "ang" }, content);
  const faint = (content) => element("span", { className: "grammar" }, content);
  return [
    element("p", {}, old("b", headword), " ", faint(label), " ", element("i", {}, sense), " ", faint(`· ${place}`)),
    element(
      "p",
      {},
      old("span", span.textContent),
      `: ${grammar ?? ""}`,
      role && [`; ${role} `, old("span", $(`#${head}`).textContent)],
    ),
    element("p", { className: "doubt" }, doubt),
  ];
}

function links(text, record, word, { hasCorpus }) {
  const link = (label, route) => element("a", { href: addressOf({ text: text.id, ...route }) }, label);
  const at = positionOf(record, word.number);
  // An entry tells homographs apart, but the corpus may have been analysed without entries.
  const uses = (feature, value) => ({
    view: "search",
    at,
    request: `pattern { W [${feature}=${JSON.stringify(value)}] }`,
  });
  const href = BOSWORTH_TOLLER + encodeURIComponent(word.lemma);
  return [
    link("Correct this word", { view: "correct", at, card: 1 }),
    link("Other uses", word.misc.Entry ? uses("Entry", word.misc.Entry) : uses("lemma", word.lemma)),
    hasCorpus ? link("Uses in the corpus", { ...uses("lemma", word.lemma), scope: "corpus" }) : "",
    element("a", { href, target: "_blank", rel: "noreferrer" }, "Bosworth-Toller"),
  ];
}
