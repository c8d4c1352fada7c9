import pytest

from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.entities import score_entities
from ang_bocere.ud.sentence import Sentence, Word


def named(text, *comments):
    """A sentence from words such as `Ælfred/B-PERSON`."""
    pairs = (word.partition("/") for word in text.split())
    return Sentence([Word(form, misc=f"NE={tag}" if tag else "_") for form, _, tag in pairs], list(comments))


GOLD = named("Paulus/B-PERSON Orosius/I-PERSON com to Rome/B-LOC")


@pytest.mark.parametrize(
    ("guess", "precision", "recall"),
    [
        ("Paulus/B-PERSON Orosius/I-PERSON com to Rome/B-LOC", 100, 100),
        ("Paulus/I-PERSON Orosius/I-PERSON com to Rome/I-LOC", 100, 100),
        ("Paulus/B-PERSON Orosius/B-PERSON com to Rome/B-LOC", 33.33, 50),
        ("Paulus/B-PERSON Orosius/I-PERSON com to Rome/B-NORP", 50, 50),
        ("PaulusOrosius/B-PERSON com to Rome", 100, 50),
    ],
)
def test_span_and_type_must_both_be_right(guess, precision, recall):
    scores = score_entities([Alignment([GOLD], [named(guess)])])["all"]
    assert (scores["names"], scores["precision"], scores["recall"]) == (2, precision, recall)


@pytest.mark.parametrize(("comments", "precision"), [([], 100), (["# entities = Yes"], 66.67)])
def test_a_sentence_without_names_counts_only_if_it_is_marked(comments, precision):
    alignment = Alignment([GOLD, named("he com", *comments)], [GOLD, named("he/B-PERSON com")])
    assert score_entities([alignment])["all"]["precision"] == precision


def test_a_treebank_without_names_has_no_table():
    assert score_entities([Alignment([named("Paulus com")], [named("Paulus/B-PERSON com")])]) == {}
