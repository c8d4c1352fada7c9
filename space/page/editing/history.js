// Undo and redo. A step holds the records that it replaced, and is stored with the text.

const MAX_STEPS = 200;

const part = (kind, key, value) => ({ kind, key, value });

// The parts that put `records` in place of those at `removedKeys`. Changes of one `group` make one step.
export function undoable(text, records, { removedKeys = [], group } = {}) {
  const changes = new Map([...removedKeys.map((key) => [key]), ...records.map((record) => [record.key, record])]);
  const parts = [...changes].map(([key, record]) => part("sentence", key, record));
  const steps = text.keys("undo");
  if (group && text.get("undo", steps.at(-1))?.group === group) return parts;
  const forgotten = [
    ...steps.slice(0, -MAX_STEPS).map((key) => part("undo", key)),
    ...text.keys("redo").map((key) => part("redo", key)),
  ];
  return [...parts, ...forgotten, stepBack(text, "undo", parts, group)];
}

export const undo = (text) => travel(text, "undo", "redo");

export const redo = (text) => travel(text, "redo", "undo");

// Returns the key of the first sentence that changed.
async function travel(text, from, to) {
  let parts;
  await text.change(() => {
    const key = text.keys(from).at(-1);
    parts = text.get(from, key)?.parts;
    return parts && [...parts, part(from, key), stepBack(text, to, parts)];
  });
  return parts?.[0].key;
}

function stepBack(text, stack, parts, group) {
  const before = parts.map(({ kind, key }) => part(kind, key, text.get(kind, key)));
  return part(stack, (text.keys(stack).at(-1) ?? 0) + 1, { group, parts: before });
}
