// Messages float over the page, so that none of them moves what the user is about to click.

import { $, button, element } from "./dom.js";

const shown = new Map();

// A topic has one notice at a time. A `lasting` one stays until its cause is gone.
export function notify(topic, message, { action, lasting = false } = {}) {
  if (lasting && shown.get(topic)?.firstChild.textContent === message) return;
  dismiss(topic);
  const close = !lasting && button("×", () => dismiss(topic), { className: "close", ariaLabel: "Dismiss" });
  const notice = element(
    "p",
    { className: "notice", dataset: { topic, lasting } },
    element("span", {}, message),
    action,
    close,
  );
  shown.set(topic, notice);
  $("#notices").append(notice);
}

export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function dismissPassing() {
  for (const [topic, notice] of shown) if (notice.dataset.lasting === "false") dismiss(topic);
}
