// Say at once when the browser will not store the user's work.

import { dismiss, notify } from "../notices.js";

const ADVICE = "Your work lasts only while this page is open: download the CoNLL-U to keep it.";
const CAUSES = {
  QuotaExceededError: "This browser’s store is full. Delete a text to make room.",
  VersionError: "This browser’s store was written by a newer version of this page.",
};

export function reportFailure(error) {
  const cause = CAUSES[error?.name] ?? "This browser refuses to store anything for this page.";
  notify("store", `Not saved. ${cause} ${ADVICE}`, { lasting: true });
}

export const reportSuccess = () => dismiss("store");
