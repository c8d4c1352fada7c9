"""A sentence seen as a tree, for rules that move its arcs."""

from collections.abc import Callable
from typing import NamedTuple

from ang_bocere.ud.sentence import Sentence, Word
from ang_bocere.ud.universal import universal_relation


class Parse:
    """A live view: it shows each change to the words at once."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = sentence.words
        self._numbers = {id(word): number for number, word in enumerate(self.words, start=1)}

    def number(self, word: Word) -> int:
        return self._numbers[id(word)]

    def head(self, word: Word) -> Word | None:
        return self.words[word.head - 1] if word.head else None

    def dependents(self, head: Word, *relations: str) -> list[Word]:
        """In order, and only those with these relations if any are named. Subtypes are ignored."""
        number = self.number(head)
        return [w for w in self.words if w.head == number and (not relations or relation(w) in relations)]

    def attach(self, word: Word, head: Word) -> None:
        word.head = self.number(head)


class Rule(NamedTuple):
    """A convention, with what the dataset card says of it."""

    name: str
    meaning: str
    apply: Callable[[Parse], None]


def rule(function: Callable[[Parse], None]) -> Rule:
    """Name a rule after its function. The docstring's first line is its meaning."""
    return Rule(function.__name__, (function.__doc__ or "").partition("\n")[0], function)


def relation(word: Word) -> str:
    """DEPREL without its subtype."""
    return universal_relation(word.deprel)
