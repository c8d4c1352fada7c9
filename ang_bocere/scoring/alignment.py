"""Match the words of two analyses of one text by their characters."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ang_bocere.errors import InputError
from ang_bocere.sentence import Sentence, Word

Document = Sequence[Sentence]
Span = tuple[int, int]
# Offsets count fractions of a character, so that the words of a multiword token can share one.
PARTS = 4


@dataclass
class Located:
    """A word, its span, and its head's. A root's head is `ROOT_SPAN`, and an unknown head is `None`."""

    word: Word
    sentence: Sentence
    index: int
    span: Span
    head: Span | None = None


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
    def __init__(self, gold: Document, predicted: Document) -> None:
        self.gold, self.predicted = Analysis(gold), Analysis(predicted)
        if self.gold.text != self.predicted.text:
            raise InputError(f"the two analyses of {self.gold.text[:30]!r} spell different texts; keep each FORM")
        by_span = {located.span: located for located in self.predicted.words}
        self.pairs = [(word, by_span.get(word.span)) for word in self.gold.words]


def _squeeze(form: str) -> str:
    return "".join(form.split())
