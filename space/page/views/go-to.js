// Go straight to one of the edition's references.

import { $, $$ } from "../dom.js";
import { notify } from "../notices.js";
import { findReference } from "../places.js";
import { currentRoute, go } from "../route.js";

let text;

export function offerReferences(newText) {
  text = newText;
  const labels = new Set(text?.outline.landmarks.map(({ label }) => label));
  $("#references").replaceChildren();
  for (const label of labels) $("#references").append(new Option(label));
}

for (const form of $$(".go-to")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = $("input", form).value;
    const at = findReference(text, typed);
    if (at === undefined) {
      const [first, last] = [0, -1].map((index) => text.outline.landmarks.at(index).label);
      return notify("problem", `This text has no reference “${typed}”. It runs from ${first} to ${last}.`);
    }
    form.reset();
    go({ ...currentRoute(), at, card: null });
  };
}
