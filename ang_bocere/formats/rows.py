"""Sentences as the rows of a dataset, and back."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ang_bocere.ud.layers import COLUMNS, LEMMA
from ang_bocere.ud.sentence import Sentence, Word

Row = dict[str, Any]

# Columns with a value for each word. DEPS is always blank, so it has none.
WORD_COLUMNS = {
    "tokens": "form",
    **{"lemmas" if layer is LEMMA else layer.name: layer.name for layer in COLUMNS},
    "misc": "misc",
}
# Columns that are comments, in the order in which they are written.
COMMENT_COLUMNS = {
    **{key: key for key in ("sent_id", "work", "title", "genre", "line", "text")},
    "translation": "text_en",
    **{key: key for key in ("annotation", "entities")},
}


def to_rows(sentences: Iterable[Sentence]) -> Iterator[Row]:
    document = None
    for sentence in sentences:
        document = sentence.get("newdoc id") or document
        row: Row = {column: sentence.get(key) for column, key in COMMENT_COLUMNS.items()}
        row |= {column: [getattr(word, name) for word in sentence.words] for column, name in WORD_COLUMNS.items()}
        if confidence := sentence.get("confidence"):
            row["confidence"] = float(confidence)
        yield row | {"document": document}


def from_rows(rows: Iterable[Mapping[str, Any]]) -> Iterator[Sentence]:
    """Only `tokens` must be there. A missing column is blank."""
    document = ""
    for row in rows:
        given = {name: row[column] for column, name in WORD_COLUMNS.items() if column in row}
        sentence = Sentence(
            [Word(**dict(zip(given, cells, strict=True))) for cells in zip(*given.values(), strict=True)]
        )
        if row.get("document", document) != document:
            document = row["document"]
            sentence.set("newdoc id", document)
        for column, key in COMMENT_COLUMNS.items():
            if row.get(column):
                sentence.set(key, row[column])
        if "confidence" in row:
            sentence.set("confidence", f"{row['confidence']:.3f}")
        yield sentence
