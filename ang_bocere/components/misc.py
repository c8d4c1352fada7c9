"""The MISC cells of a `Doc`'s words: their places, the model's remarks, their names and their spacing."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import starmap
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import LEMMA, ORTH
from spacy.tokens import Doc

from ang_bocere.components import records
from ang_bocere.components.annotator import BEGINS
from ang_bocere.formats.citations import Citations, Citer
from ang_bocere.lang.blanks import count_line_breaks, is_blank
from ang_bocere.lang.marks import read_mark
from ang_bocere.lang.references import NOTE
from ang_bocere.ud import layers
from ang_bocere.ud.sentence import ENTITY, NO_SPACE, SPACES_AFTER, escape_spaces

_CONFIDENCE_CELLS = [
    np.array([*(f"|{layer.confidence}={number / 100:.2f}" for number in range(101)), ""], object)
    for layer in (layers.UPOS, layers.HEAD)
]

Indices = NDArray[np.int64]


def describe_words(
    doc: Doc, words: Indices, ends_sentence: NDArray[np.bool_], marks: dict[int, str], citations: Citations | None
) -> list[str]:
    """A cell for each of the `words`. Without `citations`, the places are those that the `Doc` knows."""
    indices = words.tolist()
    of_tokens = records.recall(doc, ORTH)
    found = [of_tokens[index] for index in indices]
    places: Iterable[Sequence[Any]]
    if citations or None in found:
        places = (citations or Citer().read(doc.text)).at_each(doc.to_array("IDX")[words].tolist())
    else:
        places = [record[2:5] for record in found if record]
    of_lemmas = records.recall(doc, LEMMA)
    confidences = np.array([record[:2] if record else (nan, nan) for record in found], np.float32)
    percentages = np.nan_to_num((100 * confidences).round(), nan=-1).astype(int)
    columns = [
        list(starmap(_format_place, places)),
        _notes(doc, words, marks),
        [_format_lemma(*record[:4]) if (record := of_lemmas[index]) else "" for index in indices],
        *(cells[column].tolist() for cells, column in zip(_CONFIDENCE_CELLS, percentages.T, strict=True)),
        _names(doc, words),
        _spacing(doc, words, ends_sentence),
    ]
    return list(map("".join, zip(*columns, strict=True)))


@lru_cache(maxsize=2**10)
def _format_place(line: int, page: str, reference: str) -> str:
    pairs = {"Line": line, "Page": page, "Ref": reference}
    return "|".join(f"{name}={value}" for name, value in pairs.items() if value)


@lru_cache(maxsize=2**16)
def _format_lemma(source: str, gloss: str, confidence: float, entry: str) -> str:
    pairs = {
        layers.ENTRY: entry,
        layers.GLOSS: " ".join(gloss.replace("|", "/").split()),
        layers.LEMMA_SOURCE: source,
        layers.LEMMA.confidence: f"{confidence:.2f}",
    }
    return "".join(f"|{name}={value}" for name, value in pairs.items() if value)


def _notes(doc: Doc, words: Indices, marks: dict[int, str]) -> list[str]:
    """A footnote mark goes with the word before it."""
    cells = [""] * len(words)
    for token in sorted(token for token, kind in marks.items() if kind == NOTE):
        index = max(0, int(np.searchsorted(words, token)) - 1)
        cells[index] += ("," if cells[index] else "|Note=") + read_mark(doc[token].text)
    return cells


def _names(doc: Doc, words: Indices) -> list[str]:
    cells = [""] * len(words)
    parts, kinds = doc.to_array(["ENT_IOB", "ENT_TYPE"])[words].T
    for index in np.flatnonzero(kinds).tolist():
        cells[index] = f"|{ENTITY}={'B' if parts[index] == BEGINS else 'I'}-{doc.vocab.strings[kinds[index]]}"
    return cells


def _spacing(doc: Doc, words: Indices, ends_sentence: NDArray[np.bool_]) -> list[str]:
    """What follows each word, unless it is one space. A sentence's last word is never joined to the next."""
    cells = [""] * len(words)
    following = np.append(words[1:], len(doc))
    has_gap = following - words > 1
    for index in np.flatnonzero(~has_gap & ~ends_sentence & (doc.to_array("SPACY")[words] == 0)).tolist():
        cells[index] = f"|{NO_SPACE}"
    for index, word, end in zip(*(a[has_gap].tolist() for a in (np.arange(len(words)), words, following)), strict=True):
        stretches = [doc[word].whitespace_]
        for token in map(doc.__getitem__, range(word + 1, end)):
            if is_blank(token.text):
                stretches[-1] += token.text_with_ws
            else:
                stretches.append(token.whitespace_)
        # Of the white space around an editor's marks, the stretch that parts the words most is kept.
        cells[index] = _format_spaces(max(stretches, key=lambda spaces: (count_line_breaks(spaces), len(spaces))))
    return cells


@lru_cache(maxsize=2**10)
def _format_spaces(spaces: str) -> str:
    return "" if spaces in ("", " ") else f"|{SPACES_AFTER}={escape_spaces(spaces)}"
