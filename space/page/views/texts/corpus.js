// Pick a work of the corpus. The browser gets a copy, which the user may correct like any text.

import { $, $$, button, counted, element, whileBusy } from "../../dom.js";
import { go } from "../../route.js";
import { ask, describe } from "../../server.js";
import { addText, openText } from "../../storage/library.js";

// Returns the id of the copy.
export async function openWork(name) {
  const id = `corpus:${name}`;
  if (!(await openText(id))) {
    const { title } = (await describe()).works.find(({ work }) => work === name);
    await addText(
      { id, name: title, source: `${title.replace(/[/\\:]/g, " ")}.conllu` },
      await ask("open_work", { work: name }),
    );
  }
  return id;
}

export async function listWorks() {
  const { works } = await describe();
  $("#corpus").hidden = !works.length;
  if (!$("#works li")) $("#works").append(...works.toSorted((a, b) => a.title.localeCompare(b.title, "en")).map(offer));
}

function offer({ work, title, genre, words }) {
  const read = async () => go({ view: "read", text: await openWork(work) });
  const pick = button(title, () => whileBusy(pick, read), { className: "link" });
  return element("li", {}, pick, " ", element("small", { className: "faint" }, `${genre}, ${counted(words, "word")}`));
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("æ", "ae").trim();

$("#work-filter").oninput = ({ target }) => {
  for (const item of $$("#works li")) item.hidden = !plain(item.textContent).includes(plain(target.value));
};
