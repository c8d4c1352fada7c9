// Show the view that the address names, and keep it in step with its text.

import { $, $$, counted, note, sentenceCase } from "./dom.js";
import { send } from "./editing/drafts.js";
import { offerLetters } from "./letters.js";
import { dismissPassing, notify } from "./notices.js";
import { addressOf, currentRoute } from "./route.js";
import { library, openText } from "./storage/library.js";
import { closeChooser } from "./views/chooser.js";
import * as correct from "./views/correct/view.js";
import * as download from "./views/download.js";
import { offerReferences } from "./views/go-to.js";
import * as read from "./views/read/view.js";
import * as search from "./views/search/view.js";
import * as texts from "./views/texts/view.js";

// A view has `show(route, text)`, and `update()` for when the text has changed.
const VIEWS = { texts, read, correct, search, download };
const NEEDS_TEXT = ["read", "correct", "download"];

let shown = {};

async function showRoute() {
  const address = location.hash;
  const route = currentRoute();
  const text = route.text ? await openText(route.text) : undefined;
  if (address !== location.hash) return;
  const name = Object.hasOwn(VIEWS, route.view) && (text || !NEEDS_TEXT.includes(route.view)) ? route.view : "texts";
  dismissPassing();
  closeChooser();
  if (name !== route.view) {
    notify("problem", route.text ? "That text is not in this browser." : "Analyse or open a text first.");
  }
  if (text !== shown.text) takeText(text);
  if (name !== shown.name) enter(name);
  showHeading();
  linkViews();
  await VIEWS[name].show(route, text);
}

function takeText(text) {
  for (const [type, listener] of [["change", update], ["saving", showSaving]]) {
    shown.text?.removeEventListener(type, listener);
    text?.addEventListener(type, listener);
  }
  shown = { ...shown, text };
  offerReferences(text);
  $("#warnings").replaceChildren(...(text?.info.warnings ?? []).map((warning) => note(`Warning: ${warning}`)));
  if (text) send(text);
}

function enter(name) {
  for (const section of $$("main > section")) section.hidden = section.id !== name;
  if (shown.name) $("main").focus({ preventScroll: true });
  shown = { ...shown, name };
  scrollTo(0, 0);
}

function showHeading() {
  const { name, text } = shown;
  // A search may be of the corpus, and says itself what it searches.
  $("#heading").hidden = !NEEDS_TEXT.includes(name);
  document.title = text ? `${text.info.name} · bocere` : "bocere";
  if (!text) return;
  const { sentences, words } = text.progress;
  $("#title").textContent = text.info.name;
  $("#status").textContent = `${counted(sentences, "sentence")}, ${counted(words, "word")}`;
  showSaving();
}

function showSaving() {
  const { failure, isSaved } = shown.text;
  $("#saving").textContent = failure ? "Not saved" : isSaved ? "Saved in this browser" : "Saving …";
}

function linkViews() {
  const { at, order } = currentRoute();
  for (const link of $$("#top nav a")) {
    link.href = addressOf({ view: link.dataset.view, text: shown.text?.id, at, order });
    link.ariaCurrent = link.dataset.view === shown.name ? "page" : null;
  }
}

function update() {
  showHeading();
  VIEWS[shown.name].update();
}

async function followOtherTab() {
  if (shown.text && shown.text !== (await openText(shown.text.id))) await showRoute();
  else if (shown.name === "texts") update();
}

offerLetters();
library.addEventListener("change", followOtherTab);
addEventListener("popstate", showRoute);
addEventListener("placechange", linkViews);
// Whatever no view has a better place for is still said.
addEventListener(
  "unhandledrejection",
  ({ reason }) => notify("problem", sentenceCase(reason.message || String(reason))),
);
showRoute();
