"""Match the words of two analyses of one text by their characters."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ang_bocere.errors import InputError
from ang_bocere.ud.layers import COLUMNS, DEPREL, HEAD, LEMMA, UPOS
from ang_bocere.ud.sentence import BLANK, Sentence, Word

Document = Sequence[Sentence]
Span = tuple[int, int]
# Offsets count fractions of a character, so that the words of a multiword token can share one.
PARTS = 4
# The columns that are scored cell by cell, in the order of the reports. Heads and relations make UAS and LAS.
CELL_SCORES = (*(layer.name for layer in COLUMNS if layer not in (LEMMA, HEAD, DEPREL)), LEMMA.name)
# A tagged word may rightly have none of these.
_OPTIONAL = tuple(name for name in CELL_SCORES if name != UPOS.name)


@dataclass
class Located:
    """A word, its span, and its head's. A root's head is `ROOT_SPAN`, and an unknown head is `None`.

    `unjudged` names the scores for which gold has no annotation at this place.
    """

    word: Word
    sentence: Sentence
    index: int
    span: Span
    head: Span | None = None
    unjudged: tuple[str, ...] = ()


ROOT_SPAN = (-1, -1)


class Analysis:
    """A document's words, tokens and sentences as spans of its text without white space."""

    def __init__(self, document: Document) -> None:
        self.words: list[Located] = []
        self.tokens: set[Span] = set()
        self.sentences: set[Span] = set()
        pieces = []
        offset = 0
        for sentence in document:
            start = offset
            spans: list[Span] = []
            for token, covered in sentence.tokens():
                pieces.append(_squeeze(token.form))
                parts = [_squeeze(sentence.words[index].form) for index in covered]
                size = PARTS * len(pieces[-1])
                if "".join(parts) == pieces[-1]:
                    cuts = [0, *accumulate(PARTS * len(part) for part in parts)]
                else:
                    cuts = [*range(len(parts)), size]
                spans += pairwise(offset + cut for cut in cuts)
                self.tokens.add((offset, offset + size))
                offset += size
            self.sentences.add((start, offset))
            for index, word in enumerate(sentence.words):
                head = None if word.head is None else spans[word.head - 1] if word.head else ROOT_SPAN
                self.words.append(Located(word, sentence, index, spans[index], head))
        self.text = "".join(pieces)


class Alignment:
    """`unscored` names the scores to leave out although gold has the annotation."""

    def __init__(self, gold: Document, predicted: Document, unscored: Collection[str] = ()) -> None:
        self.unscored = unscored
        self.gold, self.predicted = Analysis(gold), Analysis(predicted)
        if self.gold.text != self.predicted.text:
            raise InputError(f"the two analyses of {self.gold.text[:30]!r} spell different texts; keep each FORM")
        by_span = {located.span: located for located in self.predicted.words}
        self.pairs = [(word, by_span.get(word.span)) for word in self.gold.words]

        absent = [name for name in _OPTIONAL if all(getattr(w.word, name) == BLANK for w in self.gold.words)]
        for located in self.gold.words:
            located.unjudged = (*_unjudged(located.word, absent), *unscored)
        starts = [located.span[0] for located in self.gold.words]
        for located in self.predicted.words:
            located.unjudged = self.gold.words[bisect_right(starts, located.span[0]) - 1].unjudged


def _unjudged(word: Word, absent: list[str]) -> tuple[str, ...]:
    """A blank is a value only in a tagged word, and only if the column is not `absent` from its document."""
    is_tagged = (word.upos, word.xpos) != (BLANK, BLANK)
    columns = absent if is_tagged else [name for name in _OPTIONAL if getattr(word, name) == BLANK]
    return (*columns, *(["upos"] if word.upos == BLANK else []), *(["uas", "las"] if word.head is None else []))


def _squeeze(form: str) -> str:
    return "".join(form.split())
