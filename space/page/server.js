// Ask the server. It keeps no state, so any question can be put again, and one that gets no answer is.

import { dismiss, notify } from "./notices.js";

const COMPRESS_FROM = 50_000;
const RETRY_MILLISECONDS = [500, 1000, 2000, 4000];
// A connection can also die without a word. Only a question about one sentence is sure to be answered soon.
const QUICK = new Set(["correct", "reshape", "show_tree", "look_up", "describe"]);
const QUICK_MILLISECONDS = 20_000;
const SLOW_MILLISECONDS = 300_000;

// What the server will not do, with its reason.
export class Refusal extends Error {}

let cut = Promise.withResolvers();
let isCut = false;

// Settles as soon as the server is known to be out of reach.
export const whenCut = () => cut.promise;

export async function ask(name, question = {}) {
  const request = await encode(question);
  for (let attempt = 0;; attempt++) {
    const signal = AbortSignal.timeout(QUICK.has(name) ? QUICK_MILLISECONDS : SLOW_MILLISECONDS);
    const answer = await fetch(`answers/${name}`, { ...request, signal }).then(decode).catch(() => null);
    setCut(!answer);
    if (answer instanceof Refusal) throw answer;
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS[attempt] ?? RETRY_MILLISECONDS.at(-1)));
  }
}

let description;
export const describe = () => (description ??= ask("describe"));

const gzip = (text) => new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).blob();

// Large fields that several questions carry as `shared`. They are compressed once, as the opening of the request.
export const share = (fields) => gzip(`${JSON.stringify(fields).slice(0, -1)},`);

async function encode({ shared, ...question }) {
  const json = JSON.stringify(question);
  const headers = { "Content-Type": "application/json" };
  if (!shared && json.length < COMPRESS_FROM) return { method: "POST", headers, body: json };
  const body = new Blob(await Promise.all(shared ? [shared, gzip(json.slice(1))] : [gzip(json)]));
  return { method: "POST", headers: { ...headers, "Content-Encoding": "gzip" }, body };
}

// A Space that is asleep or restarting answers with a page of its host's, which counts as no answer.
async function decode(response) {
  const type = response.headers.get("Content-Type");
  if (response.ok) return type === "application/octet-stream" ? await response.blob() : await response.json();
  if (response.status === 400) return new Refusal((await response.json()).message);
  if (response.status === 422) return new Refusal("the server does not understand this page; reload it");
  const isFinal = [413, 500].includes(response.status);
  return isFinal ? new Refusal(`the server could not do this (error ${response.status})`) : null;
}

function setCut(now) {
  if (now) {
    cut.resolve();
    notify("connection", "The server cannot be reached. What you do waits here, and goes on when it is back.", {
      lasting: true,
    });
  } else if (isCut) {
    cut = Promise.withResolvers();
    dismiss("connection");
  }
  isCut = now;
}
