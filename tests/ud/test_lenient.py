import pytest
from hypothesis import given
from hypothesis import strategies as st

from ang_bocere.errors import InputError
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.lenient import FaultCount, parse_leniently
from ang_bocere.ud.trees import find_cycle
from support import INPUTS, sentence_of

BROKEN = (INPUTS / "32_broken.conllu").read_text(encoding="utf-8")
GOOD = "# text = he com\n" + format_conllu([sentence_of("he hē PRON 2 nsubj", "com cuman VERB 0 root")])
SLIPS = [
    ("", ""),
    ("\t2\tnsubj", "\t9\tnsubj"),
    ("\t2\tnsubj", "\tx\tnsubj"),
    ("\t0\troot", "\t1\troot"),
    ("\t0\troot", "\t0\tobj"),
    ("\tPRON\t", " PRON "),
    ("2\tcom", "3\tcom"),
    ("he com", "he\ncom"),
    ("# text", "a stray line\n\n# text"),
]


@given(st.lists(st.sampled_from(SLIPS), min_size=1, max_size=6))
def test_every_line_is_kept_and_every_slip_counted(slips):
    text = "".join(GOOD.replace(old, new, 1) for old, new in slips)
    sentences = parse_leniently(text, "file", first_line=7)
    assert format_conllu(sentences) == text
    assert [bool(sentence.damage) for sentence in sentences] == [bool(old) for old, _ in slips]
    assert not any(find_cycle([0, *(word.head or 0 for word in sentence.words)]) for sentence in sentences)


def test_the_count_names_the_first_fault():
    count = FaultCount()
    assert len(list(count.watch(parse_leniently(BROKEN, "file")))) == 8
    assert count.describe().startswith("3 of 8 sentences are faulty")
    assert "file:9: sentence cycle" in count.describe()


def test_another_schemes_root_is_no_fault():
    assert parse_leniently(GOOD.replace("root", "pred"), "file")[0].damage is None


def test_a_text_without_rows_is_refused():
    with pytest.raises(InputError, match="file:1: "):
        parse_leniently("Se cyning com.\n", "file")
