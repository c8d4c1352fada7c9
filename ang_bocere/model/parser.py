"""Tag and parse sentences: run the joint network, and decode its scores under constraints."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.batching import padded_batches
from ang_bocere.model.embedding import MARK, NUMBER, Words
from ang_bocere.model.graphs import Graph
from ang_bocere.model.labels import Labels
from ang_bocere.model.trees import best_trees
from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.universal import PUNCT, ROOT

FREE = -1
ANY_BUT_ROOT = -2
# Each penalty outweighs all that come before it: a score, punctuation as a head, a given head, padding.
RULED_OUT = -1e3
AGAINST_GIVEN = -1e5
PADDING = -1e7


@dataclass
class Parse:
    """One value a word. Labels index their inventories, and a head is a position; a root's is its own.

    A model that has learnt no trees makes each word a root, with a probability of NaN.
    """

    upos: NDArray[np.int64]
    xpos: NDArray[np.int64]
    feats: NDArray[np.int64]
    heads: NDArray[np.int64]
    deprel: NDArray[np.int64]
    tag_probability: NDArray[Any]
    head_probability: NDArray[Any]

    @classmethod
    def blank(cls, length: int) -> "Parse":
        """Nothing is known. A caller may fill in `upos` and `heads` to constrain the rest."""
        return cls(*np.full((5, length), FREE), *np.zeros((2, length)))


class Decoder:
    def __init__(self, labels: Labels, network: Graph, relations: Graph) -> None:
        self._network = network
        self._relations = relations
        self._has_upos = BLANK not in labels.upos
        self._has_trees = labels.has_trees
        self._xpos_by_upos = np.array([_only(labels.xpos, labels.xpos_of[tag]) for tag in labels.upos])
        self._feats_by_upos = np.array([_only(labels.feats, labels.feats_of[tag]) for tag in labels.upos])
        word_tags = _only(labels.upos, [tag for tag in labels.upos if tag != PUNCT])
        self._upos_by_is_mark = np.array([word_tags, _only(labels.upos, [PUNCT, "SYM"])])
        self._is_punct = np.array([tag == PUNCT for tag in labels.upos])
        of_numbers = [label for label in labels.deprel if label not in (ROOT, "punct")]
        of_words = [label for label in of_numbers if label not in labels.numeral_relations]
        # For a word, a number, punctuation and a root.
        self._deprel_by_role = np.array(
            [_only(labels.deprel, allowed) for allowed in (of_words, of_numbers, ["punct"], [ROOT])]
        )

    def __call__(
        self, words: Words, starts: NDArray[np.int64], parse: Parse, candidates: NDArray[np.bool_] | None
    ) -> None:
        """Complete `parse` for the sentences that begin at `starts`. `candidates`, `(words, tags)`, limits UPOS."""
        for positions, is_word, _ in padded_batches(starts, np.diff(starts, append=len(words.types))):
            lengths = is_word.sum(axis=0)
            upos, xpos, feats, arcs, as_dependent, as_head = self._network(words.at(positions), lengths)
            steps, columns = np.nonzero(is_word)
            places = positions[is_word]
            kinds = words.kinds[places]

            upos = upos[is_word] + self._upos_by_is_mark[(kinds >= MARK).astype(int)]
            if candidates is not None:
                upos += RULED_OUT * (~candidates[places] & (kinds < MARK)[:, None])
            tags = np.where(parse.upos[places] == FREE, upos.argmax(axis=1), parse.upos[places])
            parse.upos[places] = tags
            xpos = xpos[is_word] + self._xpos_by_upos[tags]
            parse.xpos[places] = fine_tags = xpos.argmax(axis=1)
            parse.tag_probability[places] = (
                _probability(upos, tags) if self._has_upos else _probability(xpos, fine_tags)
            )
            parse.feats[places] = (feats[is_word] + self._feats_by_upos[tags]).argmax(axis=1)
            if not self._has_trees:
                parse.heads[places], parse.deprel[places], parse.head_probability[places] = places, 0, np.nan
                continue

            is_punct = self._is_punct[parse.upos[positions]]
            arcs = arcs + np.where(is_word, is_punct * RULED_OUT, PADDING).T[:, None]
            heads = best_trees(_obey(arcs, parse.heads[positions].T, positions.T), lengths)[columns, steps]
            parse.heads[places] = places + heads - steps
            parse.head_probability[places] = _probability(arcs[columns, steps], heads)

            (relations,) = self._relations(as_dependent[is_word], as_head[heads, columns], heads - steps)
            roles = np.where(heads == steps, 3, np.where(is_punct[is_word], 2, kinds == NUMBER))
            parse.deprel[places] = (relations + self._deprel_by_role[roles]).argmax(axis=1)


def _obey(arcs: NDArray[Any], given: NDArray[np.int64], positions: NDArray[np.int64]) -> NDArray[Any]:
    """Penalise the arcs that go against the given heads, `(batch, words)`."""
    if (given == FREE).all():
        return arcs
    wanted = given[..., None]
    is_root = np.eye(arcs.shape[1], dtype=bool)
    is_against = ((wanted >= 0) & (wanted != positions[:, None])) | ((wanted == ANY_BUT_ROOT) & is_root)
    return arcs + AGAINST_GIVEN * is_against


def _only(inventory: list[str], allowed: list[str]) -> NDArray[np.float32]:
    """A penalty on the labels that are not allowed."""
    chosen = set(allowed)
    return np.array([0 if label in chosen else RULED_OUT for label in inventory], np.float32)


def _probability(logits: NDArray[Any], choices: NDArray[np.int64]) -> NDArray[Any]:
    # The floor spares `exp` its slow path for results that underflow.
    weights = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -50, dtype=np.float32))
    return weights[np.arange(len(choices)), choices] / weights.sum(axis=1)
