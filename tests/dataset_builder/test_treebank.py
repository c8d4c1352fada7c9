import pytest

from ang_bocere.errors import InputError
from ang_bocere.ud.conllu import format_conllu, read_conllu
from ang_bocere.ud.sentence import Word
from dataset_builder.sources.pinned import fetch
from dataset_builder.treebank.contractions import contract
from dataset_builder.treebank.repairs import repair
from support import assert_valid_ud, sentence_of


@pytest.mark.parametrize(
    ("cell", "lemma", "misc"),
    [
        ("se-sēo-ðæt (DEM)", "se", "_"),
        ("bēon/wesan/sēon ‘to be’", "bēon", "Gloss=to be"),
        ("and 'and' (CONJ)", "and", "Gloss=and"),
        ("riht(ge) ‘straight’", "riht", "Gloss=straight"),
    ],
)
def test_lemmas_become_headwords(cell, lemma, misc):
    word = Word("word", cell)
    repair([word], "file")
    assert (word.lemma, word.misc) == (lemma, misc)


def test_labels_are_respelled_and_counted():
    word = Word("Đa", "se", "pronoun", "pronon", "PronType=DemArt|Number=Plurfem|Uninflected=Yes", 2, "nsuj")
    changes = +repair([word], "file")
    assert word == Word("Ða", "se", "PRON", "pronoun", "Gender=Fem|Number=Plur|PronType=Art,Dem", 2, "nsubj")
    assert changes == dict.fromkeys(["restore_eth", "close_deprel", "close_upos", "close_xpos", "close_feats"], 1)


@pytest.mark.parametrize("column", ["lemma", "upos", "xpos", "feats", "deprel", "misc"])
def test_an_unknown_value_stops_the_build(column):
    with pytest.raises(InputError, match=r"file:12: no rule knows"):
        repair([Word("word", line=12, **{column: "odd/value"})], "file")


def test_split_sizes(treebank):
    sizes = {
        name: [sum(len(s.words) for s in part) for part in splits.values()] for name, splits in treebank.configs.items()
    }
    assert sizes == {"gold": [43_132, 5_199, 6_231], "oedt": [22_339, 14_042, 18_274]}
    ceiling = treebank.repaired.lemma_ceiling
    assert ceiling["before"] < 90 < 98 < ceiling["after"]


def test_no_head_moves(treebank):
    upstream = [word.head for path in fetch("oedt") for sentence in read_conllu(path) for word in sentence.words]
    assert [word.head for part in treebank.configs["oedt"].values() for s in part for word in s.words] == upstream


def test_the_files_are_valid(treebank, tmp_path):
    for name, splits in treebank.configs.items():
        (tmp_path / name).write_text("".join(map(format_conllu, splits.values())), encoding="utf-8")
    assert_valid_ud(*tmp_path.iterdir())


def test_contractions():
    sentence = sentence_of(
        "he he PRON 4 nsubj", "ne ne PART 4 advmod", "wolde willan AUX 4 aux", "cuman cuman VERB 0 root"
    )
    sentence.words[1].misc = "SpaceAfter=No"
    expected = sentence_of("he he PRON 3 nsubj", "nolde willan AUX 3 aux Polarity=Neg", "cuman cuman VERB 0 root")
    assert list(contract([sentence, expected])) == [expected]
