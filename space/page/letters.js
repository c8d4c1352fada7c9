// Buttons for the letters that keyboards lack. They type into whichever field has the cursor.

import { $, $$, button } from "./dom.js";

const LETTERS = "þðæÞÐÆāēīōūȳǣ⁊";
const FIELDS = "textarea, input:not([type]), input[type=search]";

let field;

export function offerLetters() {
  $("#letters").append(...[...LETTERS].map((letter) => button(letter, () => type(letter))));
  // The field keeps the cursor, so a cell is not taken as finished.
  $("#letters").addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(FIELDS)) field = target;
  });
}

function type(letter) {
  const target = [field, ...$$(FIELDS)].find((candidate) => candidate?.checkVisibility());
  if (!target) return;
  target.focus();
  // Nothing newer than this command adds to the field's own undo history.
  document.execCommand("insertText", false, letter);
}
