// A sentence's tree, as the server draws it.

import { rowsOnly } from "../conllu.js";
import { $$, button, element } from "../dom.js";
import { saveFile } from "../files.js";
import { ask } from "../server.js";

export const fetchTree = async (sentence) => (await ask("show_tree", rowsOnly(sentence))).svg;

export const saveTree = (name, svg) => saveFile(`${name || "tree"}.svg`, svg);

// Give a class to these words of the tree, and to no others.
export function markWords(box, className, numbers) {
  for (const node of $$(".node", box)) node.classList.toggle(className, numbers.includes(Number(node.dataset.word)));
}

export function revealWord(box, number) {
  const [word, frame] = [$$(".node", box)[number - 1], box].map((part) => part?.getBoundingClientRect());
  if (word && (word.left < frame.left || word.right > frame.right)) {
    box.scrollLeft += word.left - frame.left - frame.width / 3;
  }
}

// Fill `place` with a tree that is only to be looked at or saved.
export function showTree(place, { svg, name, words }, ...links) {
  const box = element("div", { className: "tree", tabIndex: 0, innerHTML: svg });
  const save = button("Save the tree as SVG", () => saveTree(name, svg));
  place.replaceChildren(box, element("p", { className: "row" }, links, save));
  markWords(box, "chosen", words);
  for (const number of words.toReversed()) revealWord(box, number);
}
