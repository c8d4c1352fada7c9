import numpy as np
import pytest
from spacy.tokens import Doc, DocBin

from ang_bocere.convert import to_conllu, to_sentences

TEXT = "[f. 2r] Se cyning geaf þam biscope þa boc.\n\n[f. 9v] Þa eode se munuc to cyrican."
NAMES = ["gloss", "entry", "alternatives", "lemma_source", "lemma_confidence", "tag_confidence", "head_confidence"]


def values(tokens):
    return [(token.text, token._.place, *map(token._.get, NAMES)) for token in tokens]


def forms(doc):
    return " ".join(word.form for sentence in to_sentences(doc) for word in sentence.words)


def test_a_sentence_as_a_doc_keeps_its_values_and_its_marks(nlp):
    sentence = list(nlp(TEXT).sents)[1]
    part = sentence.as_doc(copy_user_data=True)
    assert values(part) == values(sentence)
    assert (part[4]._.gloss, part[4]._.place.page) == ("monk", "9v")
    assert forms(part) == "Þa eode se munuc to cyrican ."


def test_joined_docs_keep_their_values_in_any_order(nlp):
    parts = [nlp("He com ham."), *(sentence.as_doc(copy_user_data=True) for sentence in nlp(TEXT).sents)][::-1]
    joined = Doc.from_docs(parts)
    assert values(joined) == [value for part in parts for value in values(part)]
    assert forms(joined) == " ".join(map(forms, parts))


def test_merging_loses_no_word_and_leaves_no_false_gloss(nlp):
    doc = nlp(TEXT)
    before, last = forms(doc), values(doc[-4:])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
        retokenizer.merge(doc[4:6])
    assert (forms(doc), values(doc[-4:])) == (before, last)
    assert (doc[1].text, doc[1]._.place.page, doc[1]._.gloss) == ("Se cyning", "2r", None)


def test_splitting_keeps_the_other_tokens_values(nlp):
    doc = nlp(TEXT)
    last = values(doc[3:])
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[2], ["cyn", "ing"], heads=[(doc[2], 1), doc[3]])
    assert values(doc[4:]) == last
    assert doc[3]._.place.page == "2r"
    assert forms(doc).startswith("Se cyn ing geaf")


def test_a_changed_lemma_has_no_gloss(nlp):
    doc = nlp(TEXT)
    doc[2].lemma_ = "cwēn"
    assert doc[2]._.gloss is None
    assert "Gloss=king" not in to_conllu(doc)


@pytest.mark.parametrize("as_docbin", [True, False])
def test_saved_docs_keep_their_values(nlp, blank, as_docbin):
    doc = nlp(TEXT)
    if as_docbin:
        (copy,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(blank.vocab)
    else:
        copy = Doc(blank.vocab).from_bytes(doc.to_bytes())
    assert (values(copy), to_conllu(copy)) == (values(doc), to_conllu(doc))


def test_docs_that_release_1_1_saved_open_whole(blank):
    doc = blank("[f. 2r] cyning")
    doc[1].lemma_ = "cyning"
    doc.user_data["bocere"] = {
        "offsets": np.array([0, 8], np.int32),
        "confidence": np.array([[1, 1], [0.75, 0.5]], np.float32),
        "lemma_types": np.array([0, 1], np.int32),
        "lemmas": [("form", "", 1.0), ("treebank", "king", 0.25)],
    }
    (copy,) = DocBin(docs=[doc], store_user_data=True).get_docs(blank.vocab)
    assert values(copy[1:]) == [("cyning", (1, "2r", ""), "king", "", [], "treebank", 0.25, 0.75, 0.5)]
