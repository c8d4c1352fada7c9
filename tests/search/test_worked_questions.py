"""The commands of docs/search.md, on clauses whose answers are known."""

import csv
import shlex
import sys

import pytest

from ang_bocere.ud.conllu import format_conllu
from support import blocks, run, sentence_of

FINITE = "VerbForm=Fin"
# A model-labelled analysis of made-up sentences.
SENTENCES = [
    # Direct speech is no subordinate clause.
    sentence_of(
        "Þa ðā ADV 2 advmod",
        f"cwæð cweðan VERB 0 root {FINITE}",
        "he hē PRON 2 nsubj",
        "Ic ic PRON 5 nsubj",
        f"hæbbe habban VERB 2 ccomp {FINITE}",
        "hlaf hlāf NOUN 5 obj",
    ),
    # A subordinate clause, one that is conjoined to it, and an auxiliary in second place.
    sentence_of(
        "Þa ðā SCONJ 4 mark",
        "he hē PRON 4 nsubj",
        "hlaf hlāf NOUN 4 obj",
        f"bræc brecan VERB 11 advcl {FINITE}",
        "and and CCONJ 6 cc",
        f"dranc drincan VERB 4 conj {FINITE}",
        "win wīn NOUN 6 obj",
        "ða ðā ADV 11 advmod",
        f"wæs bēon AUX 11 cop {FINITE}",
        "he hē PRON 11 nsubj",
        "bliðe blīðe ADJ 0 root",
    ),
    sentence_of(
        "Þa ðā ADV 3 advmod",
        "sona sōna ADV 3 advmod",
        f"com cuman VERB 0 root {FINITE}",
        "mid mid ADP 5 case",
        "werode werod NOUN 3 obl Case=Dat",
    ),
    # This þa does not open its clause, and this mid follows its pronoun.
    sentence_of(
        "He hē PRON 3 nsubj",
        "þa ðā ADV 3 advmod",
        f"eode gān VERB 0 root {FINITE}",
        "him hē PRON 3 obl Case=Dat",
        "mid mid ADP 4 case",
    ),
]
COMMANDS = [block for block in blocks("docs/search.md", "sh") if "--count" in block]
ANSWERS = [{"O << V": 1}, {"V << O": 1}, {"yes": 2, "no": 1}, {"Dat": 1}]


@pytest.fixture
def text(tmp_path):
    for name in ("a.conllu", "b.conllu"):
        (tmp_path / name).write_text(format_conllu(SENTENCES), encoding="utf-8")
    return tmp_path / "a.conllu"


@pytest.mark.parametrize(("command", "answer"), list(zip(COMMANDS, ANSWERS, strict=True)), ids=range(len(ANSWERS)))
def test_a_worked_question(bocere, text, command, answer):
    arguments = [text if argument == "FILE" else argument for argument in shlex.split(command)[1:]]
    header, *rows = csv.reader(bocere(*arguments, "--format", "csv")[1].splitlines())
    count = header.index("count")
    assert {row[count - 1]: int(row[count]) for row in rows} == answer


def test_the_python_example(text):
    assert "a-2 hlaf" in run(sys.executable, "-c", *blocks("docs/search.md", "python"), cwd=text.parent).stdout
