import pickle
import shutil
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy import displacy
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc, DocBin
from spacy.training import Example

import ang_bocere
from ang_bocere.components import FORMAT_VERSION
from ang_bocere.convert import to_conllu
from ang_bocere.errors import InputError
from ang_bocere.scoring.evaluation import documents, running_text
from ang_bocere.ud.check import check
from support import BASE, assert_valid_ud, doc_analysis, run

TEXTS = [BASE, "", "  He com\n\nham. ", "7. Her com se cyning 7 his broþor.", "\n", "[f. 2r]"]


def details(doc):
    return [(t._.tag_confidence, t._.head_confidence, t._.lemma_confidence, t._.lemma_source, t._.gloss) for t in doc]


def test_a_plain_sentence(nlp):
    doc = nlp("Se cyning geaf þam biscope þa boc.")
    assert [token.lemma_ for token in doc] == ["sē", "cyning", "giefan", "sē", "bisceop", "sē", "bōc", "."]
    assert [token.dep_ for token in doc] == ["det", "nsubj", "ROOT", "det", "iobj", "det", "obj", "punct"]
    assert (doc[1].pos_, doc[1].tag_, str(doc[1].morph)) == ("NOUN", "common-noun", "Case=Nom|Gender=Masc|Number=Sing")
    assert (doc[1]._.lemma_source, doc[1]._.gloss) == ("treebank", "king")


def test_names(nlp):
    doc = nlp("Þa for Ælfred cyning to Rome, and he gefeaht wið þa Deniscan.")
    assert [(name.text, name.label_) for name in doc.ents] == [
        ("Ælfred", "PERSON"),
        ("Rome", "LOC"),
        ("Deniscan", "NORP"),
    ]
    assert not nlp(doc.text, disable=["ner"]).ents


def test_lemmas_name_their_source(nlp):
    doc = nlp("Se smið worhte twegen anfiltas and þrie blorfas.")
    assert (doc[4]._.lemma_source, doc[7]._.lemma_source) == ("dictionary", "guess")
    assert doc[7]._.lemma_confidence < doc[0]._.lemma_confidence


def test_pipe_gives_what_single_calls_give(nlp):
    assert [doc_analysis(doc) for doc in nlp.pipe(TEXTS)] == [doc_analysis(nlp(text)) for text in TEXTS]


def test_an_analysis_does_not_depend_on_the_batch(nlp, validation):
    texts = [*map(running_text, documents(validation)), *(sentence.text for sentence in validation)]
    fresh = spacy.load("ang_bocere")
    for together, text in zip(nlp.pipe(texts), texts, strict=True):
        alone = fresh(text)
        assert doc_analysis(together) == doc_analysis(alone)
        assert [t._.head_confidence for t in together] == pytest.approx([t._.head_confidence for t in alone], abs=2e-4)


def test_several_processes(nlp):
    for doc, expected in zip(nlp.pipe(TEXTS, n_process=2, batch_size=2), nlp.pipe(TEXTS, batch_size=2), strict=True):
        assert (doc_analysis(doc), details(doc), to_conllu(doc)) == (
            doc_analysis(expected),
            details(expected),
            to_conllu(expected),
        )


def test_saving_and_pickling(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    from_bytes = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)), from_bytes):
        assert to_conllu(copy(BASE)) == to_conllu(nlp(BASE))


def test_docs_survive_a_docbin(nlp, blank):
    stored = DocBin(docs=[nlp(BASE)], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(blank.vocab)
    assert to_conllu(doc) == to_conllu(nlp(BASE))


@pytest.mark.parametrize(
    ("name", "gone"), [("tagger", "TAG"), ("morphologizer", "POS"), ("parser", "DEP"), ("lemmatizer", "LEMMA")]
)
def test_disabling_removes_one_layer(nlp, name, gone):
    doc = nlp(BASE, disable=[name])
    assert {layer for layer in ("TAG", "POS", "DEP", "LEMMA", "SENT_START") if not doc.has_annotation(layer)} == {gone}


def test_a_component_works_alone(nlp):
    alone = spacy.load("ang_bocere", enable=["lemmatizer"])
    assert [token.lemma_ for token in alone(BASE)] == [token.lemma_ for token in nlp(BASE)]


def test_given_tokens_and_sentence_starts_are_obeyed(nlp):
    words = ["Se", "cyning com", "ham", ".", "He", "sæt", "12", "."]
    starts = [True, False, True, False, False, False, True, False]
    doc = nlp(Doc(nlp.vocab, words=words, sent_starts=list(starts)))
    assert [(token.text, token.is_sent_start) for token in doc] == list(zip(words, starts, strict=True))
    assert [sum(token.dep_ == "ROOT" for token in sentence) for sentence in doc.sents] == [1, 1, 1]


def test_given_annotation_is_kept_and_built_on(nlp):
    doc = nlp.make_doc("He lufode gode")
    doc[2].pos_, doc[1].lemma_ = "ADJ", "mine"
    doc = nlp(doc)
    assert (doc[2].pos_, doc[2].tag_, doc[2].lemma_, doc[1].lemma_) == ("ADJ", "adjective", "gōd", "mine")


def test_white_space_changes_nothing(nlp):
    words = [
        [(t.lemma_, t.dep_, t.head.text) for t in nlp(text) if not t.is_space]
        for text in (BASE, " " + BASE.replace(" ", " \t\n"))
    ]
    assert words[0] == words[1]


def test_only_numbers_get_the_placeholder_relation(nlp, validation):
    docs = nlp.pipe(map(running_text, documents(validation)))
    placeholders = [token for doc in docs for token in doc if token.dep_ == "dep"]
    assert placeholders
    assert all(token.like_num for token in placeholders)


def test_spacy_tools(nlp):
    doc = nlp(BASE)
    matcher = DependencyMatcher(nlp.vocab)
    subject = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "subject", "RIGHT_ATTRS": {"DEP": "nsubj"}}
    matcher.add("sees", [[{"RIGHT_ID": "verb", "RIGHT_ATTRS": {"LEMMA": "gesēon"}}, subject]])
    assert [[doc[i].text for i in nodes] for _, nodes in matcher(doc)] == [["geseah", "cyning"]]
    assert "nsubj" in displacy.render(doc, jupyter=False)
    assert "nsubj" in nlp.pipe_labels["parser"]
    scores = nlp.evaluate([Example(nlp.make_doc(BASE), doc)])
    assert scores["dep_las"] == scores["lemma_acc"] == scores["pos_acc"] == 1


def test_long_texts(nlp):
    assert len(nlp.make_doc("þa " * 400_000)) == 400_000
    assert max(map(len, nlp("cyning " * 3000).sents)) <= 200
    for word in ("þ" * 100_000, "Gewāt" * 20_000):
        assert [token.text for token in nlp(f"Se {word} com")] == ["Se", word, "com"]
    assert [token.text for token in nlp("þ" * 100_000)] == ["þ" * 100_000]
    with pytest.raises(InputError, match="limit of 1000"):
        nlp(Doc(nlp.vocab, words=["þa"] * 1001, sent_starts=[True] + [False] * 1000))


PIECES = [
    "þa",
    "Se",
    "cyning",
    "com",
    "7",
    "12",
    "[f. 1r]",
    "¹",
    ".xii.",
    "&amp;",
    "+t",
    "\u0304",
    *' \n\r\t.,;"[]()-_#=|',
]


def test_any_text_gives_valid_conllu(nlp, tmp_path):
    outputs = []

    @settings(max_examples=400)
    @given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
    def analyse(text):
        doc = nlp(text)
        assert doc.text == text
        outputs.append(to_conllu(doc, f"text{len(outputs)}"))
        assert not check(outputs[-1], "text")[1]

    analyse()
    (tmp_path / "all.conllu").write_text("".join(outputs), encoding="utf-8")
    assert_valid_ud(tmp_path / "all.conllu")


def test_a_newer_model_folder_is_refused(tmp_path):
    config = shutil.copytree(ang_bocere.WEIGHTS, tmp_path / "model") / "config.cfg"
    config.write_text(config.read_text().replace(f"format_version = {FORMAT_VERSION}", "format_version = 99"))
    with pytest.raises(InputError, match="upgrade ang_bocere"):
        spacy.load(config.parent)


def test_telemetry_is_off_before_onnx_runtime_loads():
    code = "import os, sys, ang_bocere; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    assert run("env", "-u", "ORT_DISABLE_TELEMETRY", sys.executable, "-c", code).stdout == "1 False\n"
