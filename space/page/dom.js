// Make and find elements. Text goes in as text, so that nothing a user typed can become markup.

export const $ = (selector, parent = document) => parent.querySelector(selector);
export const $$ = (selector, parent = document) => [...parent.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const { dataset, ...others } = properties;
  const made = Object.assign(document.createElement(tag), others);
  Object.assign(made.dataset, dataset);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

export const note = (message) => element("p", { className: "note" }, message);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// A message may begin with a piece of a query, such as lemma="mid", which must keep its case.
export const sentenceCase = (message) =>
  message.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase()) + (/[.?]$/.test(message) ? "" : ".");

// Run `work` with the control disabled, so that a double click does it once.
export async function whileBusy(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

// Answers can overtake each other. Each turn lasts until the next is taken, and tells whether it still does.
export function turns() {
  let latest;
  return () => {
    const turn = (latest = {});
    return () => turn === latest;
  };
}
