"""What other editions' conventions cost, over the whole validation split."""

import pytest

from model_card.editions import SPELLINGS
from model_card.measure import measure_editions


@pytest.fixture(scope="module")
def scores(nlp, validation):
    return measure_editions(nlp, validation)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spelling_costs_next_to_nothing(scores, spelling):
    assert scores["As in the treebank"]["las"] - scores[spelling]["las"] <= 0.3


@pytest.mark.parametrize("style", ["No capitals", "Manuscript pointing, no capitals", "No punctuation, no capitals"])
def test_bare_text_costs_little(scores, style):
    assert scores["As in the treebank"]["las_given"] - scores[style]["las_given"] <= 3
