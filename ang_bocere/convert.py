"""From spaCy's `Doc` to UD sentences."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, IDX, LEMMA, MORPH, ORTH, POS, SENT_START, SPACY, TAG
from spacy.tokens import Doc

from ang_bocere.components.analyser import PREDICTIONS
from ang_bocere.formats.citations import Citations, Citer, Place, read_mark
from ang_bocere.lang.blanks import is_blank
from ang_bocere.lang.references import NOTE, REFERENCES, reference_tokens
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.sentence import BLANK, NO_SPACE, Sentence, Word
from ang_bocere.ud.universal import ROOT

_CONFIDENCE_CELLS = [[f"|{name}={number / 100:.2f}" for number in range(101)] for name in ("TagConf", "HeadConf")]


def to_conllu(doc: Doc, name: str = "text") -> str:
    """A parsed `Doc` as CoNLL-U, with the sentence ids `name-1`, `name-2` and so on."""
    sentences = list(to_sentences(doc))
    for number, sentence in enumerate(sentences, start=1):
        sentence.comments.insert(0, f"# sent_id = {name}-{number}")
    return format_conllu(sentences)


def to_sentences(doc: Doc, citations: Citations | None = None, *, keep_references: bool = False) -> Iterator[Sentence]:
    """The sentences of a `Doc`, without its white space. The editor's marks become MISC."""
    if not len(doc):
        return
    columns = doc.to_array([ORTH, LEMMA, POS, TAG, MORPH, DEP, HEAD, SPACY, SENT_START, IDX])
    strings = {key: doc.vocab.strings[key] or BLANK for key in np.unique(columns[:, :6]).tolist()}
    offsets, spaces, starts, characters = columns[:, 6:].astype(np.int64).T
    is_word = np.array([not is_blank(strings[key]) for key in columns[:, 0].tolist()])
    if not keep_references:
        is_word[reference_tokens(doc)] = False
    words = np.flatnonzero(is_word)
    if not len(words):
        return

    is_first = np.diff((starts == 1).cumsum()[words], prepend=-1) > 0
    firsts = np.flatnonzero(is_first)
    ids = np.zeros(len(doc), np.int64)
    ids[words] = np.arange(len(words)) - firsts[is_first.cumsum() - 1] + 1
    heads = np.where(offsets[words] == 0, 0, ids[words + offsets[words]])
    is_joined = (spaces[words] == 0) & np.append(is_word[1:], False)[words] & ~np.append(is_first[1:], True)

    miscs = _miscs(doc, words, characters[words], citations or Citer().read(doc.text))
    rows = [
        Word(
            _clean(strings[form]),
            strings[lemma],
            strings[upos],
            strings[xpos],
            strings[feats],
            head if deprel else None,
            strings[deprel] if head or not deprel else ROOT,
            BLANK,
            f"{misc}|{NO_SPACE}" if joined else misc,
        )
        for (form, lemma, upos, xpos, feats, deprel), head, misc, joined in zip(
            columns[words, :6].tolist(), heads.tolist(), miscs, is_joined.tolist(), strict=True
        )
    ]
    for first, end in pairwise([*firsts.tolist(), len(rows)]):
        sentence = Sentence(rows[first:end])
        sentence.set("text", sentence.text)
        yield sentence


@lru_cache(maxsize=2**16)
def _clean(text: str) -> str:
    """A token as a FORM: in NFC, and whole again if a line broke it."""
    return normalize("NFC", ("" if "\n" in text or "\r" in text else " ").join(text.split()))


def _miscs(doc: Doc, words: NDArray[np.int64], characters: NDArray[np.int64], citations: Citations) -> list[str]:
    """Each word's place, and then its gloss and confidences."""
    places = list(map(_format_place, citations.places))
    miscs = [places[index] for index in (np.searchsorted(citations.offsets, characters, "right") - 1).tolist()]
    notes: dict[int, list[str]] = {}
    for span in doc.spans.get(REFERENCES, ()):
        if span.label_ == NOTE:
            notes.setdefault(max(0, int(np.searchsorted(words, span.start)) - 1), []).append(read_mark(span.text))
    for index, marks in notes.items():
        miscs[index] += f"|Note={','.join(marks)}"

    predicted = doc.user_data.get(PREDICTIONS)
    if not predicted:
        return miscs
    rows = np.searchsorted(predicted["offsets"], characters, "right") - 1
    columns = [miscs]
    if "lemmas" in predicted:
        lemmas = [
            f"{'|Gloss=' if gloss else ''}{gloss}|LemmaSource={source}|LemmaConf={confidence:.2f}"
            for source, gloss, confidence in predicted["lemmas"]
        ]
        columns.append([lemmas[lemma] for lemma in predicted["lemma_types"][rows].tolist()])
    for cells, confidences in zip(_CONFIDENCE_CELLS, predicted["confidence"][rows].T, strict=True):
        if not np.isnan(confidences).any():
            columns.append([cells[percentage] for percentage in (100 * confidences).round().astype(int).tolist()])
    return list(map("".join, zip(*columns, strict=True)))


def _format_place(place: Place) -> str:
    pairs = {"Line": place.line, "Page": place.page, "Ref": place.reference}
    return "|".join(f"{name}={value}" for name, value in pairs.items() if value)
