// The first view: the user's texts, and the ways to a new one.

import { $, button, counted, element } from "../../dom.js";
import { addressOf } from "../../route.js";
import { recentTexts, removeText } from "../../storage/library.js";
import { listWorks } from "./corpus.js";
import { restoreForm } from "./new-text.js";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const show = () => Promise.all([restoreForm(), update(), listWorks()]);

export async function update() {
  const items = (await recentTexts()).map(describeText);
  $("#recent").replaceChildren(...(items.length ? items : [element("li", { className: "faint" }, "None yet.")]));
}

function describeText({ id, name, words, checked, sentences, changed }) {
  const link = element("a", { href: addressOf({ view: "read", text: id }) }, name);
  const facts = `${counted(words, "word")}, ${checked} of ${sentences} checked. ${DATE.format(changed)}`;
  const remove = async () => {
    if (!confirm(`Delete “${name}” and its corrections from this browser? This cannot be undone.`)) return;
    await removeText(id);
    await update();
  };
  const about = element("span", {}, link, element("small", { className: "faint" }, facts));
  return element("li", {}, about, button("Delete", remove, { ariaLabel: `Delete ${name}` }));
}
