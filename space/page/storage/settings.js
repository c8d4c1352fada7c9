// What the user has set. A setting that cannot be stored still holds in this tab.

import { readSetting, writeSetting } from "./database.js";
import { reportFailure } from "./failures.js";

const unsaved = new Map();

export async function getSetting(name) {
  return unsaved.has(name) ? unsaved.get(name) : await readSetting(name).catch(reportFailure);
}

export async function setSetting(name, value) {
  try {
    await writeSetting(name, value);
    unsaved.delete(name);
  } catch (error) {
    unsaved.set(name, value);
    reportFailure(error);
  }
}
