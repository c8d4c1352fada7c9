// Choose features from lists.

import { formatPairs, readPairs } from "../conllu.js";
import { element } from "../dom.js";
import { closeChooser, openChooser } from "./chooser.js";

export const options = (values, none) => [
  ...(none === undefined ? [] : [new Option(none, "")]),
  ...[...new Set(values)].map((value) => new Option(value, value)),
];

// `known` has the values of each feature, and `take` gets the new cell.
export function chooseFeatures(title, cell, known, take) {
  const given = readPairs(cell);
  const selects = [...new Set([...Object.keys(known), ...Object.keys(given)])].map((name) => {
    const select = element("select", { name }, options([...(known[name] ?? []), given[name]].filter(Boolean), "–"));
    select.value = given[name] ?? "";
    return select;
  });
  const onsubmit = (event) => {
    event.preventDefault();
    closeChooser();
    take(formatPairs(selects.map(({ name, value }) => [name, value])));
  };
  const fields = selects.map((select) => element("label", { className: "field" }, select.name, select));
  const submit = element("button", { className: "primary" }, "Use these features");
  openChooser(title, element("form", { onsubmit }, element("div", { className: "fields" }, fields), submit));
}
