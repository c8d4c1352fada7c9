// Take the text away as a file.

import { formatConllu, whole } from "../conllu.js";
import { $, button, counted, element, whileBusy } from "../dom.js";
import { isRefused, isWaiting, send } from "../editing/drafts.js";
import { saveFile, stem } from "../files.js";
import { dismiss, notify } from "../notices.js";
import { labelOf } from "../places.js";
import { addressOf } from "../route.js";
import { ask, describe, whenCut } from "../server.js";

const LACKING = [["refused", isRefused, "refused"], ["waiting", isWaiting, "still waiting for the server"]];
const MAX_LINKS = 10;

let text;

export async function show(_route, newText) {
  text = newText;
  update();
  const { downloads } = await describe();
  $("#other-files").replaceChildren(...downloads.map(offer));
}

// Say which edits a file would lack.
export function update() {
  for (const [topic, test, why] of LACKING) {
    const records = text.records.filter(({ draft }) => draft.some(test));
    const edits = records.flatMap(({ draft }) => draft.filter(test));
    const action = element("span", { className: "row" }, "See", records.slice(0, MAX_LINKS).map(linkTo));
    if (edits.length) notify(topic, `Not in a download: ${counted(edits.length, "edit")}, ${why}.`, { action });
    else dismiss(topic);
  }
}

const linkTo = (record) =>
  element("a", { href: addressOf({ view: "correct", text: text.id, at: record.key }) }, labelOf(text, record));

function offer({ ending, title, purpose }) {
  const save = button(title, () => whileBusy(save, () => saveOther(text, ending)));
  return element("li", {}, save, element("span", {}, purpose));
}

async function saveOther(text, ending) {
  await send(text);
  const { source } = text.info;
  const sentences = text.records.map(({ sentence }) => whole(sentence));
  saveFile(stem(source) + ending, await ask("write_file", { ending, source, sentences }));
}

async function saveConllu(text) {
  await Promise.race([send(text), whenCut()]);
  saveFile(`${stem(text.info.source)}.conllu`, formatConllu(text.records.map(({ sentence }) => sentence)));
}

$("#save-conllu").onclick = ({ target }) => whileBusy(target, () => saveConllu(text));
