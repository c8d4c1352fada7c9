"""Inspect and edit the tree of a sentence."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate

from ang_bocere.ud.sentence import Sentence, Word


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The nodes of some cycle, if there is one. Node 0 is the root, and its own head is ignored."""
    visited_from = [0] * len(heads)
    for start in range(1, len(heads)):
        node = start
        while node and not visited_from[node]:
            visited_from[node] = start
            node = heads[node]
        if node and visited_from[node] == start:
            cycle = [node]
            while heads[cycle[-1]] != node:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []


def climb(words: Sequence[Word], number: int | None, goals: Collection[int]) -> int | None:
    """Follow the heads from a word to the first of `goals`. It is 0 past the root, and `None` where a head is blank."""
    while number and number not in goals:
        number = words[number - 1].head
    return number


def is_non_projective(sentence: Sentence, index: int) -> bool:
    """Whether a word's arc spans a word that its head does not govern."""
    head = sentence.words[index].head
    if not head:
        return False
    spanned = range(min(head, index + 1) + 1, max(head, index + 1))
    return any(climb(sentence.words, between, [head]) == 0 for between in spanned)


def without_words(words: Sequence[Word], numbers: Collection[int]) -> list[Word]:
    """Copies of the other words, renumbered. A word whose head is gone has none."""
    renumbered = list(accumulate((number not in numbers for number in range(1, len(words) + 1)), initial=0))
    return [
        replace(word, head=None if word.head is None or word.head in numbers else renumbered[word.head])
        for number, word in enumerate(words, start=1)
        if number not in numbers
    ]
