"""Learn from a treebank which features do not go together across an arc."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from ang_bocere.model.agreement import MAX_VALUES
from ang_bocere.ud.sentence import BLANK, Sentence, parse_pairs

AGREEING = ("Case", "Gender", "Number", "Person")
# A combination clashes if it has less than this share of the uses that chance would give it, and those are enough.
MAX_SHARE, MIN_EXPECTED = 0.25, 10

# A relation, a feature of the dependent, and one of the head or else nothing.
Clash = tuple[str, str, str]


def find_clashes(sentences: Iterable[Sentence]) -> list[Clash]:
    seen = Counter(combinations(sentences))
    # Chance is what the two sides give if they are independent: a word's case and its relation, or two words' values.
    tables: dict[tuple[str, str], Counter[tuple[Clash, Clash]]] = {}
    for (relation, own, head), count in seen.items():
        key = (relation, own.partition("=")[0]) if head else ("", "")
        tables.setdefault(key, Counter())[("", own, ""), (relation, "", head)] = count
    clashes = [(other[0], own[1], other[2]) for table in tables.values() for own, other in _too_rare(table)]
    kept = {value for value, _ in Counter(head for _, _, head in seen.elements()).most_common(MAX_VALUES)}
    return sorted(clash for clash in clashes if clash[2] in kept)


def combinations(sentences: Iterable[Sentence]) -> Iterator[Clash]:
    """Each word's relation with its case, and with each of the `AGREEING` features that it and its head have."""
    for sentence in sentences:
        features = [parse_pairs(word.feats) for word in sentence.words]
        for word, own in zip(sentence.words, features, strict=True):
            if not word.head or word.deprel == BLANK:
                continue
            of_head = features[word.head - 1]
            if "Case" in own:
                yield word.deprel, f"Case={own['Case']}", ""
            for name in AGREEING:
                if name in own and name in of_head:
                    yield word.deprel, f"{name}={own[name]}", f"{name}={of_head[name]}"


def _too_rare(table: Counter[tuple[Clash, Clash]]) -> Iterator[tuple[Clash, Clash]]:
    rows: Counter[Clash] = Counter()
    columns: Counter[Clash] = Counter()
    for (row, column), count in table.items():
        rows[row] += count
        columns[column] += count
    for row, column in product(rows, columns):
        expected = rows[row] * columns[column] / rows.total()
        if expected >= MIN_EXPECTED and table[row, column] < MAX_SHARE * expected:
            yield row, column
