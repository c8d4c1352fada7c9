import pytest

from ang_bocere.ud.review import confidence, doubted_cells
from support import sentence_of


@pytest.fixture
def sentence():
    sentence = sentence_of("He hē PRON 2 nsubj", "com cuman VERB 0 root")
    sentence.words[0].misc = "LemmaConf=1.00|TagConf=0.50|HeadConf=0.80"
    return sentence


def test_a_cell_without_a_confidence_counts_as_sure(sentence):
    assert confidence(sentence) == pytest.approx((0.5 * 0.8 + 1) / 2)


def test_a_checked_sentence_has_no_doubts(sentence):
    assert doubted_cells(sentence) == [(1, "upos", 0.5)]
    sentence.set("checked", "yes")
    assert doubted_cells(sentence) == []
