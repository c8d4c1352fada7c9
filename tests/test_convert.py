import pytest

from ang_bocere.convert import complete, to_sentences
from ang_bocere.ud.layers import COLUMNS, clear
from ang_bocere.ud.sentence import Sentence, Word
from support import BASE


def test_conllu_gets_what_text_gets(nlp):
    (expected,) = to_sentences(nlp(BASE))
    sentence = clear(expected)
    complete(nlp, [sentence])
    for ours, theirs in zip(sentence.words, expected.words, strict=True):
        assert [getattr(ours, layer.name) for layer in COLUMNS] == [getattr(theirs, layer.name) for layer in COLUMNS]
        assert set(ours.misc.split("|")) == set(theirs.misc.split("|"))
    assert sentence.words[3].get("Gloss") == "king"


def test_only_the_cells_that_the_model_fills_get_a_confidence(nlp):
    sentence = Sentence([Word("se", upos="DET", misc="Gloss=mine|Own=1"), Word("cyning", "cyning", head=0)])
    complete(nlp, [sentence])
    first, second = ({pair.partition("=")[0] for pair in word.misc.split("|")} - {"Entry"} for word in sentence.words)
    assert first == {"Own", "Gloss", "LemmaConf", "HeadConf"}
    assert sentence.words[0].get("Gloss") == "mine"
    assert second == {"Gloss", "TagConf"}


def test_a_checked_sentence_is_left_as_it_is(nlp):
    sentence = Sentence([Word("cyning", upos="NOUN")], ["# checked = Yes"])
    complete(nlp, [sentence])
    assert sentence.words == [Word("cyning", upos="NOUN")]


def test_a_relation_without_a_head_is_no_root(nlp):
    sentence = Sentence([Word("he"), Word("com", deprel="acl")])
    complete(nlp, [sentence])
    assert [(word.head, word.deprel) for word in sentence.words] == [(0, "root"), (1, "acl")]


@pytest.mark.parametrize("text", ["He com    ham,\r\nand sæt.\n\nÞa\teode\u00a0he.\n", "Se  cyning (þe com) sæt."])
def test_spacing_and_offsets_lead_back_to_the_text(nlp, text):
    words = [word for sentence in to_sentences(nlp(text)) for word in sentence.words]
    assert "".join(word.form + word.spaces_after for word in words).rstrip(" ") == text
    assert [text[word.start : word.end] for word in words] == [word.form for word in words]


def test_a_line_break_beside_a_mark_is_kept(nlp):
    (sentence,) = to_sentences(nlp("He com [f. 2r]\nham."))
    assert [word.spaces_after for word in sentence.words[:3]] == [" ", "\n", ""]
