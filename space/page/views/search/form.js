// The search form. Its fields are those of the address, so that a query can be come back to.

import { BLANK } from "../../conllu.js";
import { $, $$, button, element } from "../../dom.js";
import { chooseFeatures, options } from "../features.js";

const CONDITIONS = { form: "Form", lemma: "Lemma", upos: "UPOS", feats: "Features", deprel: "Relation" };
const HINTS = { form: "þa cwæð, cyn*", lemma: "cyning", feats: "Case=Dat" };
const COLUMNS = ["lemma", "norm", "upos", "deprel", "order", "head_lemma", "head_upos"];

export const form = $("#query");

const fields = () => $$("[name]", form);

export function buildForm(labels) {
  for (const [prefix, place] of [["", "#word-conditions"], ["head_", "#head-conditions"]]) {
    $(place).prepend(...Object.keys(CONDITIONS).map((name) => buildCondition(name, prefix, labels)));
  }
  $("#columns").append(...options([...COLUMNS, ...Object.keys(labels.feats)]));
  form.elements.kind.addEventListener("input", showKind);
}

function buildCondition(name, prefix, labels) {
  const title = prefix ? `Head’s ${name === "upos" ? "UPOS" : CONDITIONS[name].toLowerCase()}` : CONDITIONS[name];
  const control = name in HINTS
    ? element("input", { placeholder: prefix ? "" : HINTS[name], autocapitalize: "off", spellcheck: false })
    : element("select", {}, options(labels[name], "any"));
  Object.assign(control, { name: prefix + name, ariaLabel: title });
  const take = (cell) => {
    control.value = cell === BLANK ? "" : cell;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const choose = () => chooseFeatures(title, control.value, labels.feats, take);
  const chooser = name === "feats" && button("▾", choose, { ariaLabel: `Choose: ${title}`, ariaHasPopup: "dialog" });
  return element("label", { className: "field" }, title, element("span", {}, control, chooser));
}

export function offerScopes(text, works) {
  const group = (label, items) => element("optgroup", { label }, items);
  const genres = [...new Set(works.map(({ genre }) => genre))].sort();
  const titled = works.toSorted((a, b) => a.title.localeCompare(b.title, "en"));
  form.elements.scope.replaceChildren(
    ...(text || !works.length ? [new Option(text ? `This text: ${text.info.name}` : "No text yet", "")] : []),
    ...(works.length
      ? [
        new Option("The whole corpus", "corpus"),
        group("A genre of the corpus", genres.map((genre) => new Option(genre, `genre:${genre}`))),
        group("A work of the corpus", titled.map(({ title, work }) => new Option(title, `work:${work}`))),
      ]
      : []),
  );
}

export function fillForm(values) {
  for (const field of fields()) field.value = values[field.name] ?? "";
  form.elements.kind.value = values.request ? "request" : "";
  if (form.elements.scope.selectedIndex < 0) form.elements.scope.selectedIndex = 0;
  $("#head").open = $$("[name]", $("#head")).some(({ value }) => value);
  showKind();
}

function showKind() {
  $("#request").hidden = !form.elements.kind.value;
  $("#conditions").hidden = !$("#request").hidden;
}

// Only the kind of query that is showing counts.
export function readForm() {
  const inUse = fields().filter((field) =>
    field.name !== "kind" && !field.closest("#request[hidden], #conditions[hidden]")
  );
  return Object.fromEntries(inUse.map(({ name, value }) => [name, value.trim()]));
}

// The query as the server takes it.
export function queryOf(values) {
  const conditions = (prefix) =>
    Object.fromEntries(Object.keys(CONDITIONS).map((name) => [name, values[prefix + name]]));
  return values.request ?? { ...conditions(""), head: conditions("head_"), order: values.stands || null };
}

export const hasQuery = (route) => fields().some(({ name }) => name !== "scope" && route[name]);
