import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ang_bocere.convert import to_sentences
from ang_bocere.errors import InputError
from ang_bocere.formats.writers import WRITERS as OUTPUTS
from ang_bocere.lang.spelling import Spelling
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.sentence import Sentence, Word
from support import BASE, analysis, sentence_of
from support.tagged import WRITERS, tagged, write_conllu
from training.data.caching import Store
from training.data.corpus import load_corpus
from training.data.harmonising import Harmoniser
from training.data.inputs import Inputs
from training.data.inventories import collect_labels
from training.data.reading import read_annotated
from training.data.splits import count_words, sample, split_text
from training.recipes.planning import RECIPES, plan

TABLES = RECIPES / "tables"
PLAIN = Spelling({})
texts = st.lists(st.integers(1, 30), max_size=120).map(lambda sizes: [Sentence([Word("a")] * n) for n in sizes])


def load(folder, data, more=""):
    (folder / "recipe.toml").write_text(f'name = "toy"\n{more}\n[data]\n{data}', encoding="utf-8")
    recipe = plan(folder / "recipe.toml")[""]
    return load_corpus(recipe, Inputs(recipe, folder, folder / "data"), Store(folder / "work"))


def read_tei(folder, body):
    (folder / "a.xml").write_text(f"<TEI><teiHeader><w>no</w></teiHeader><text>{body}</text></TEI>", encoding="utf-8")
    return read_annotated(folder / "a.xml")


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_gives_the_same_sentences(suffix, tmp_path):
    WRITERS[suffix](tmp_path / f"a{suffix}", tagged(3))
    read = read_annotated(tmp_path / f"a{suffix}")
    assert [[(w.form, w.xpos.strip("_")) for w in sentence.words] for sentence in read] == tagged(3)


def test_our_xml_reads_back_whole(nlp, tmp_path):
    written = list(to_sentences(nlp(BASE)))
    (tmp_path / "a.xml").write_text(OUTPUTS["xml"](written, "a"), encoding="utf-8")
    read = read_annotated(tmp_path / "a.xml")
    assert [(s.text, analysis(s.words)) for s in read] == [(s.text, analysis(s.words)) for s in written]


def test_tei_as_early_print_writes_it(tmp_path):
    first, second, third = read_tei(
        tmp_path,
        """<sp><speaker><w pos="ab">Cæs.</w></speaker>
        <l><w pos="pn" lemma="it" join="right">'T</w><w pos="vvz">is</w><note><w>no</w></note></l>
        <l><choice><sic><w>ouer</w></sic><corr><w pos="av">o<lb break="no"/>ver</w></corr></choice><pc>.</pc>
        <w pos="uh">O</w><pc unit="sentence"/><w pos="uh">Ha</w></l></sp>""",
    )
    assert [first.text, second.text, third.text] == ["Cæs.", "'Tis over. O", "Ha"]
    assert (second.words[0].lemma, second.words[0].xpos, second.words[0].upos) == ("it", "pn", "_")


def test_tei_with_bare_punctuation_and_words(tmp_path):
    read = read_tei(tmp_path, '<head>Title</head><p>O <w ana="#VV0">se</w>, <w>it</w><c>!</c> <w>Na</w>.</p>')
    assert [sentence.text for sentence in read] == ["O se, it!", "Na."]
    assert [word.xpos for word in read[0].words[:2]] == ["_", "VV0"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<w>the</w> <hi>gude</hi> <w>king</w> of <name>Fyfe</name>.", ["the gude king of Fyfe."]),
        ("<name><w>Jon</w></name>, <name><w>Wat</w></name>. <name><w>Na</w></name>", ["Jon, Wat.", "Na"]),
        ("<choice><orig><w>kyng</w></orig><reg>king</reg></choice>", ["kyng"]),
        ("<choice><orig><w>kyng</w></orig><reg><w>king</w></reg></choice>", ["king"]),
        ("<w>cum</w> <choice><abbr>wt</abbr><expan>with</expan></choice>", ["cum with"]),
        ("<w>Na</w></p><p>Untagged <note><w>no</w></note>", ["Na"]),
    ],
)
def test_tei_loses_no_word_to_inline_markup(body, expected, tmp_path):
    assert [sentence.text for sentence in read_tei(tmp_path, f"<p>{body}</p>")] == expected


@pytest.mark.parametrize(("main", "stray"), [("ana", "type"), ("type", "pos"), ("pos", "type")])
def test_a_stray_attribute_is_not_the_tagset(main, stray, tmp_path):
    body = f'<w {main}="AT">the</w><w {main}="NN1" {stray}="abbr">kg</w><w {main}="VVZ">ridis</w>'
    assert [word.xpos for word in read_tei(tmp_path, body)[0].words] == ["AT", "NN1", "VVZ"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.spacy", "text", "no spaCy DocBin"),
        ("a.xml", "<TEI><p>Untagged</p></TEI>", "holds no sentences"),
        ("a.xml", "<TEI><w>", r"a.xml:1: cannot be read as XML"),
        ("a.xml", '<s><w head="#w2">a</w></s>', "is not a number"),
        ("a.conllu", "", "holds no sentences"),
    ],
)
def test_bad_files_are_named(name, content, message, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_annotated(tmp_path / name)


def test_claws7_gives_upos_and_punctuation_its_own_tag():
    tags = {"kingis": "NN2", "Iames": "NP1", "of": "II22", "wes": "VBDZ", "his": "APPGE", ",": "NN1", ".": "YSTP"}
    sentence = Sentence([Word(form, xpos=tag) for form, tag in tags.items()])
    harmonise = Harmoniser(TABLES / "claws7.toml", PLAIN)
    harmonise([sentence], "a")
    assert [w.upos for w in sentence.words] == "NOUN PROPN ADP AUX PRON PUNCT PUNCT".split()
    assert [w.xpos for w in sentence.words[-2:]] == ["PUNCT", "YSTP"]
    with pytest.raises(InputError, match=r"a:7: .*claws7.toml has no UPOS for the tag 'nn1'"):
        harmonise([Sentence([Word("king", xpos="nn1", line=7)])], "a")


@pytest.mark.parametrize("marks", [[], [Word(",")], [Word(",", xpos="N")]])
@pytest.mark.parametrize("upos", ["NOUN", "_"])
def test_there_is_always_a_tag_for_punctuation(marks, upos):
    labels = collect_labels([Sentence([Word("king", upos=upos, xpos="N"), *marks])], PLAIN)
    assert labels.xpos_of == {upos: ["N"], "PUNCT": ["PUNCT"]}
    assert not labels.has_trees


def test_fine_tags_are_not_lost_between_classes_and_corpora():
    words = [Word("a", upos="NOUN"), Word("b", xpos="N"), Word(",", upos="PUNCT", xpos=","), Word("/", "_", "SYM", ",")]
    assert collect_labels([Sentence(words)], PLAIN).xpos_of == {"NOUN": ["N"], "PUNCT": [","], "SYM": [",", "N"]}


def test_own_tags_may_stand_in_the_upos_column_and_bare_marks_get_a_tag(tmp_path):
    write_conllu(tmp_path / "a.conllu", tagged(100))
    (tmp_path / "a.conllu").write_text(re.sub(r"\t_\t([A-Z1]+)", r"\t\1\t_", (tmp_path / "a.conllu").read_text()))
    words = load(tmp_path, 'corpus = "a.conllu"').splits.validation[0].words
    assert [(word.upos, word.xpos) for word in words[-2:]] == [("_", "NN1"), ("_", "PUNCT")]


def test_a_tagset_may_share_most_of_its_names_with_ud(tmp_path):
    sentence = sentence_of("a a NOUN 0 root", "b b CONJ 3 cc", "c c NOUN 1 conj")
    (tmp_path / "a.conllu").write_text(format_conllu([sentence] * 140))
    (tmp_path / "own.toml").write_text('upos = { NOUN = ["NOUN"], CCONJ = ["CONJ"] }')
    words = load(tmp_path, 'corpus = { files = "a.conllu", tagset = "own.toml" }').splits.train[0].words
    assert [(word.upos, word.xpos) for word in words[:2]] == [("NOUN", "NOUN"), ("CCONJ", "CONJ")]


def test_a_rule_sees_what_earlier_rules_did_to_a_head_on_either_side(tmp_path):
    rules = '{ where.upos = "NOUN", set.upos = "PROPN" }, { where_head.upos = "PROPN", set.deprel = "nmod" }'
    (tmp_path / "table.toml").write_text(f"rules = [{rules}]")
    sentence = sentence_of("a a DET 2 det", "b b NOUN 0 root", "c c DET 2 det")
    Harmoniser(tmp_path / "table.toml", PLAIN)([sentence], "a")
    assert [word.deprel for word in sentence.words] == ["nmod", "root", "nmod"]


@pytest.mark.parametrize("row", ["b b Noun 0 root", "b b NOUN 0 root sg|nom"])
def test_what_spacy_cannot_hold_is_refused_before_training(row, tmp_path):
    sentences = [sentence_of("a a NOUN 0 root:Own"), sentence_of("a a NOUN 0 root"), sentence_of(row)]
    (tmp_path / "a.conllu").write_text(format_conllu(sentences))
    with pytest.raises(InputError, match=r"a.conllu:5: .*spaCy cannot hold"):
        load(tmp_path, 'corpus = { files = "a.conllu", lenient = true }')


def test_a_slip_in_tei_upos_is_kept_for_the_check_however_long_the_file(tmp_path):
    body = "\n" * 70_000 + '<s><w pos="DET">a</w> <w pos="NOUN">b</w>, <w pos="Noun">c</w></s>'
    assert [word.upos for word in read_tei(tmp_path, body)[0].words] == ["DET", "NOUN", "_", "Noun"]


def test_serbian_is_made_to_look_early():
    sentence = sentence_of(
        "Vlada vlada NOUN 2 nsubj",
        "radi raditi VERB 0 root Number=Sing|Person=3|Tense=Pres",
        ", , PUNCT 5 punct",
        "i i CCONJ 5 cc",
        "gradi graditi VERB 2 conj Number=Sing|Person=3|Tense=Pres",
        "grad grad NOUN 5 obj",
    )
    Harmoniser(TABLES / "serbian.toml", PLAIN)([sentence], "a")
    assert sentence.text == "влада радитъ и градитъ градъ"
    assert [(w.head, w.deprel) for w in sentence.words[2:]] == [(2, "cc"), (2, "conj"), (4, "obj:dir")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "is empty"),
        ('upos.Noun = ["N"]', "is no UPOS"),
        ('rules = [{ where.form = "(" }]', "regular expression"),
        ('rules = [{ where.tag = "N" }]', "'form'"),
        (r"rules = [{ replace.form = [['a', '\2']] }]", "does not fit"),
    ],
)
def test_bad_tables_are_named(table, message, tmp_path):
    (tmp_path / "table.toml").write_text(table)
    with pytest.raises(InputError, match=f"table.toml: .*{message}"):
        Harmoniser(tmp_path / "table.toml", PLAIN)


@given(texts, st.integers(2, 10))
def test_folds_test_each_sentence_once(text, folds):
    tested = []
    for fold in range(1, folds + 1):
        parts = split_text(text, folds=folds, fold=fold)
        assert sorted(id(s) for part in parts.values() for s in part) == sorted(map(id, text))
        tested += map(id, parts["test"])
    assert tested == (list(map(id, text)) if count_words(text) >= 400 else [])


@given(texts, st.integers(0, 500), st.integers(0, 500))
def test_samples_are_nested_and_nearly_full(text, words, more):
    small, large = sample(text, words), sample(text, words + more)
    assert set(map(id, small)) <= set(map(id, large))
    assert min(words - 29, count_words(text)) <= count_words(small) <= words


def test_a_folder_is_split_by_text(tmp_path):
    (tmp_path / "texts").mkdir()
    for name, count in (("long.conllu", 100), ("LONG.XML", 200), ("short.spacy", 66)):
        WRITERS[Path(name).suffix.lower()](tmp_path / "texts" / name, tagged(count))
    (tmp_path / "texts" / "._long.conllu").write_bytes(b"\0")
    splits = load(tmp_path, 'corpus = "texts"').splits
    assert (len(splits.train), len(splits.validation)) == (240 + 66, 30)
    assert {name: len(text) for name, text in splits.test.items()} == {"texts/long.conllu": 10, "texts/LONG.XML": 20}


def test_texts_in_subfolders_are_not_passed_over(tmp_path):
    (tmp_path / "texts" / "letters").mkdir(parents=True)
    for name in ("a.conllu", "letters/b.conllu"):
        write_conllu(tmp_path / "texts" / name, tagged(100))
    with pytest.raises(InputError, match=r'letters.b.conllu; write "texts/\*\*/\*.conllu"'):
        load(tmp_path, 'corpus = "texts"')
    assert len(load(tmp_path, 'corpus = "texts/**/*.conllu"').splits.test) == 2


def test_each_corpus_has_its_own_preparation(tmp_path):
    for name in "ab":
        write_conllu(tmp_path / f"{name}.conllu", tagged(100))
    other = '{ files = "b.*", tagset = "claws7.toml", layers = ["upos"], words = 60, repeat = 3 }'
    splits = load(tmp_path, f'corpus = {{ files = "a.conllu", test = false }}\ntrain = {other}').splits
    assert [(s.words[0].upos, s.words[0].xpos) for s in splits.train] == [("_", "AT")] * 90 + [("DET", "_")] * 10
    assert (splits.repeats, splits.test) == ([1] * 90 + [3] * 10, {})


def test_only_checked_sentences_count_where_there_are_any(tmp_path):
    write_conllu(tmp_path / "a.conllu", tagged(5))
    (tmp_path / "b.conllu").write_text("# checked = yes\n" + (tmp_path / "a.conllu").read_text())
    assert len(load(tmp_path, 'train = "b.conllu"\nvalidation = "a.conllu"').splits.train) == 1


def test_no_held_out_wording_reaches_the_unlabelled_text(tmp_path):
    write_conllu(tmp_path / "a.conllu", tagged(100))
    held_out = " ".join(form for form, _ in tagged(100)[-1])
    (tmp_path / "text.txt").write_text(f"Ane day.\nAnd {held_out.upper()}\n{held_out.replace('the', 'ye')}")
    data = 'corpus = "a.conllu"\ntext = "text.txt"\nextra_text = "text.txt"\nspelling_variants = 1'
    corpus = load(tmp_path, data, 'noise.respellings = [["ye", "the"], ["ay", "ai"]]')
    assert [[sentence[1] for sentence in passage] for passage in corpus.passages] == [["day"], ["quene"]]
    assert [sentence[1] for sentence in corpus.extra] == ["day", "quene", "dai"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('corpus = "long.conllu"\ntrain = "l*.conllu"', "would be scored on"),
        ('train = "*.conllu"\nvalidation = "short.conllu"', "would be scored on"),
        ('train = "long.conllu"\nvalidation = "short.conllu"\ntest = "long.conllu"', "would be scored on"),
        ('corpus = "short.conllu"', "nothing is left for validation"),
        ('corpus = { files = "long.conllu", layers = ["lemma"] }', "have no annotation"),
        ('corpus = "missing"', "missing: is neither a file nor a folder"),
        ('corpus = { files = "long.conllu", tagset = "mine.toml" }', "mine.toml: is not there"),
    ],
)
def test_unusable_data_is_refused(data, message, tmp_path):
    write_conllu(tmp_path / "long.conllu", tagged(100))
    write_conllu(tmp_path / "short.conllu", tagged(5))
    with pytest.raises(InputError, match=message):
        load(tmp_path, data)


def test_a_language_that_spacy_lacks(tmp_path):
    with pytest.raises(InputError, match="no tokenizer for the language 'sco'"):
        load(tmp_path, 'corpus = "a"', 'language = "sco"')
