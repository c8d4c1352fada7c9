import pytest

from ang_bocere.ud.check import check_sentence
from ang_bocere.ud.marks import CHECKED, is_checked, without_marks
from ang_bocere.ud.sentence import Sentence, Word


@pytest.mark.parametrize(
    "comment", ["# checked = Yes", "#Checked=YES", "# checked: true", "# checked", '# checked = "y" (by AB)']
)
def test_a_mark_counts_however_it_is_typed(comment):
    assert is_checked(Sentence([], [comment]))
    assert without_marks([comment, "# checked_by = AB"], CHECKED) == ["# checked_by = AB"]


@pytest.mark.parametrize("comment", ["# checked = No", "# checked = not yet", "# checked against the manuscript"])
def test_other_comments_do_not(comment):
    assert not is_checked(Sentence([], [comment]))


def test_an_unclear_mark_is_a_fault():
    ((_, problem, _),) = check_sentence(Sentence([Word("he")], ["# checked = yse"]))
    assert "neither yes nor no" in problem
