// What happens in the browser alone. Files are made here, so that the server never stores a result.

function saveFile({ name, content }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function typeLetters(element) {
  element.addEventListener("click", ({ target }) => {
    if (!target.matches(".letter")) return;
    const box = document.querySelector("#text textarea");
    box.setRangeText(target.textContent, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  });
}

function offerTrees(element) {
  element.addEventListener("click", ({ target }) => {
    if (!target.matches(".save-tree")) return;
    const content = new XMLSerializer().serializeToString(target.parentElement.querySelector("svg"));
    saveFile({ name: target.dataset.name, content });
  });
}

// Requests can overtake each other or be lost, so each one brings all the edits that the server has not confirmed.
let edits = [];
let editsMade = 0;

function withEdits(...inputs) {
  const confirmed = Number(document.querySelector("[data-edits-taken]")?.dataset.editsTaken ?? 0);
  edits = edits.filter(({ number }) => number > confirmed);
  return [...inputs.slice(0, -1), edits];
}

// Each edit carries the whole table and names its sentence, so it does not matter what is shown when it arrives.
function sendEdits(element, trigger) {
  const send = (target) => {
    const { text, sentence } = target.closest("[data-sentence]").dataset;
    const rows = [...element.querySelectorAll("tbody tr")];
    const cells = rows.map((row) => [...row.querySelectorAll("input")].map((input) => input.value));
    edits.push({ number: ++editsMade, text, sentence: Number(sentence), cells });
    trigger("input");
  };
  // Gradio patches the table in place, which would leave one sentence's typing in the next one's cells.
  const reset = () => element.querySelectorAll("input").forEach((input) => (input.value = input.defaultValue));
  new MutationObserver(reset).observe(element, { subtree: true, attributeFilter: ["data-text", "data-sentence"] });
  element.addEventListener("change", ({ target }) => send(target));
  element.addEventListener("click", ({ target }) => target.matches(".confirm") && send(target));
}
