// Search the text in hand or the corpus. The results go as soon as the query or the text changes.

import { $, button, counted, element, note, sentenceCase, turns, whileBusy } from "../../dom.js";
import { send } from "../../editing/drafts.js";
import { saveFile } from "../../files.js";
import { currentRoute, go } from "../../route.js";
import { ask, describe, Refusal, share } from "../../server.js";
import { showCounts } from "./counts.js";
import { EXAMPLES } from "./examples.js";
import { buildForm, fillForm, form, hasQuery, offerScopes, queryOf, readForm } from "./form.js";
import { showHits } from "./hits.js";

const CORPUS_NOTE = "The corpus is model-labelled and has errors, so read the hits behind a count.";
const MIN_RESULT_PIXELS = 240;

const results = $("#results");
const takeTurn = turns();
const ready = describe().then(({ labels }) => buildForm(labels));
// `searched` are the records of the text as it was when the results were found.
let text, searched;
const sharedByRecords = new WeakMap();

export async function show(route, newText) {
  text = newText;
  clear();
  await ready;
  offerScopes(text, (await describe()).works);
  fillForm(route);
  if (hasQuery(route)) await find();
}

export function update() {
  if (searched && searched !== text.records) clear(note("The text has changed. Press Find to search it again."));
}

function clear(...message) {
  searched = null;
  results.replaceChildren(...message);
  return takeTurn();
}

async function find() {
  const isLatest = clear(element("p", { className: "faint" }, "Searching …"));
  const values = readForm();
  try {
    if (!values.scope && !text) throw new Refusal("there is no text to search yet; analyse or open one under Texts");
    if (!values.scope) await send(text);
    if (!isLatest()) return;
    const own = values.scope ? null : { text, records: searched = text.records };
    const question = questionOf(values, own);
    const answer = await ask("find", question);
    if (isLatest()) reveal(...present(question, answer, own));
  } catch (error) {
    if (isLatest()) reveal(note(sentenceCase(error.message)));
  }
}

// On a phone the form fills the screen.
function reveal(...content) {
  results.replaceChildren(...content);
  if (results.getBoundingClientRect().top > innerHeight - MIN_RESULT_PIXELS) results.scrollIntoView();
}

function questionOf(values, own) {
  const named = (kind) => (values.scope.startsWith(kind) ? [values.scope.slice(kind.length)] : []);
  const where = own
    ? { shared: sharedRows(own.records), source: own.text.info.source }
    : { works: named("work:"), genres: named("genre:") };
  return { query: queryOf(values), count: values.count, by: values.by, ...where };
}

function sharedRows(records) {
  if (!sharedByRecords.has(records)) {
    sharedByRecords.set(records, share({ conllu: records.map(({ sentence }) => sentence.conllu).join("") }));
  }
  return sharedByRecords.get(records);
}

// A download puts the very question again, so it is what the screen shows, with the rows that do not fit.
function present(question, answer, own) {
  const download = (table) => {
    const save = async () => saveFile(`${table}.csv`, await ask("write_table", { ...question, table }));
    return button(`Download the ${table}`, ({ target }) => whileBusy(target, save));
  };
  const downloads = [answer.total > 0 && download("hits"), answer.counts && download("counts")];
  return [
    element("div", { className: "row" }, element("h2", {}, counted(answer.total, "hit")), downloads),
    ...[...answer.notes, ...(own ? [] : [CORPUS_NOTE])].map((message) => element("p", { className: "faint" }, message)),
    ...(answer.counts ? showCounts(answer.counts) : []),
    ...(answer.total ? showHits(question, answer, own) : []),
  ];
}

function submit(values) {
  const { text, at, order } = currentRoute();
  go({ view: "search", text, at, order, scope: form.elements.scope.value, ...values });
}

form.oninput = () => clear();
form.onsubmit = (event) => {
  event.preventDefault();
  if (hasQuery(readForm())) submit(readForm());
  else find();
};
$("#clear-query").onclick = () => submit({});
for (const [name, values] of Object.entries(EXAMPLES)) $("#example-queries").append(button(name, () => submit(values)));
