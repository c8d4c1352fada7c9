// Analyse typed text, a file or an example. Each becomes a text of its own, and replaces nothing.

import { $, button, sentenceCase, whileBusy } from "../../dom.js";
import { readUpload } from "../../files.js";
import { go } from "../../route.js";
import { ask, describe, Refusal } from "../../server.js";
import { addText, openText } from "../../storage/library.js";
import { getSetting, setSetting } from "../../storage/settings.js";
import { newId } from "../../storage/text.js";

const EXAMPLES = {
  "Prose": "Þa geseah se cyning þæt his þegnas wæron gode, and he geaf him twelf hringas.",
  "An annal": "878. Her for se here to Cippanhamme 7 þær sæt .xiiii. niht.",
  "Beowulf": "Hwæt, wē Gār-Dena    in gēardagum\nþēodcyninga    þrym gefrūnon,\nhū ðā æþelingas    ellen fremedon!",
  "A crossing arc": "Se mann com to us þe þa boc wrat.",
};
const OPTIONS = ["sentence_per_line", "tokenised"];
const NAME_WORDS = 6;
const NAME_CHARACTERS = 60;

const form = $("#new-text");
const options = () => Object.fromEntries(OPTIONS.map((name) => [name, form.elements[name].checked]));
const asFile = (typed) => new File([typed], "text");

let restoring;

export const restoreForm = () => (restoring ??= restore());

async function restore() {
  const [typed, chosen] = await Promise.all([getSetting("typed"), getSetting("options")]);
  $("#typed").value ||= typed ?? "";
  for (const name of OPTIONS) form.elements[name].checked ||= chosen?.[name];
  await showOptions();
}

// Options last from one visit to the next, so the closed box says when any is in use.
async function showOptions() {
  const wordList = await getSetting("wordList");
  const inUse = [...Object.values(options()), wordList].filter(Boolean).length;
  $("#options-in-use").textContent = inUse ? `(${inUse} in use)` : "";
  $("#word-list-name").textContent = wordList?.name ?? "";
  $("#forget-word-list").hidden = !wordList;
}

// Do one thing at a time, and say beside the form how it goes.
function attempt(doing, work) {
  const say = (textContent, className = "") => Object.assign($("#new-text-message"), { textContent, className });
  return whileBusy(form, async () => {
    say(doing, "faint");
    try {
      await work();
      say("");
    } catch (error) {
      say(error.message.replace(/^text: (.*)/, (_, rest) => sentenceCase(rest.replace(/^is /, "this is "))), "note");
    }
  });
}

async function upload(file) {
  const { maxUploadBytes } = await describe();
  if (file.size <= maxUploadBytes) return readUpload(file);
  throw new Refusal(`${file.name}: holds more than the limit of ${maxUploadBytes / 2 ** 20} MB; split it into parts`);
}

async function analyse(file, name) {
  const question = { file: await upload(file), ...options(), word_list: await getSetting("wordList") };
  const text = await addText({ id: newId(), name, source: file.name }, await ask("analyse", question));
  go({ view: "read", text: text.id });
}

// An example is analysed once, whatever the options, and then opens with the user's corrections.
async function openExample(name) {
  const id = `example:${name}`;
  if (!(await openText(id))) {
    await addText({ id, name, source: "text" }, await ask("analyse", { file: await upload(asFile(EXAMPLES[name])) }));
  }
  go({ view: "read", text: id });
}

async function takeWordList(file) {
  const wordList = await upload(file);
  await ask("check_word_list", wordList);
  await setSetting("wordList", wordList);
  await showOptions();
}

function nameOf(typed) {
  const words = typed.trim().split(/\s+/, NAME_WORDS + 1);
  const start = [...words.slice(0, NAME_WORDS).join(" ")].slice(0, NAME_CHARACTERS).join("");
  return start === words.join(" ") ? start : `${start} …`;
}

// The field is emptied, so that the same file can be chosen again.
const onFile = (doing, take) => ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) attempt(`${doing} ${file.name} …`, () => take(file));
};

form.onsubmit = (event) => {
  event.preventDefault();
  const typed = $("#typed").value;
  attempt("Analysing …", () => analyse(asFile(typed), nameOf(typed)));
};
$("#typed").oninput = ({ target }) => setSetting("typed", target.value);
$("#upload").onchange = onFile("Analysing", (file) => analyse(file, file.name));
$("#word-list").onchange = onFile("Reading", takeWordList);
$("#forget-word-list").onclick = () => setSetting("wordList", null).then(showOptions);
for (const name of OPTIONS) form.elements[name].onchange = () => setSetting("options", options()).then(showOptions);
for (const name of Object.keys(EXAMPLES)) {
  $("#examples").append(button(name, () => attempt("Analysing …", () => openExample(name))));
}
