"""The decoder under random scores, which break every rule that they can."""

import numpy as np
import pytest

from ang_bocere.model.constraints import RULED_OUT
from ang_bocere.model.decoder import Decoder
from ang_bocere.model.embedding import MARK, WORD, Words
from ang_bocere.model.labels import Labels
from ang_bocere.model.mending import Draft, mend
from ang_bocere.model.parse import Parse
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, UPOS
from ang_bocere.ud.sentence import Word
from ang_bocere.ud.trees import find_cycle
from ang_bocere.ud.universal import UD_RELATIONS, UD_TAGS
from ang_bocere.ud.validity import Tree, find_violations

TAGS = sorted(UD_TAGS)
BUNDLES = ["_", "ExtPos=ADP", "Polarity=Neg"]
RELATIONS = ["root", *sorted(UD_RELATIONS - {"root"})]
FEATS_OF = {tag: BUNDLES[:1] if tag == "PUNCT" else BUNDLES for tag in TAGS}
LABELS = Labels(TAGS, ["_"], BUNDLES, RELATIONS, {tag: ["_"] for tag in TAGS}, FEATS_OF, valid_trees=True)
LENGTH, SENTENCES = 9, 200


def decode(parse):
    random = np.random.default_rng(0)

    def noise(*shape):
        return 3 * random.standard_normal(shape, np.float32)

    def network(words, lengths):
        steps, rows, _ = words.shape
        tags = [noise(steps, rows, len(inventory)) for inventory in (TAGS, ["_"], BUNDLES)]
        return [*tags, noise(rows, steps, steps), words, words]

    kinds = random.choice([WORD, WORD, WORD, MARK], LENGTH * SENTENCES)
    kinds[::LENGTH] = kinds[1::LENGTH] = kinds[2::LENGTH] = WORD
    words = Words(noise(1, 1), np.zeros(len(kinds), int), kinds)
    starts = np.arange(0, len(kinds), LENGTH)
    Decoder(LABELS, network, lambda dependents, *_: [noise(len(dependents), len(RELATIONS))])(words, starts, parse, [])
    for start in starts:
        yield Tree.of(
            [
                Word(
                    "a",
                    upos=TAGS[parse[UPOS][at]],
                    feats=BUNDLES[parse[FEATS][at]],
                    head=0 if parse[HEAD][at] == at else parse[HEAD][at] - start + 1,
                    deprel=RELATIONS[parse[DEPREL][at]],
                )
                for at in range(start, start + LENGTH)
            ]
        )


@pytest.fixture
def parse():
    return Parse.blank(LENGTH * SENTENCES, LABELS)


def test_every_tree_is_valid(parse):
    for tree in decode(parse):
        assert tree.heads[1:].count(0) == tree.relations.count("root") == 1
        assert not find_cycle(tree.heads)
        assert not list(find_violations(tree))


def test_what_is_given_is_obeyed_even_against_the_rules(parse):
    for word in (0, 1):
        parse[HEAD][word::LENGTH] = np.arange(2, LENGTH * SENTENCES, LENGTH)
        parse[DEPREL][word::LENGTH] = RELATIONS.index("nsubj")
    for tree in decode(parse):
        assert (tree.heads[1:3], tree.relations[1:3]) == ([3, 3], ["nsubj", "nsubj"])
        assert [violation[:] for violation in find_violations(tree)] == [("repeated", 2, 1)]


def test_a_given_relation_decides_the_tag(parse):
    parse[DEPREL][::LENGTH] = RELATIONS.index("aux")
    assert {tree.tags[1] for tree in decode(parse)} == {"AUX"}


def test_a_word_leaves_a_chain_of_function_words_in_one_move():
    length, moves, relations = 30, [], ["root", "cc", "obj"]
    tree = Tree(["_", *["CCONJ"] * (length - 1), "VERB"], ["_"] * (length + 1), [0, *range(2, length + 1), 0], [])
    tree.relations.extend(["_", *["cc"] * (length - 1), "root"])
    scores = np.array([RULED_OUT, 0, RULED_OUT], np.float32)
    table = np.array([*[scores] * (length - 1), [0, RULED_OUT, RULED_OUT]], np.float32)
    free = np.zeros(length, bool)
    draft = Draft(tree, np.zeros((length, length)), table, lambda *arc: moves.append(arc) or scores, free, free)
    heads, _ = mend(draft, relations)
    assert heads == [length - 1] * length
    assert len(moves) == length - 2
