"""Bring the best tree to the rules that span several arcs, by the changes that the network regrets least."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.constraints import RULED_OUT
from ang_bocere.ud import validity
from ang_bocere.ud.validity import LEAF, OBLIQUE, REPEATED, Tree, Violation


class Draft(NamedTuple):
    """A sentence's tree with the scores behind it. The arrays count words from 0, and the tree from 1.

    `arcs` is `(dependents, heads)` and `relations` is `(words, labels)`. `score_arc` gives the latter for a new head.
    """

    tree: Tree
    arcs: NDArray[Any]
    relations: NDArray[np.float32]
    score_arc: Callable[[int, int], NDArray[np.float32]]
    has_given_head: NDArray[np.bool_]
    has_given_relation: NDArray[np.bool_]


class _Change(NamedTuple):
    regret: float
    make: Callable[[], None]


def mend(draft: Draft, inventory: list[str]) -> tuple[list[int], list[int]]:
    """The heads, from 0 and with a root as its own, and the relations. A fault in what was given stays.

    It ends because each change either lifts a word or rules out one of its relations.
    """
    tree = draft.tree
    left: set[Violation] = set()
    while violation := next((found for found in validity.find_wrong_relations(tree) if found not in left), None):
        if change := min(_changes(draft, violation, inventory), key=lambda change: change.regret, default=None):
            change.make()
        else:
            left.add(violation)

    marks = validity.find_marks(tree)
    moved = [mark for mark in validity.find_crossing_marks(tree.heads, marks) if not draft.has_given_head[mark - 1]]
    validity.place_marks(tree.heads, marks, moved, lambda mark: (np.argsort(-draft.arcs[mark - 1]) + 1).tolist())
    heads = [head - 1 if head else index for index, head in enumerate(tree.heads[1:])]
    return heads, list(map(inventory.index, tree.relations[1:]))


def _changes(draft: Draft, violation: Violation, inventory: list[str]) -> Iterator[_Change]:
    rule, word, other = violation
    heads = draft.tree.heads
    for relabelled in [word, other] if rule in (LEAF, OBLIQUE, REPEATED) else [word]:
        second, best = np.sort(draft.relations[relabelled - 1])[-2:]
        if second > RULED_OUT / 2 and not draft.has_given_relation[relabelled - 1]:
            yield _Change(best - second, partial(_relabel, draft, relabelled, inventory))
    if rule == LEAF and heads[other] and not draft.has_given_head[word - 1]:
        # A word would only have to move again from the next function word in a chain of them.
        above = heads[other]
        while heads[above] and validity.is_function_word(draft.tree.relations[above]):
            above = heads[above]
        scores = draft.arcs[word - 1]
        yield _Change(scores[other - 1] - scores[above - 1], partial(_lift, draft, word, above, inventory))


def _relabel(draft: Draft, word: int, inventory: list[str]) -> None:
    scores = draft.relations[word - 1]
    scores[scores.argmax()] = RULED_OUT
    draft.tree.relations[word] = inventory[scores.argmax()]


def _lift(draft: Draft, word: int, head: int, inventory: list[str]) -> None:
    draft.tree.heads[word] = head
    if not draft.has_given_relation[word - 1]:
        draft.relations[word - 1] = draft.score_arc(word - 1, head - 1)
        draft.tree.relations[word] = inventory[draft.relations[word - 1].argmax()]
