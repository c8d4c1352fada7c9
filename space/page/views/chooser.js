// The one small window in which something is chosen. It is not modal, so that the letter buttons still work.

import { $ } from "../dom.js";

const dialog = $("#chooser");

export function openChooser(title, ...content) {
  dialog.close();
  $("#chooser-title").textContent = title;
  $(":scope > div", dialog).replaceChildren(...content.flat().filter(Boolean));
  dialog.show();
  $(":scope > div :is(input, select, button)", dialog)?.focus();
}

export const closeChooser = () => dialog.close();

$(".close", dialog).onclick = closeChooser;
addEventListener("keydown", ({ key }) => key === "Escape" && closeChooser());
