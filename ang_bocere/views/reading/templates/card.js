// Shows the card of the word that the reader touches. The arrow keys go from word to word, and Escape closes the card.
const card = document.querySelector("#card");
const words = [...document.querySelectorAll(".word")];
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
let chosen = null;

function describe(word) {
  const content = document.querySelector("#card-content").content.cloneNode(true);
  const part = (selector) => content.querySelector(selector);
  for (const field of content.querySelectorAll("[data-field]")) field.textContent = word.dataset[field.dataset.field] ?? "";
  part(".form").textContent = word.textContent;
  part(".entry").href = `#${word.dataset.entry}`;
  part(".dictionary").search = new URLSearchParams({ q: word.dataset.headword });
  const head = headOf(word);
  if (head) Object.assign(part(".role a"), { href: `#${head.id}`, textContent: head.textContent });
  else part(".role").remove();
  return content;
}

function headOf(word) {
  return document.getElementById(word.dataset.head);
}

// A token of several words is printed once, and its later words are empty.
function partsOf(word) {
  const next = word.nextElementSibling;
  return next?.matches(".word:empty") ? [word, ...partsOf(next)] : [word];
}

function close() {
  for (const word of document.querySelectorAll(".chosen, .same, .head")) word.classList.remove("chosen", "same", "head");
  card.hidden = true;
  chosen = null;
}

function choose(word) {
  close();
  chosen = word;
  word.classList.add("chosen");
  headOf(word)?.classList.add("head");
  for (const other of words) if (other.dataset.entry === word.dataset.entry) other.classList.add("same");
  card.querySelector("div").replaceChildren(...partsOf(word).map(describe));
  card.hidden = false;
  word.tabIndex = -1;
  word.focus({ preventScroll: true });
  keepInSight(word);
}

function keepInSight(word) {
  const [box, cover] = [word.getBoundingClientRect(), card.getBoundingClientRect()];
  const floor = cover.left < box.right ? cover.top : innerHeight;
  if (box.bottom > floor || box.top < document.querySelector(".tools").offsetHeight) word.scrollIntoView();
}

function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches(".word")) choose(target);
  else close();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".word")) choose(target);
  else if (target.matches("#card :is(button, .entry)") || !target.closest("#card, .tools, a")) close();
  else if (target.hash === location.hash) followAddress();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  if (!(event.key in STEPS) || event.altKey || event.metaKey || event.ctrlKey || event.shiftKey) return;
  const isInSight = (word) => word.getBoundingClientRect().top > 0;
  const next = chosen ? words[words.indexOf(chosen) + STEPS[event.key]] : words.find(isInSight);
  if (next) choose(next);
});
addEventListener("hashchange", followAddress);
followAddress();
