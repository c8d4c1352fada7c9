// The browser's own store. A change to what it holds needs a new VERSION, and a step in `upgrade`.
//
// texts     by id: a text's name, size, progress and revision
// parts     by [id, kind, key]: its outline, its sentences and the steps that can be undone and redone
// settings  by name: the text being typed, the options and the word list

const NAME = "bocere";
const VERSION = 1;
const STORES = ["texts", "parts", "settings"];

function upgrade({ target: { result: database }, oldVersion }) {
  if (oldVersion < 1) STORES.forEach((name) => database.createObjectStore(name));
}

export const listTexts = () => transact("readonly", ({ texts }) => result(texts.getAll()));

export function readText(id) {
  return transact("readonly", async ({ texts, parts }) => {
    const [info, found] = await Promise.all([result(texts.get(id)), result(parts.getAll(partsOf(id)))]);
    return info && { info, parts: found };
  });
}

// Writes all or nothing, and nothing if the text is no longer at `revision`. A part without a value is removed.
export function writeText(info, revision, changed) {
  return transact("readwrite", async ({ texts, parts }) => {
    if ((await result(texts.get(info.id)))?.revision !== revision) return false;
    texts.put(info, info.id);
    for (const part of changed) {
      const key = [info.id, part.kind, part.key];
      if (part.value) parts.put(part, key);
      else parts.delete(key);
    }
    return true;
  });
}

export function deleteText(id) {
  return transact(
    "readwrite",
    ({ texts, parts }) => Promise.all([texts.delete(id), parts.delete(partsOf(id))].map(result)),
  );
}

export const readSetting = (name) => transact("readonly", ({ settings }) => result(settings.get(name)));

export const writeSetting = (name, value) => transact("readwrite", ({ settings }) => result(settings.put(value, name)));

// An array sorts after any string, so this range holds every kind.
const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let connection;

async function connect() {
  const database = await result(Object.assign(indexedDB.open(NAME, VERSION), { onupgradeneeded: upgrade }));
  // A newer page in another tab must be able to upgrade the store.
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

async function transact(mode, work) {
  const database = await (connection ??= connect()).catch((error) => {
    connection = null;
    throw error;
  });
  const transaction = database.transaction(STORES, mode);
  let failure;
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? failure);
  });
  const outcome =
    (async () => await work(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]))))();
  outcome.catch((error) => {
    failure = error;
    if (!transaction.error) transaction.abort();
  });
  await done;
  return outcome;
}
