"""A batch as one row of words, so that an arc may cross the draft's sentence boundaries and so move them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from ang_bocere.ud.sentence import Sentence, Word
from ang_bocere.ud.trees import find_cycle
from ang_bocere.ud.universal import PUNCT
from dataset_builder.revised.store import Place, letters_of


class Refusal(Exception):
    """Why an answer cannot be stored. Each argument is one fault."""


class Sheet:
    """Words are numbered through the sheet from 1, in `Word.line` and `Word.head`.

    A reviser calls a word by its address: the draft's sentence, and its number there, not counting punctuation.
    """

    def __init__(self, sentences: list[Sentence]) -> None:
        self.words: list[Word] = []
        self.places: dict[int, Place] = {}
        self.addresses: dict[int, tuple[int, int]] = {}
        self.by_sentence: dict[int, list[Word]] = {}
        for number, sentence in enumerate(sentences, start=1):
            before, (origin, start) = len(self.words), Place.of(sentence)
            words = [
                replace(word, line=line, head=word.head and word.head + before)
                for line, word in enumerate(sentence.words, start=before + 1)
            ]
            for word in words:
                self.places[word.line] = Place(origin, start)
                start += len(letters_of(word.form))
            counted = enumerate((word for word in words if word.upos != PUNCT), start=1)
            self.addresses |= {word.line: (number, count) for count, word in counted}
            self.by_sentence[number] = words
            self.words += words
        self.at = {address: self.words[line - 1] for line, address in self.addresses.items()}

    def head(self, word: Word) -> Word | None:
        return self.words[word.head - 1] if word.head else None

    def name(self, word: Word) -> str:
        sentence, number = self.addresses.get(word.line, ("", ""))
        return f"{sentence}.{number} {word.form}"

    def to_sentences(self) -> list[Sentence]:
        """A sentence for each tree. The words keep their `line`, and punctuation hangs from the root."""
        roots = self._roots()
        runs = [(root, list(words)) for root, words in groupby(self.words, key=lambda word: roots[word.line])]
        seen = set()
        for root, words in runs:
            if root in seen or not all(self._runs_on(*pair) for pair in pairwise(words)):
                stray = next((word for word in words if word.upos != PUNCT), words[0])
                raise Refusal(
                    f"{self.name(stray)}: is cut off from its root, {self.name(self.words[root - 1])}, by another "
                    "tree or a gap in the text; a sentence has one root"
                )
            seen.add(root)
        return [self._sentence(root, words) for root, words in runs]

    def _roots(self) -> dict[int, int]:
        """The root that each word belongs to. A mark stays with the word before it, unless it opens the next."""
        heads = [0, *((word.head or 0) * (word.upos != PUNCT) for word in self.words)]
        if cycle := find_cycle(heads):
            raise Refusal("these heads form a cycle: " + " > ".join(self.name(self.words[line - 1]) for line in cycle))
        roots: dict[int, int] = {}
        for line in self.addresses:
            roots[line] = line
            while heads[roots[line]]:
                roots[line] = heads[roots[line]]
        for passage in self._passages():
            root = next(roots[word.line] for word in passage if word.upos != PUNCT)
            opening: list[int] = []
            for previous, word in zip([None, *passage], passage, strict=False):
                if word.upos != PUNCT:
                    root = roots[word.line]
                    roots |= dict.fromkeys(opening, root)
                    opening = []
                else:
                    roots[word.line] = root
                    if opening or (previous and previous.space_after and not word.space_after):
                        opening.append(word.line)
        return roots

    def _passages(self) -> Iterator[list[Word]]:
        breaks = [word.line for word, following in pairwise(self.words) if not self._runs_on(word, following)]
        return (self.words[start:end] for start, end in pairwise([0, *breaks, len(self.words)]))

    def _runs_on(self, word: Word, following: Word) -> bool:
        origin, start = self.places[word.line]
        return self.places[following.line] == (origin, start + len(letters_of(word.form)))

    def _sentence(self, root: int, words: list[Word]) -> Sentence:
        def renumber() -> Iterator[Word]:
            for word in words:
                head = root if word.upos == PUNCT else word.head
                yield replace(word, head=head and head - words[0].line + 1)

        sentence = Sentence(list(renumber()))
        self.places[words[0].line].mark(sentence)
        return sentence
