import re
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from ang_bocere.ud.conllu import format_conllu
from dataset_builder.dictionary.build import build_dictionary
from dataset_builder.treebank.conventions import RULES, apply_conventions, names
from dataset_builder.treebank.conventions.lemmas import TABLE, headword_rule
from dataset_builder.treebank.report import describe_conventions, unmoved_arcs
from support import run, sentence_of

SAID = "cwæð cweðan VERB 0 root"
# For each rule, a sentence's rows and the same rows after that rule alone. A row that stays is written once.
CASES = {
    "peoples_are_names": [
        ("Westseaxna West-Seaxe ADJ 3 amod Case=Gen", "Westseaxna West-Seaxe PROPN 3 nmod Case=Gen"),
        "Englisc Englisc ADJ 3 amod",
        "cyning cyning NOUN 0 root",
    ],
    "ordinals_are_adjectives": [
        ("seofoða seofoða NUM 0 root", "seofoða seofoða ADJ 0 root"),
        "eahta eahta NUM 1 conj",
    ],
    "first_word_heads": [
        SAID,
        ("to tō ADP 5 case", "to tō ADP 3 case"),
        ("Paule Paulus PROPN 5 flat", "Paule Paulus PROPN 1 obl"),
        "ðam sē DET 5 det",
        ("apostole apostol NOUN 1 obl", "apostole apostol NOUN 3 flat"),
    ],
    "titles_in_apposition": [
        "Paulus Paulus PROPN 0 root",
        "biscop bisceop NOUN 1 flat",
        "se sē DET 4 det",
        ("apostol apostol NOUN 1 flat", "apostol apostol NOUN 1 appos"),
    ],
    "third_person_possessives": [
        (
            "his his PRON 2 det:poss Case=Dat|Number=Plur",
            "his hē PRON 2 det:poss Case=Gen|Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs",
        ),
        "wordum word NOUN 0 root",
        "hire hēo PRON 2 iobj Case=Dat",
        ("heora hira PRON 2 obj Poss=Yes", "heora hīe PRON 2 obj Case=Gen|Number=Plur|Person=3|PronType=Prs"),
    ],
    "personal_pronouns": [
        ("him he PRON 0 root Number=Plur|Person=3", "him hīe PRON 0 root Number=Plur|Person=3"),
        "mine mīn PRON 1 conj Number=Plur|Person=1",
    ],
    "determiners": [
        ("ealle eall ADJ 2 amod", "ealle eall DET 2 det"),
        ("ða se DET 0 root", "ða se PRON 0 root"),
    ],
    "pronominal_adjectives": [
        ("ilcan ilca DET 2 det", "ilcan ilca ADJ 2 amod"),
        ("man man PRON 0 root", "man man NOUN 0 root"),
    ],
    "negations": [("ne ne ADV 2 nmod", "ne ne PART 2 advmod"), "an ān DET 0 root"],
    "class_by_relation": [("ðonne ðonne ADV 3 mark", "ðonne ðonne SCONJ 3 mark"), "ða ðā ADV 3 advmod", SAID],
    "relation_by_class": [("ðær ðǣr ADV 2 expl", "ðær ðǣr ADV 2 advmod"), "wæs bēon VERB 0 root"],
    "auxiliaries_by_relation": [
        ("wæs bēon VERB 3 cop", "wæs bēon AUX 3 cop"),
        "is bēon AUX 1 conj",
        "god gōd ADJ 0 root",
        ("mæg magan AUX 3 conj", "mæg magan VERB 3 conj"),
    ],
    "pronoun_types": [
        ("eall eall PRON 0 root", "eall eall PRON 0 root PronType=Tot"),
        "ðæt se PRON 1 conj PronType=Rel",
        ("unc wit PRON 1 conj Case=Dat", "unc wit PRON 1 conj Case=Dat|Number=Dual|Person=1|PronType=Prs"),
        ("ðe ðe PRON 1 conj Case=Nom", "ðe ðe PRON 1 conj PronType=Rel"),
        ("ure ūre PRON 1 det:poss", "ure ūre PRON 1 det:poss Person=1|Poss=Yes|PronType=Prs"),
    ],
    "polarity": [
        ("nolde willan VERB 0 root", "nolde willan VERB 0 root Polarity=Neg"),
        ("næfre nǣfre ADV 1 advmod", "næfre nǣfre ADV 1 advmod Polarity=Neg"),
        "niman niman VERB 1 xcomp",
    ],
    "features_by_class": [
        ("gað gān VERB 0 root Mood=Imp|Number=Plur|Person=2", "gað gān VERB 0 root Mood=Imp|Number=Plur|VerbForm=Fin"),
        ("hus hūs NOUN 1 obl Case=Acc|Tense=Past", "hus hūs NOUN 1 obl Case=Acc"),
        ("pater pater X 1 obj", "pater pater X 1 obj Foreign=Yes"),
        ("noster noster X 3 flat:foreign Case=Nom", "noster noster X 3 flat:foreign Foreign=Yes"),
    ],
    "function_words_are_leaves": [
        ("he hē PRON 3 nsubj", "he hē PRON 4 nsubj"),
        "ne ne PART 3 advmod Polarity=Neg",
        "wæs bēon AUX 4 cop",
        "blind blind ADJ 0 root",
    ],
    "gender_by_agreement": [
        ("gode gōd ADJ 2 amod Case=Nom", "gode gōd ADJ 2 amod Case=Nom|Gender=Masc"),
        "menn mann NOUN 0 root Gender=Masc",
    ],
    "external_classes": [("oð ōð ADP 3 mark", "oð ōð ADP 3 mark ExtPos=SCONJ"), "ðæt ðæt SCONJ 1 fixed", SAID],
    "one_subject": [
        ("Offa Offa PROPN 3 nsubj", "Offa Offa PROPN 3 dislocated"),
        "he hē PRON 3 nsubj PronType=Prs",
        SAID,
    ],
    "one_object": [
        "bæd biddan VERB 0 root",
        ("hine hē PRON 1 obj Case=Acc|Person=3", "hine hē PRON 1 iobj Case=Acc|Person=3"),
        "are ār NOUN 1 obj Case=Gen",
    ],
    "modifiers_of_nouns": [SAID, "menn mann NOUN 1 nsubj", ("Rome Rōm PROPN 2 obl", "Rome Rōm PROPN 2 nmod")],
    "hang_punctuation": [SAID, "he hē PRON 1 nsubj", (". . PUNCT 2 punct", ". . PUNCT 1 punct")],
    "one_headword_for_a_name": [
        ("Petres Petres PROPN 0 root", "Petres Petrus PROPN 0 root"),
        ("Cantwara Cantware NOUN 1 conj", "Cantwara Cantware PROPN 1 conj"),
        "wine wine NOUN 1 conj",
    ],
}
BY_NAME = {rule.name: rule for rule in (*RULES, names.one_headword_for_a_name)}


@pytest.mark.parametrize("name", sorted(BY_NAME.keys() - {"derive_xpos"}))
def test_each_rule(name):
    before, after = zip(*((row, row) if isinstance(row, str) else row for row in CASES[name]), strict=True)
    sentence = sentence_of(*before)
    changes = apply_conventions(sentence, [BY_NAME[name]])
    assert sentence == sentence_of(*after)
    assert changes == {name: sum(not isinstance(row, str) for row in CASES[name])}


def test_xpos_follows_from_the_class_and_the_lemma():
    sentence = sentence_of(
        "se sē DET 4 det", "ðridda ðridda ADJ 4 amod", "Denisca Denisc ADJ 4 amod", "here here NOUN 0 root"
    )
    apply_conventions(sentence)
    expected = ["demonstrative-article", "ordinal-numeral", "proper-adjective", "common-noun"]
    assert [word.xpos for word in sentence.words] == expected


@pytest.fixture(scope="module")
def dictionary():
    return build_dictionary()


@pytest.mark.parametrize(
    ("row", "lemma", "entry"),
    [
        ("min min PRON 0 root", "mīn", "min.pron"),
        ("nolde nyllan VERB 0 root", "willan", "willan.v"),
        ("gesohte sēcan VERB 0 root Tense=Past|VerbForm=Fin", "gesēcan", "gesecan.v"),
        ("gesoht sēcan VERB 0 root Tense=Past|VerbForm=Part", "sēcan", "secan.v"),
        ("moton magan VERB 0 root Mood=Ind|Number=Plur|Tense=Pres", "mōtan", "motan.v"),
        ("ðenunge ðenung NOUN 0 root", "ðegnung", "ðegnung.n"),
        ("xii _ NUM 0 root", "XII", None),
        ("Zaxobeles Zaxobel PROPN 0 root", "Zaxobel", None),
        ("Zaxobeles _ PROPN 0 root", "_", None),
    ],
)
def test_lemmas_are_headwords(dictionary, row, lemma, entry):
    sentence = sentence_of(row)
    apply_conventions(sentence, [headword_rule(dictionary)])
    assert [(word.lemma, word.get("Entry")) for word in sentence.words] == [(lemma, entry)]


def test_the_table_of_lemmas_names_real_entries(dictionary):
    meant = [target for table in TABLE.values() for row in table.values() for target in row.values()]
    assert [target for target in meant if "." in target and not dictionary.get(target)] == []


def test_an_entry_has_one_spelling(treebank, dictionary):
    words = [word for sentence in treebank.configs["gold"]["train"] for word in sentence.words if word.get("Entry")]
    assert len(words) > 36_000
    assert {word.lemma for word in words if word.lemma != dictionary[word.get("Entry")].headword} == set()


def test_a_corrected_entry_overrules_the_features_left_from_a_draft():
    sentence = sentence_of("þe ðe PRON 0 root Case=Dat|Number=Sing|Person=2|PronType=Prs")
    sentence.words[0].set("Entry", "ðe.pron")
    apply_conventions(sentence)
    assert (sentence.words[0].lemma, sentence.words[0].feats) == ("ðe", "PronType=Rel")


def test_a_contraction_has_its_own_entry(treebank):
    sentence = sentence_of("ne ne PART 2 advmod", "anum ān DET 3 det PronType=Ind", "men mann NOUN 0 root")
    sentence.words[0].misc, sentence.words[1].misc = "SpaceAfter=No", "Entry=an.num"
    word = next(treebank.contract([sentence])).words[0]
    assert (word.form, word.get("Entry"), word.feats) == ("nanum", "nan.pron", "Polarity=Neg|PronType=Neg")


def test_entities():
    rows = {
        "Gaius Gaius PROPN 0 root": "B-PERSON",
        "Iulius Iulius PROPN 1 flat": "I-PERSON",
        "cyning cyning NOUN 1 flat": "_",
        "Cerdices Cerdic PROPN 5 nmod": "B-LOC",
        "forda ford NOUN 1 nmod": "I-LOC",
        "Godes God PROPN 1 nmod": "_",
        "Deniscan Denisc ADJ 1 amod": "B-NORP",
        "Englisc Englisc ADJ 1 nmod": "_",
        "Offing Offing PROPN 1 conj": "B-PERSON",
    }
    sentence = sentence_of(*rows)
    apply_conventions(sentence, [names.mark_entities])
    assert [word.entity for word in sentence.words] == list(rows.values())
    assert sentence.comments == ["# entities = yes"]


def test_a_name_of_unknown_type_leaves_its_sentence_unlabelled():
    sentence = sentence_of("Petrus Petrus PROPN 0 root", "Zorobabel Zorobabel PROPN 1 conj")
    apply_conventions(sentence, [names.mark_entities])
    assert (sentence.comments, [word.misc for word in sentence.words]) == ([], ["_", "_"])


def test_the_rules_leave_their_own_work_alone(treebank):
    sentences = treebank.configs["gold"]["train"][::5]
    copies = deepcopy(sentences)
    for sentence in copies:
        apply_conventions(sentence)
    assert copies == sentences


def test_few_errors_remain_and_few_arcs_move(treebank, tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_text("".join(map(format_conllu, treebank.configs["gold"].values())), encoding="utf-8")
    validator = Path(sys.executable).with_name("udvalidate")
    result = run(validator, "--lang", "ang", "--level", "3", "--max-err", "0", path, check=False)
    errors = int(re.search(r"FAILED \*\*\* with (\d+) errors", result.stdout + result.stderr)[1])
    report = describe_conventions(treebank)
    assert errors <= 250
    assert sum(report["errors"].values()) == pytest.approx(errors, abs=10)
    assert 0 < report["arcs_moved"] <= 5


def test_unmoved_arcs(treebank):
    kept = unmoved_arcs(treebank, "train")
    pairs = zip(treebank.repaired.configs["gold"]["train"], kept, strict=True)
    backwards = [
        is_kept
        for sentence, flags in pairs
        for number, (word, is_kept) in enumerate(zip(sentence.words, flags, strict=True), start=1)
        if word.deprel == "flat" and word.head > number
    ]
    assert len(backwards) > 300
    assert not any(backwards)
