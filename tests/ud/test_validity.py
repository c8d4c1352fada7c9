import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.sentence import Sentence, Word
from ang_bocere.ud.validity import PUNCTUATION, Tree, find_violations, hang_punctuation
from support import run
from support.trees import heads_of_a_tree

TAGS = ["NOUN", "PROPN", "VERB", "AUX", "DET", "PRON", "ADV", "ADP", "CCONJ", "NUM"]
RELATIONS = "nsubj csubj nsubj:outer obj obl nmod det case mark cc aux cop conj flat fixed advmod nummod expl".split()


@st.composite
def sentences(draw):
    heads = draw(heads_of_a_tree())
    words = []
    for number, head in enumerate(heads, start=1):
        if head and number not in heads and draw(st.booleans()):
            words.append(Word(",", ",", "PUNCT", head=head, deprel="punct"))
        else:
            tag, relation = draw(st.sampled_from(TAGS)), draw(st.sampled_from(RELATIONS))
            feats = draw(st.sampled_from(["_", "_", "Polarity=Neg", "Poss=Yes", "ExtPos=ADV"]))
            words.append(Word("a", "a", tag, feats=feats, head=head, deprel=relation if head else "root"))
    return Sentence(words)


def test_the_rules_are_those_of_the_ud_validator(tmp_path):
    drawn = []

    @settings(max_examples=600)
    @given(sentences())
    def draw(sentence):
        sentence.comments = [f"# sent_id = s{len(drawn)}", f"# text = {sentence.text}"]
        drawn.append(sentence)

    draw()
    (tmp_path / "a.conllu").write_text(format_conllu(drawn), encoding="utf-8")
    report = run("udvalidate", "--lang", "ang", "--level", "3", "--max-err", "0", tmp_path / "a.conllu", check=False)
    refused = set(re.findall(r"Sent (s\d+)[^\n]*L3 SYNTAX", report.stdout + report.stderr))
    assert 50 < len(refused) < 550
    assert {s.get("sent_id") for s in drawn if any(find_violations(Tree.of(s.words)))} == refused


@given(sentences())
def test_punctuation_can_always_be_hung_clear(sentence):
    hang_punctuation(sentence.words)
    assert PUNCTUATION not in {violation.rule for violation in find_violations(Tree.of(sentence.words))}


@pytest.mark.parametrize("old_heads", [(1, 1), (5, 4)])
def test_a_mark_hangs_from_the_phrase_that_it_sets_off(old_heads):
    comma, stop = old_heads
    rows = [("He", 2), ("com", 0), (",", comma), ("and", 5), ("sæt", 2), (".", stop)]
    words = [Word(form, head=head, deprel="dep" if form.isalpha() else "punct") for form, head in rows]
    hang_punctuation(words)
    assert (words[2].head, words[5].head) == (5, 2)
