import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ang_bocere.model.trees import best_trees


def best_total(scores):
    """The best single-root tree by networkx, trying each root in turn."""
    totals = []
    for root in range(len(scores)):
        graph = nx.DiGraph()
        graph.add_nodes_from(range(len(scores)))
        graph.add_weighted_edges_from((h, d, s + 1000) for (d, h), s in np.ndenumerate(scores) if d not in (h, root))
        arcs = nx.maximum_branching(graph).edges
        totals.append(scores[root, root] + sum(scores[d, h] for h, d in arcs))
    return max(totals)


@given(
    lengths=st.lists(st.integers(1, 8), min_size=1, max_size=3),
    seed=st.integers(0, 10_000),
    root_bias=st.sampled_from([0, 8, -8]),
)
def test_decoding_agrees_with_networkx(lengths, seed, root_bias):
    width = max(lengths)
    scores = np.random.default_rng(seed).integers(-9, 9, (len(lengths), width, width)) + root_bias * np.eye(width)
    padded = np.where(np.arange(width) < np.array(lengths)[:, None, None], scores, -1e6)
    for heads, table, length in zip(best_trees(padded, np.array(lengths)), scores, lengths, strict=True):
        tree = nx.DiGraph((h, d) for d, h in enumerate(heads[:length]) if h != d)
        tree.add_nodes_from(range(length))
        assert nx.is_arborescence(tree)
        assert table[np.arange(length), heads[:length]].sum() == pytest.approx(best_total(table[:length, :length]))
