import pytest

from ang_bocere.components.glosses import refresh_glosses
from ang_bocere.convert import complete, to_sentences
from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.editing.cells import Edit, correct
from ang_bocere.editing.lemmas import find_entries, spread_lemma
from ang_bocere.ud.check import check_sentence
from ang_bocere.ud.conllu import format_sentence
from ang_bocere.ud.layers import NAMES, gives
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.review import doubted_cells
from ang_bocere.ud.sentence import parse_pairs
from support import sentence_of

CHECK, UNCHECK = Edit(0, "checked", "yes"), Edit(0, "checked", "no")
DICTIONARY = Dictionary.from_entries(
    [Entry("secg.n", "secg", "n", "man", ("Masc",), prominence=5), Entry("secg.n2", "secg", "n", "sword", ("Fem",))]
)


@pytest.fixture
def sentence():
    sentence = sentence_of(
        "Se sē DET 2 det Case=Nom",
        "secg gārsecg NOUN 3 nsubj Case=Nom",
        "com cuman VERB 0 root VerbForm=Fin",
        "ham hām ADV 3 advmod",
    )
    for word in sentence.words:
        word.misc = "LemmaConf=0.50|TagConf=0.50|HeadConf=0.50"
    return sentence


def accepted(nlp, sentence, *edits):
    before = format_sentence(sentence)
    edited, refusals = correct(nlp, sentence, edits, DICTIONARY)
    assert refusals == {} and not list(check_sentence(edited)) and format_sentence(sentence) == before
    return edited


def test_an_edit_takes_away_one_doubt_and_checks_nothing(nlp, sentence):
    edited = accepted(nlp, sentence, Edit(4, "lemma", " ha\u0304mes "))
    assert edited.words[3].lemma == "hāmes" and not is_checked(edited)
    assert set(doubted_cells(sentence)) - set(doubted_cells(edited)) == {(4, "lemma", 0.5)}


def test_checked_can_be_taken_back_with_the_doubts(nlp, sentence):
    checked = accepted(nlp, sentence, CHECK)
    assert is_checked(checked) and accepted(nlp, checked, UNCHECK) == sentence


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        ("head", "1", "cycle"),
        ("head", "99", "past the last word"),
        ("head", "x", "not a number"),
        ("deprel", "nsbuj", "did you mean nsubj"),
        ("upos", "NAME", "unknown"),
        ("feats", "Case", "malformed"),
        ("feats", "Case=Nmo", "did you mean Nom"),
        ("feats", "Cse=Dat", "did you mean Case"),
        ("feats", "Case=Dat|Case=Gen", "twice"),
        ("feats", "PronType=Rle", "did you mean Rel"),
        ("lemma", "secg 'man'", "more than a headword"),
        ("entity", "B-DOG", "unknown"),
        ("form", "mann", "has no form"),
        *((column, " ", "empty") for column in ("lemma", "upos", "xpos", "head", "deprel")),
    ],
)
def test_a_bad_edit_is_refused_alone_and_bars_the_check(nlp, sentence, column, value, reason):
    bad, good = Edit(2, column, value), Edit(1, "deprel", "nmod")
    edited, refusals = correct(nlp, sentence, [bad, good, CHECK])
    assert list(refusals) == [bad, CHECK] and reason in refusals[bad]
    assert edited.words[1] == sentence.words[1] and edited.words[0].deprel == "nmod" and not is_checked(edited)


@pytest.mark.parametrize(
    ("typed", "feats"),
    [("Number=Sing Case = Nom, Acc", "Case=Acc,Nom|Number=Sing"), ("", "_"), ("Typo=Yes|", "Typo=Yes")],
)
def test_features_are_put_in_order(nlp, sentence, typed, feats):
    assert accepted(nlp, sentence, Edit(2, "feats", typed)).words[1].feats == feats


@pytest.mark.parametrize("edit", [Edit(4, "head", "0"), Edit(4, "deprel", "root")])
def test_the_root_moves_in_one_step(nlp, sentence, edit):
    words = accepted(nlp, sentence, edit).words
    assert [word.head for word in words] == [2, 3, 4, 0]
    assert words[3].deprel == "root" and words[2].deprel not in ("_", "root")


def test_a_refused_head_stands_once_another_has_made_room(nlp, sentence):
    words = accepted(nlp, sentence, Edit(2, "head", "1"), Edit(1, "head", "3")).words
    assert [word.head for word in words] == [3, 1, 0, 3]


def test_a_name_that_is_taken_away_stays_away(nlp, sentence):
    sentence.words[1].entity = "B-PERSON"
    edited = accepted(nlp, sentence, Edit(2, "entity", ""))
    assert edited.words[1].entity == "_" and all(gives(edited, NAMES))


def test_deps_follows_the_arc(nlp, sentence):
    sentence.words[0].deps = "2:det|4:dep"
    assert accepted(nlp, sentence, Edit(1, "head", "3"), Edit(1, "deprel", "obj")).words[0].deps == "3:obj|4:dep"


def test_a_new_class_gets_features_that_fit_it(nlp):
    (sentence,) = to_sentences(nlp("Se cyning com ham."))
    assert "Case" in sentence.words[1].feats
    word = accepted(nlp, sentence, Edit(2, "upos", "INTJ")).words[1]
    assert (word.xpos, word.feats) == ("interjection", "_")


@pytest.mark.parametrize("misc", ["Gloss=ocean|LemmaSource=treebank", "Entry=garsecg.n|Gloss=ocean"])
def test_a_changed_lemma_loses_the_models_gloss(nlp, sentence, misc):
    sentence.words[1].misc = f"Line=1|{misc}"
    cyning = accepted(nlp, sentence, Edit(2, "lemma", "cyning")).words[1]
    assert "king" in cyning.get("Gloss") and cyning.get("Entry") != "garsecg.n" and cyning.get("Line") == "1"


def test_the_gloss_that_the_model_added_to_a_given_lemma_goes_too(nlp):
    sentence = sentence_of("biscop bisceop NOUN 0 root")
    complete(nlp, [sentence])
    assert "bishop" in sentence.words[0].get("Gloss")
    assert "king" in accepted(nlp, sentence, Edit(1, "lemma", "cyning")).words[0].get("Gloss")


def test_the_users_own_gloss_stays(nlp, sentence):
    sentence.words[1].misc = "Gloss=warrior"
    assert accepted(nlp, sentence, Edit(2, "lemma", "cyning")).words[1].misc == "Gloss=warrior"


def test_a_homograph_is_chosen_by_its_entry(nlp, sentence):
    assert [entry.gloss for entry in find_entries(DICTIONARY, "secgum")] == ["man", "sword"]
    man = accepted(nlp, sentence, Edit(2, "lemma", "secg.n"))
    sword = accepted(nlp, man, Edit(2, "lemma", "secg.n2")).words[1]
    assert (sword.lemma, sword.get("Entry"), sword.get("Gloss")) == ("secg", "secg.n2", "sword")


def test_a_lemma_spreads_to_its_form_outside_checked_sentences(nlp, sentence):
    example = accepted(nlp, sentence, Edit(2, "lemma", "secg.n")).words[1]
    other = sentence_of("Seċġ gārsecg NOUN 0 root", "secga gārsecg NOUN 1 nmod")
    other.words[0].misc = "Gloss=ocean|LemmaSource=treebank|LemmaConf=0.50"
    checked = accepted(nlp, sentence, CHECK)
    changed, kept = spread_lemma(nlp, example, [other, checked])
    assert [(w.lemma, parse_pairs(w.misc)) for w in changed.words] == [
        ("secg", {"Entry": "secg.n", "Gloss": "man"}),
        ("gārsecg", {}),
    ]
    assert kept == checked


def test_a_faulty_sentence_can_be_mended_and_only_then_checked(nlp, sentence):
    sentence.words[3].head, sentence.words[3].deprel = 0, "root"
    (faulty,) = parse_leniently(format_sentence(sentence), "x.conllu")
    assert "second root" in correct(nlp, faulty, [CHECK])[1][CHECK]
    mended = accepted(nlp, faulty, Edit(4, "head", "3"), CHECK)
    assert is_checked(mended) and not mended.damage


def test_a_lemma_that_a_person_gave_is_replaced_only_on_request(nlp, sentence):
    earlier, later = (accepted(nlp, sentence, Edit(2, "lemma", entry)) for entry in ("secg.n2", "secg.n"))
    assert spread_lemma(nlp, later.words[1], [earlier]) == [earlier]
    (replaced,) = spread_lemma(nlp, later.words[1], [earlier], replace_given=True)
    assert replaced.words[1].get("Entry") == "secg.n"


def test_a_row_that_could_not_be_read_survives_an_edit_as_a_comment(nlp, sentence):
    row = "4\tham\thām\tADV\t_\t_\t3\tadvmod\t_\t_\tmine"
    (faulty,) = parse_leniently("\n".join([*format_sentence(sentence).split("\n")[:3], row]), "x.conllu")
    edited, refusals = correct(nlp, faulty, [Edit(1, "lemma", "ðes")])
    assert (refusals, edited.words[0].lemma, edited.damage) == ({}, "ðes", None)
    assert edited.get("unread_row") == row.replace("\t", " ")


@pytest.mark.parametrize("lemma", ["_", "cyning"])
def test_the_users_own_gloss_survives_filling_the_blanks(nlp, lemma):
    sentence = sentence_of("Se sē DET 2 det", f"cyning {lemma} NOUN 0 root")
    sentence.words[1].misc = "Gloss=lord"
    complete(nlp, [sentence])
    refresh_glosses(nlp, [sentence])
    assert (sentence.words[1].lemma, sentence.words[1].get("Gloss")) == ("cyning", "lord")
