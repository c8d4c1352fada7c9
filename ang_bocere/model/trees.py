"""The best single-root dependency tree, crossing arcs allowed.

`scores[d, h]` scores `h` as the head of `d`. As in spaCy, a root is its own head.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ang_bocere.ud.trees import find_cycle

Heads = NDArray[np.int64]
Scores = NDArray[np.floating[Any]]


def best_trees(scores: Scores, lengths: NDArray[np.int64]) -> Heads:
    """Heads, `(batch, words)`, from finite scores, `(batch, words, words)`.

    Padding must score lower as a head than any word. Only the sentences whose best heads are not
    already a tree are searched.
    """
    positions = np.arange(scores.shape[1])
    is_word = positions < lengths[:, None]
    heads = np.where(is_word, scores.argmax(axis=2), 0)
    rows = np.arange(len(heads))[:, None]
    # In a tree, and only there, every word's furthest ancestor is one and the same root.
    ancestors = heads
    for _ in range(len(positions).bit_length()):
        ancestors = ancestors[rows, ancestors]
    top = ancestors[:, :1]
    is_tree = (ancestors == top).all(axis=1) & (heads[rows, top] == top)[:, 0]
    for row in np.flatnonzero(~is_tree):
        length = lengths[row]
        heads[row, :length] = best_tree(scores[row, :length, :length])
    return heads


def best_tree(scores: Scores) -> Heads:
    """Penalise roots until one is left. The tree is then optimal, as all such trees pay alike."""
    positions = np.arange(len(scores))
    graph = np.full((len(scores) + 1,) * 2, -np.inf)
    graph[1:, 1:] = scores
    graph[1:, 0] = scores.diagonal()
    np.fill_diagonal(graph, -np.inf)
    penalty = 2.0
    while True:
        graph[1:, 0] -= penalty
        heads = _chu_liu_edmonds(graph)[1:] - 1
        if np.count_nonzero(heads < 0) == 1:
            return np.where(heads < 0, positions, heads)
        penalty *= 3


def _chu_liu_edmonds(graph: Scores) -> Heads:
    """The maximum arborescence from node 0 (Chu and Liu 1965, Edmonds 1967).

    A cycle is contracted in place into its first node, and expanded again in reverse order.
    """
    graph = graph.copy()
    contractions = []
    heads = graph.argmax(axis=1)
    while cycle := find_cycle(heads.tolist()):
        inner_heads = heads[cycle]
        entering = graph[cycle] - graph[cycle, inner_heads][:, None]
        leaving = graph[:, cycle]
        contractions.append((np.array(cycle), inner_heads, entering.argmax(axis=0), leaving.argmax(axis=1)))
        graph[cycle] = graph[:, cycle] = -np.inf
        graph[cycle[0]], graph[:, cycle[0]] = entering.max(axis=0), leaving.max(axis=1)
        graph[cycle[0], cycle] = graph[cycle[1:], cycle[0]] = -np.inf
        heads = graph.argmax(axis=1)
    for nodes, inner_heads, entries, exits in reversed(contractions):
        outer_head = heads[nodes[0]]
        heads = np.where(heads == nodes[0], nodes[exits], heads)
        heads[nodes] = inner_heads
        heads[nodes[entries[outer_head]]] = outer_head
    return heads
