// The user's texts, kept in step between tabs.

import { recordsFrom } from "../places.js";
import { deleteText, listTexts, readText } from "./database.js";
import { reportFailure, reportSuccess } from "./failures.js";
import { Text } from "./text.js";

// Fires "change" when another tab adds, changes or deletes a text.
export const library = new EventTarget();

const opened = new Map();
const otherTabs = new BroadcastChannel("bocere");

export async function recentTexts() {
  const stored = (await listTexts().catch(reportFailure)) ?? [];
  const infos = new Map(stored.map((info) => [info.id, info]));
  for (const text of opened.values()) if (!text.isSaved) infos.set(text.id, { ...text.info, ...text.progress });
  return [...infos.values()].sort((a, b) => b.changed - a.changed);
}

export async function openText(id) {
  const stored = !opened.has(id) && (await readText(id).catch(reportFailure));
  if (stored && !opened.has(id)) keep(new Text(stored.info, stored.parts));
  return opened.get(id);
}

// `source` is the file's name. A text that is there already, such as a work of the corpus, stays as it is.
export async function addText({ id, name, source }, { sentences, outline, warnings }) {
  const text = opened.get(id) ?? keep(new Text({ id, name, source, warnings, changed: Date.now() }));
  const records = recordsFrom(0, sentences).map((value) => ({ kind: "sentence", key: value.key, value }));
  await text.change(() => !text.outline && [{ kind: "outline", key: 0, value: outline }, ...records]);
  // Without this, a browser that is short of room may empty the store.
  navigator.storage?.persist();
  return text;
}

export async function removeText(id) {
  await deleteText(id).catch(reportFailure);
  opened.delete(id);
  otherTabs.postMessage({ id, isDeleted: true });
  // There may now be room for what could not be saved.
  for (const text of opened.values()) if (!text.isSaved) await text.change(() => []);
  reportState();
}

function keep(text) {
  opened.set(text.id, text);
  text.addEventListener("written", ({ detail }) => otherTabs.postMessage({ id: text.id, ...detail }));
  text.addEventListener("change", reportState);
  return text;
}

function reportState() {
  const failed = [...opened.values()].find((text) => text.failure);
  if (failed) reportFailure(failed.failure);
  else reportSuccess();
}

otherTabs.onmessage = async ({ data }) => {
  if (data.isDeleted) opened.delete(data.id);
  else await opened.get(data.id)?.follow(data);
  library.dispatchEvent(new Event("change"));
};

// A page that comes back from the browser's cache has heard nothing meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && opened.forEach((text) => text.follow()));

addEventListener("beforeunload", (event) => {
  if ([...opened.values()].some((text) => !text.isSaved)) event.preventDefault();
});
