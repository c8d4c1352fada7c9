// Read the CoNLL-U that the server wrote, so that a sentence can be shown and saved without it.

export const BLANK = "_";

export function wordsOf(sentence) {
  const rows = sentence.conllu.split("\n").filter((line) => /^\d+\t/.test(line));
  return rows.map((row) => {
    const [number, form, lemma, upos, xpos, feats, head, deprel, , rest] = row.split("\t");
    const misc = readPairs(rest);
    return { number: Number(number), form, lemma, upos, xpos, feats, head, deprel, entity: misc.NE ?? BLANK, misc };
  });
}

export const textOf = (sentence) => /^# text = (.*)$/m.exec(sentence.conllu)?.[1] ?? "";

export const formatConllu = (sentences) => sentences.map((sentence) => (sentence.damage ?? sentence).conllu).join("");

// All that the server needs to show a sentence.
export const rowsOnly = ({ conllu }) => ({ conllu });

// All that it needs to change one, or to write it in any format.
export const whole = ({ conllu, damage, offsets, alternatives }) => ({ conllu, damage, offsets, alternatives });

export function readPairs(cell) {
  return Object.fromEntries(
    cell.split("|").filter((pair) => pair.includes("=")).map((pair) => pair.split(/=(.*)/s, 2)),
  );
}

export const formatPairs = (pairs) =>
  pairs.filter(([, value]) => value).map((pair) => pair.join("=")).join("|") || BLANK;
