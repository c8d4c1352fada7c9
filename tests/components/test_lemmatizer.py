import gc
import json
import pickle

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin

from ang_bocere.components import find_dictionary, find_lemma_model
from ang_bocere.components.glosses import refresh_glosses
from ang_bocere.convert import to_conllu
from ang_bocere.dictionary import Dictionary
from ang_bocere.errors import InputError
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.model.entries import evidence as evidence_code
from ang_bocere.model.entries.capitals import find_names
from ang_bocere.model.entries.lengths import Marking, read_lengths
from ang_bocere.model.labels import Labels
from ang_bocere.model.storage import unpack
from ang_bocere.search import headwords
from ang_bocere.ud.conllu import read_conllu
from ang_bocere.ud.sentence import Sentence
from support import INPUTS
from support.entries import dictionary, lemma_model, pipeline, word
from training.stages.lemmas import add_corrections, train_lemmatizer

NOMINATIVE = "Case=Nom|Gender=Masc|Number=Sing"


@pytest.fixture(scope="module")
def small():
    return pipeline()


@pytest.fixture(scope="module")
def folder(small, tmp_path_factory):
    small.to_disk(path := tmp_path_factory.mktemp("model"))
    return path


def lemmatise(*arguments):
    return lemma_model().lemmatise(*arguments)


def test_ge_is_part_of_the_headword():
    past = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
    assert lemmatise("gewat", "VERB", past)[:3] == ("gewītan", "dictionary", "depart")
    assert lemmatise("wat", "VERB", past)[:3] == ("wītan", "dictionary", "blame")


def test_an_unlisted_name_has_one_headword():
    forms = {"Byrhtnoð": "Nom", "Byrhtnoþes": "Gen", "berhtnoðe": "Dat"}
    found = {lemmatise(form, "PROPN", f"Case={case}|Gender=Masc|Number=Sing")[:2] for form, case in forms.items()}
    assert found == {("Beorhtnōð", "guess")}


def test_an_unlisted_compound_is_glossed_by_its_parts():
    lemma = lemmatise("guðcyninges", "NOUN", "Case=Gen|Gender=Masc|Number=Sing")
    assert (*lemma[:3], lemma.entry) == ("gūðcyning", "guess", "battle + king", "")


def test_a_macron_is_evidence_for_the_tag_and_the_entry(small):
    good = small("Þæt wæs gōd cyning.")[2]
    assert (good.lemma_, good.pos_, good._.entry, good._.gloss) == ("gōd", "ADJ", "god.adj", "good")
    assert lemmatise("god", "NOUN", "_").entry == "god.n"
    assert lemmatise("gōd", "NOUN", "_", read_lengths("gōd", Marking())).entry == "god.n2"


@pytest.mark.parametrize(
    ("text", "marking"),
    [
        ("stan bat ham lar god", None),
        ("stān bat ham lar wif", Marking(trusts_acutes=False, is_complete=False)),
        ("stān bāt hām lār god", Marking(trusts_acutes=False, is_complete=True)),
        ("stān bāt hām lār wīf hrīng hrīngas hrīnge sēcg cȳning cȳningas cȳninge", Marking(trusts_macrons=False)),
        ("stán bát hám lár gód", Marking(trusts_acutes=True, is_complete=True)),
        ("stán bát hám hríng sécg cýning gód", Marking(trusts_acutes=False, is_complete=False)),
    ],
)
def test_a_text_shows_how_far_its_marks_can_be_trusted(text, marking):
    assert lemma_model().marking(text.split()) == marking


def test_a_noun_keeps_its_gender_and_has_no_verbs_features(small):
    doc = Doc(small.vocab, ["Se", "guð", "wæs", "wif"], pos=["DET", "NOUN", "AUX", "NOUN"])
    _, battle, _, woman = small(doc)
    assert (battle.morph.get("Gender"), woman.morph.get("Gender")) == (["Fem"], ["Neut"])
    (verb,) = small(Doc(small.vocab, ["gewiton"], pos=["NOUN"]))
    assert not {"Mood", "Tense", "Person"} & set(verb.morph.to_dict())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Stan geseah Wulf and Dryhten . Blorf com , Wulf eac", {"Wulf"}),
        ("he com to him And geseah Wulf and stan And eode", set()),
        ("Be Wulfe Se Cyning", set()),
    ],
)
def test_capitals_mark_names_in_a_text_that_uses_them_sparingly(text, names):
    seen = {"and": [("and.conj", "CCONJ", "_", 100)], "wulf": [("wulf.n", "NOUN", "_", 20)]}
    assert find_names(text.split(), SPELLING, seen, "dryhten".__eq__) == names


def test_a_name_is_favoured_as_a_proper_noun_and_an_entity_but_god_is_no_entity():
    treebank = [
        Sentence([word("to", "tō", "ADP"), word("God", "god.n", "PROPN"), word("Cyning", "cyning", "NOUN")])
    ] * 5
    labels = Labels(upos=["NOUN", "PROPN"], xpos=["_"], feats=["_"], deprel=["root"], xpos_of={}, feats_of={})
    forms = ["Blorf", "cwæð", "to", "Blorf", "and", "to", "Cyning", "be", "God"]
    witness = evidence_code.Witness(train_lemmatizer(treebank, dictionary(), SPELLING), labels)
    evidence = evidence_code.Testimony(witness, [forms])
    places = np.array([0, 3, 6, 8])
    assert (evidence.upos(places, np.zeros((4, 2), np.float32)).argmax(axis=1) == [1, 1, 0, 1]).all()
    assert (evidence.entities(places, np.array([1, 0, 0, 1])) > 0).tolist() == [True, False, False, False]


def test_alternatives(small, blank):
    doc = small("Se god wæs cyning.")
    assert {doc[1].lemma_, *(other.lemma for other in doc[1]._.alternatives)} >= {"God", "gōd"}
    assert 0 < sum(other.probability for other in doc[1]._.alternatives) < 1
    assert doc[3]._.alternatives == []
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(blank.vocab)
    assert stored[1]._.alternatives == doc[1]._.alternatives


def test_jsonl_has_the_alternatives(bocere, folder, tmp_path):
    (tmp_path / "god.txt").write_text("Se god wæs cyning.", encoding="utf-8")
    _, out, _ = bocere("parse", tmp_path / "god.txt", "--model", folder, "--format", "jsonl")
    assert '"alternatives": [{"lemma": "g' in json.dumps(json.loads(out))


def test_saving_and_pickling(small, folder):
    text = "Þæt wæs gōd gūðcyning."
    from_bytes = type(small).from_config(small.config).from_bytes(small.to_bytes())
    for copy in (spacy.load(folder), pickle.loads(pickle.dumps(small)), from_bytes):
        assert to_conllu(copy(text)) == to_conllu(small(text))
        assert find_dictionary(copy)["secg.n2"].gloss == "sword"


@pytest.mark.parametrize(
    ("typed", "headword"), [("syllan", "sellan"), ("wesan", "bēon"), ("drihten", "dryhten"), ("faeder", "fæder")]
)
def test_search_finds_a_headword_by_the_stored_dictionary(folder, typed, headword):
    stored = Dictionary(**unpack((folder / "lemmatizer" / "dictionary.json.gz").read_bytes()))
    assert headwords.find_headwords(stored, typed) == [headword]


@pytest.mark.parametrize("has_dictionary", [True, False])
def test_one_correction_holds_only_for_its_tags(has_dictionary):
    singular = "Case=Dat|Number=Sing"
    treebank = [Sentence([word("him", "hē", "PRON", singular)])] * 100
    model = lemma_model() if has_dictionary else train_lemmatizer(treebank, [], SPELLING)
    corrections = read_conllu(INPUTS / "92_one_correction.conllu")
    corrected = add_corrections(model, corrections)
    corrected = type(model).from_files(corrected.to_files())
    assert corrected.lemmatise("him", "PRON", corrections[0].words[10].feats).lemma == "hīe"
    assert corrected.lemmatise("him", "PRON", singular).lemma == "hē"


def test_a_corrected_lemma_stands_as_it_was_written():
    corrected = add_corrections(lemma_model(), [Sentence([word("drihten", "drihten", "NOUN", NOMINATIVE)])])
    lemma = corrected.lemmatise("drihten", "NOUN", NOMINATIVE)
    assert (lemma.lemma, lemma.entry, lemma.gloss) == ("drihten", "dryhten.n", "lord")


def test_a_corrected_lemma_loses_its_old_gloss(small, nlp):
    for pipe in (small, nlp):
        (sentence,) = read_conllu(INPUTS / "93_stale_gloss.conllu")
        sentence.words[5].set("Gloss", "my own word for it")
        refresh_glosses(pipe, [sentence])
        assert (
            sentence.words[2].get("Gloss") == find_lemma_model(pipe).describe("secg", "NOUN", "secg", NOMINATIVE).gloss
        )
        assert sentence.words[2].get("Gloss") != "ocean"
        assert sentence.words[5].get("Gloss") == "my own word for it"


@pytest.mark.parametrize("command", [["parse"], ["search", "--lemma", "secg", "--format", "csv"], ["glossary"]])
def test_no_command_shows_a_stale_gloss(bocere, command):
    status, out, _ = bocere(command[0], INPUTS / "93_stale_gloss.conllu", *command[1:])
    assert (status, "secg" in out, "ocean" in out) == (0, True, False)


def test_a_pronoun_of_doubtful_number_has_a_doubtful_lemma_and_offers_the_other(nlp):
    him = nlp("And he cwæð to him.")[4]
    assert {him.lemma_, him._.alternatives[0].lemma} == {"hē", "hīe"}
    assert him._.lemma_confidence < 0.95
    doc = nlp.make_doc("And he cwæð to him.")
    doc[4].set_morph("Case=Dat|Number=Plur|Person=3|PronType=Prs")
    assert (nlp(doc)[4].lemma_, doc[4]._.lemma_confidence > 0.95) == ("hīe", True)


def test_the_garbage_collector_is_left_as_it_was_even_after_an_error(nlp):
    with pytest.raises(InputError):
        nlp(Doc(nlp.vocab, ["and"] * 1001, sent_starts=[True] + [False] * 1000))
    assert gc.isenabled()
    gc.disable()
    try:
        nlp("Se cyning com.")
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_a_doc_that_was_retokenised_to_the_same_length_is_analysed_again(nlp):
    doc = nlp("Se gōda cyning comham.", disable=["tagger", "morphologizer", "parser", "ner", "lemmatizer"])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[2], ["com", "ham"], [(doc[2], 0), (doc[2], 0)])
    assert nlp.get_pipe("lemmatizer")(doc)[2].lemma_ == "cuman"


def test_an_editors_capital_on_an_epithet_of_god_makes_no_name(nlp):
    doc = nlp("Þa heredon hie heofonrices Weard and Meotodes miht, and Wulf mid him.")
    assert [name.text for name in doc.ents] == ["Wulf"]
    assert (doc[4].lemma_, doc[6].lemma_) == ("weard", "metod")
