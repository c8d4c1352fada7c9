import pytest

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.lemmas import score_lemmas
from ang_bocere.ud.sentence import Sentence, Word


@pytest.mark.parametrize(
    ("theirs", "ours", "score"),
    [
        ("þegn", "ðegn", 100),
        ("ċyning", "cyning", 100),
        ("(ge)seon", "gesēon", 100),
        ("ge-séon", "sēon", 100),
        ("hyran", "hīeran", 100),
        ("man", "mann", 100),
        ("secg#2", "secg", 100),
        ("oð þæt", "oððæt", 100),
        ("bēon/wesan ‘to be’", "wesan", 100),
        ("bēon", "wesan", 0),
        ("hē", "hīe", 0),
        ("12", "13", 0),
    ],
)
def test_any_spelling(theirs, ours, score):
    alignment = Alignment([Sentence([Word("x", theirs)])], [Sentence([Word("x", ours)])])
    assert score_lemmas([alignment], SPELLING) == {"words": 1, "exact": 0, "any_spelling": score}
