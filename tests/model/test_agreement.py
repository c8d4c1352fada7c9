import numpy as np
import pytest

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.model.agreement import CLASH_COST, Agreement
from ang_bocere.model.labels import Labels
from ang_bocere.model.parse import Parse
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD
from support import sentence_of
from training.data.clashes import find_clashes
from training.data.inventories import collect_labels

BUNDLES = ["_", "Case=Acc", "Case=Nom"]
NONE, ACC, NOM = range(3)


def clause(article="Nom", subject="Nom"):
    return sentence_of(
        f"se sē DET 2 det Case={article}",
        f"wulf wulf NOUN 3 nsubj Case={subject}",
        "seceð sēcan VERB 0 root",
        "ðone sē DET 5 det Case=Acc",
        "hund hund NOUN 3 obj Case=Acc",
    )


CLASHES = find_clashes([clause()] * 40 + [clause("Acc")])


def test_clashes_are_what_the_treebank_seldom_has():
    assert CLASHES == [
        ("det", "Case=Acc", "Case=Nom"),
        ("det", "Case=Nom", "Case=Acc"),
        ("nsubj", "Case=Acc", ""),
        ("obj", "Case=Nom", ""),
    ]
    assert find_clashes([clause()] * 3) == []


def test_corrections_overrule_a_clash():
    known = collect_labels([clause()], SPELLING)
    known.clashes = CLASHES
    assert collect_labels([clause("Acc", "Acc")], SPELLING, known).clashes == [*CLASHES[:2], CLASHES[3]]


@pytest.mark.parametrize(
    ("article_lead", "noun_lead", "chosen"),
    [
        (0.1, 0.1, [NOM, NOM]),
        (-5, 1.5, [NOM, NOM]),
        (0.6, 0.6, [ACC, ACC]),
        (5, -5, [ACC, NOM]),
    ],
)
def test_a_phrase_takes_the_features_that_cost_least(article_lead, noun_lead, chosen):
    """A lead is that of the accusative, in clashes. The phrase is a subject."""
    labels = Labels(["X"], ["_"], BUNDLES, ["root", "det", "nsubj", "obj"], {}, {}, clashes=CLASHES)
    logits = CLASH_COST * np.array([[-9, article_lead, 0], [-9, noun_lead, 0], [9, 0, 0]], np.float32)
    parse = Parse.blank(3, labels)
    parse[HEAD][:], parse[DEPREL][:], parse[FEATS][:] = [1, 2, 2], [1, 2, 0], logits.argmax(axis=1)
    Agreement(labels)(parse, np.arange(3), lambda word: (np.arange(3), logits[word]))
    assert parse[FEATS].tolist() == [*chosen, NONE]
