"""Tag and parse sentences: run the joint network, and decode its scores under constraints."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.batching import padded_batches
from ang_bocere.model.constraints import RULED_OUT, Constraints
from ang_bocere.model.embedding import MARK, NUMBER, Words
from ang_bocere.model.graphs import Graph
from ang_bocere.model.labels import AS_DEPENDENT, AS_HEAD, Labels
from ang_bocere.model.mending import Draft, mend
from ang_bocere.model.parse import ANY_BUT_ROOT, FREE, Parse, TagEvidence
from ang_bocere.model.rivals import rival_numbers, rival_tags, stronger
from ang_bocere.model.trees import best_trees
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, NAMES, UPOS, XPOS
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
        self._free_tags = [layer for layer in labels.layers if layer not in (UPOS, XPOS, FEATS, HEAD, DEPREL)]
        self._is_entity = np.array([label != BLANK for label in labels.entity], bool)
        self._is_plural = np.array(["Number=Plur" in bundle for bundle in labels.feats])
        names = {UPOS: labels.upos, FEATS: list(map(telling_features, labels.feats)), DEPREL: labels.deprel}
        self._names = {layer: np.array(inventory, object) for layer, inventory in names.items()}

    def __call__(self, words: Words, starts: Indices, parse: Parse, evidence: Sequence[TagEvidence]) -> None:
        """Complete `parse` for the sentences that begin at `starts`."""
        for positions, is_word, _ in padded_batches(starts, np.diff(starts, append=len(words.types))):
            scores = dict(zip(self._outputs, self._network(words.at(positions), is_word.sum(axis=0)), strict=True))
            places = positions[is_word]
            self._tag(scores, is_word, places, words.kinds[places] >= MARK, parse, evidence)
            if self._labels.has_trees:
                self._attach(scores, is_word, positions, words.kinds == NUMBER, parse)
            else:
                parse[HEAD][places], parse[DEPREL][places], parse.confidences[HEAD][places] = places, 0, np.nan

    def _tag(
        self,
        scores: Scores,
        is_word: NDArray[np.bool_],
        places: Indices,
        is_mark: NDArray[np.bool_],
        parse: Parse,
        evidence: Sequence[TagEvidence],
    ) -> None:
        upos = scores[UPOS.name][is_word] + self._allowed.upos(is_mark, parse[DEPREL][places])
        own_chances = _softmax(upos)
        for source in evidence:
            upos += source.upos(places, upos) * ~is_mark[:, None]
        is_free, probabilities = parse[UPOS][places] == FREE, _softmax(upos)
        tags = parse.settle(UPOS, places, upos.argmax(axis=1))
        parse.rivals[places] = rival_tags(probabilities, tags) * is_free[:, None]

        xpos = scores[XPOS.name][is_word] + self._allowed.xpos_by_upos[tags]
        fine_tags = parse.settle(XPOS, places, xpos.argmax(axis=1))
        table, chosen = (_softmax(xpos), fine_tags) if BLANK in self._labels.upos else (probabilities, tags)
        parse.confidences[UPOS][places] = table[np.arange(len(places)), chosen]

        self._inflect(scores[FEATS.name], is_word, places, own_chances, parse, evidence)
        for layer in self._free_tags:
            logits = scores[layer.name][is_word]
            for source in evidence if layer is NAMES else ():
                logits += np.outer(source.entities(places, tags), self._is_entity)
            parse.settle(layer, places, logits.argmax(axis=1))

    def _inflect(
        self,
        scores: NDArray[np.float32],
        is_word: NDArray[np.bool_],
        places: Indices,
        tag_chances: NDArray[np.float32],
        parse: Parse,
        evidence: Sequence[TagEvidence],
    ) -> None:
        """Choose the features. A tag has few of all the bundles, so each tag's words are taken together."""
        tags, offsets = parse[UPOS][places], np.flatnonzero(is_word) * scores.shape[2]
        is_free = parse[FEATS][places] == FREE
        for tag in set(tags[is_free].tolist()):
            rows, bundles = np.flatnonzero(is_free & (tags == tag)), self._allowed.bundles_by_upos[tag]
            words, logits = places[rows], scores.take(offsets[rows, None] + bundles)
            for source in evidence if len(bundles) > 1 else ():
                logits += source.feats(words, tag, logits, tag_chances[rows])
            parse[FEATS][words] = bundles[logits.argmax(axis=1)]
            if self._labels.upos[tag] == "PRON":
                rivals = rival_numbers(_softmax(logits), tag, bundles, self._is_plural[bundles])
                parse.rivals[words] = stronger(parse.rivals[words], rivals)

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
        parse.confidences[HEAD][places] = _softmax(arcs[columns, steps])[np.arange(len(places)), chosen]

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


def _softmax(logits: NDArray[Any]) -> NDArray[np.float32]:
    # The floor spares `exp` its slow path for results that underflow.
    weights = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -50, dtype=np.float32))
    return weights / weights.sum(axis=1, keepdims=True)
