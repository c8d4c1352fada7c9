"""A word's position is the number of letters before it, which no split or join of words or sentences changes."""

from collections.abc import Iterable
from itertools import accumulate

from ang_bocere.ud.sentence import Sentence, Word


def count_letters(words: Iterable[Word]) -> int:
    """Every character but a space counts."""
    return sum(len(word.form.replace(" ", "")) for word in words)


def word_positions(sentences: Iterable[Sentence], start: int = 0) -> list[int]:
    """The position of each word, and then that of the end."""
    return list(accumulate((count_letters([word]) for s in sentences for word in s.words), initial=start))
