"""Tag and parse sentences: run the joint network, and decode its scores under constraints."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.batching import padded_batches
from ang_bocere.model.calibration import softmax
from ang_bocere.model.constraints import RULED_OUT, Constraints
from ang_bocere.model.embedding import MARK, NUMBER, Words
from ang_bocere.model.graphs import Graph
from ang_bocere.model.labels import AS_DEPENDENT, AS_HEAD, Labels
from ang_bocere.model.mending import Draft, mend
from ang_bocere.model.parse import ANY_BUT_ROOT, FREE, Parse, TagEvidence
from ang_bocere.model.tagging import Tagger
from ang_bocere.model.trees import best_trees
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, UPOS
from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.validity import Tree, find_violations, telling_features

# Each penalty outweighs all that come before it: a score, `RULED_OUT`, a given head, padding.
AGAINST_GIVEN = -1e5
PADDING = -1e7

Indices = NDArray[np.int64]
Scores = dict[str, NDArray[np.float32]]


class Decoder:
    def __init__(self, labels: Labels, network: Graph, relations: Graph) -> None:
        self._labels = labels
        self._network = network
        self._relations = relations
        self._outputs = labels.outputs
        self._allowed = Constraints(labels)
        self._tag = Tagger(labels, self._allowed)
        names = {UPOS: labels.upos, FEATS: list(map(telling_features, labels.feats)), DEPREL: labels.deprel}
        self._names = {layer: np.array(inventory, object) for layer, inventory in names.items()}

    def __call__(self, words: Words, starts: Indices, parse: Parse, evidence: Sequence[TagEvidence]) -> None:
        """Complete `parse` for the sentences that begin at `starts`."""
        for positions, is_word, _ in padded_batches(starts, np.diff(starts, append=len(words.types))):
            scores = dict(zip(self._outputs, self._network(words.at(positions), is_word.sum(axis=0)), strict=True))
            places = positions[is_word]
            inflections = self._tag(scores, is_word, places, words.kinds[places] >= MARK, parse, evidence)
            if self._labels.has_trees:
                self._attach(scores, is_word, positions, words.kinds == NUMBER, parse)
            else:
                parse[HEAD][places], parse[DEPREL][places], parse.confidences[HEAD][places] = places, 0, np.nan
            self._tag.reconsider(inflections, places, parse)

    def _attach(
        self, scores: Scores, is_word: NDArray[np.bool_], positions: Indices, is_number: NDArray[np.bool_], parse: Parse
    ) -> None:
        steps, columns = np.nonzero(is_word)
        places, lengths = positions[is_word], is_word.sum(axis=0)
        given_heads, given_relations = parse[HEAD][positions].T, parse[DEPREL][positions].T
        is_punct = self._allowed.is_punct[parse[UPOS][positions]]
        arcs = scores[HEAD.name] + np.where(is_word, is_punct * RULED_OUT, PADDING).T[:, None]
        heads = best_trees(_obey(arcs, given_heads, positions.T), lengths)

        def score_relations(steps: Indices, columns: Indices, heads: Indices) -> NDArray[np.float32]:
            ends = scores[AS_DEPENDENT][steps, columns], scores[AS_HEAD][heads, columns]
            (relations,) = self._relations(*ends, heads - steps)
            at = positions[steps, columns]
            return relations + self._allowed.deprel(parse[UPOS][at], parse[FEATS][at], is_number[at], heads - steps)

        relations = np.zeros((*heads.shape, len(self._labels.deprel)), np.float32)
        relations[columns, steps] = found = score_relations(steps, columns, heads[columns, steps])
        parse.settle(DEPREL, places, found.argmax(axis=1))

        for row, tree in enumerate(self._trees(parse, positions, heads, lengths) if self._labels.valid_trees else ()):
            if any(find_violations(tree)):
                length = lengths[row]
                draft = Draft(
                    tree,
                    arcs[row, :length, :length],
                    relations[row, :length],
                    # A lone row would take another kernel, whose sums differ in the last bit.
                    lambda word, head, row=row: score_relations(*np.array([[word, row, head]] * 2).T)[0],  # type: ignore[misc]
                    given_heads[row] >= 0,
                    given_relations[row] != FREE,
                )
                heads[row, :length], parse[DEPREL][positions[:length, row]] = mend(draft, self._labels.deprel)

        chosen = heads[columns, steps]
        parse[HEAD][places] = places + chosen - steps
        parse.confidences[HEAD][places] = softmax(arcs[columns, steps])[np.arange(len(places)), chosen]

    def _trees(self, parse: Parse, positions: Indices, heads: Indices, lengths: Indices) -> list[Tree]:
        """The sentences of a batch as the rules of UD read them."""
        padded = np.vstack([positions[:1], positions]).T
        tags, feats, relations = (names[parse[layer][padded]].tolist() for layer, names in self._names.items())
        numbers: Indices = np.zeros(padded.shape, np.int64)
        numbers[:, 1:] = (heads + 1) * (heads != np.arange(heads.shape[1]))
        rows = zip(tags, feats, numbers.tolist(), relations, (lengths + 1).tolist(), strict=True)
        return [Tree(a[:end], b[:end], c[:end], [BLANK, *d[1:end]]) for a, b, c, d, end in rows]


def _obey(arcs: NDArray[Any], given: Indices, positions: Indices) -> NDArray[Any]:
    """Penalise the arcs that go against the given heads, `(batch, words)`."""
    if (given == FREE).all():
        return arcs
    wanted = given[..., None]
    is_root = np.eye(arcs.shape[1], dtype=bool)
    is_against = ((wanted >= 0) & (wanted != positions[:, None])) | ((wanted == ANY_BUT_ROOT) & is_root)
    return arcs + AGAINST_GIVEN * is_against
