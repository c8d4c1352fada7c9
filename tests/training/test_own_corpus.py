"""The page "Train on your own corpus", and the ways to start from something."""

import csv
import json
import os
import shlex
import shutil
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import spacy
from lxml import etree

from ang_bocere.components import find_analyser
from ang_bocere.errors import InputError
from ang_bocere.lang.spelling import Spelling
from ang_bocere.ud.conllu import format_conllu, read_conllu
from ang_bocere.ud.sentence import Sentence, Word
from publishing.staging import stage_trained
from support import ROOT, blocks, run, sentence_of
from support.tagged import TINY, WRITERS, tagged
from training.data.harmonising import Harmoniser
from training.export.packaging import keep_whole
from training.networks.checkpoint import load_checkpoint
from training.recipes.schema import Source, Vectors
from training.runs.adaptation import finetune
from training.runs.experiment import follow, summarise
from training.stages.warm_start import import_vectors

PAGE = "docs/own-corpus.md"


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    """The user's folder, after every command on the page."""
    home = tmp_path_factory.mktemp("home")
    mine = home / "mine"
    (mine / "corpus").mkdir(parents=True)
    for suffix, write in WRITERS.items():
        write(mine / "corpus" / f"text{suffix}", tagged(70))
    (mine / "recipe.toml").write_text(blocks(PAGE, "toml")[0], encoding="utf-8")
    (mine / "letter.txt").write_text("The laird seis the kirk. The hors; luffis the quene!", encoding="utf-8")
    variables = os.environ | {"PYTHONPATH": str(ROOT), "BOCERE_SOURCES": str(home / "nowhere")}
    for program, *arguments in map(shlex.split, "".join(blocks(PAGE, "sh")).splitlines()):
        if arguments[0] == "check":
            letter = mine / "corpus" / "letter.conllu"
            rows = [row.split("\t") for row in letter.read_text(encoding="utf-8").split("\n")]
            letter.write_text("\n".join("\t".join([*r[:4], "NNL1", *r[5:]] if "kirk" in r else r) for r in rows))
        run(Path(sys.executable).with_name(program), *arguments, cwd=home, env=variables)
    return mine


def test_the_folder_is_a_pipeline_with_a_report(mine):
    printed = run(sys.executable, "-c", blocks(PAGE, "python")[0], cwd=mine.parent).stdout
    assert printed == "[('The', 'AT'), ('king', 'NN1'), ('ridis', 'VVZ'), ('.', 'PUNCT')]\n"
    report = (mine / "model" / "report.md").read_text(encoding="utf-8")
    assert "| VVZ   |    21 |    100.00 | 100.00 | 100.00 |" in report
    assert "corpus/text.spacy" in report and "LAS |" not in report


def test_layers_that_were_not_learnt_stay_blank(mine, bocere):
    rows = list(csv.DictReader((mine / "letter.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {(row["lemma"], row["head"], row["deprel"], row["head_confidence"]) for row in rows} == {("_", "_", "_", "")}
    assert all(0 < float(row["tag_confidence"]) <= 1 for row in rows)
    assert {row["form"] for row in rows if row["xpos"] == "PUNCT"} == {".", ";", "!"}
    first = etree.parse(mine / "letter.xml").find(".//{*}w")
    assert (first.get("type"), first.get("head")) == ("AT", None)
    _, completed, _ = bocere("parse", mine / "corpus" / "text.conllu", "--model", mine / "model")
    assert "2\tking\t_\tNOUN\tNN1\t_\t_\t_\t" in completed
    _, scores, _ = bocere("evaluate", mine / "model" / "held-out.conllu", "--model", mine / "model")
    assert "| VVZ" in scores and "LAS" not in scores
    assert spacy.load(mine / "model")("The king")[0]._.head_confidence is None


def test_the_staged_card(mine):
    card = (mine / "staged" / "model" / "README.md").read_text(encoding="utf-8")
    assert "- sco\n" in card and "license: cc-by-4.0" in card and "Sentences and tags, trained" in card


def test_a_lenient_corpus_can_be_released(mine, tmp_path):
    model = shutil.copytree(mine / "model", tmp_path / "model")
    gold = model / "held-out.conllu"
    gold.write_text(format_conllu([sentence_of("king king NOUN 2 sub", "ridis ride VERB 0 root Tense=Pres|Person=3")]))
    (repository,) = stage_trained("me", tmp_path / "staged", model, name="sco_tagger", version="1", gold=gold)
    assert "held-out.conllu" in (repository.folder / "README.md").read_text(encoding="utf-8")


def test_the_corrected_text_joins_the_next_model(mine):
    assert "NNL1" in spacy.load(mine / "model-2").get_pipe("tagger").labels
    first, second = (read_conllu(mine / name / "held-out.conllu") for name in ("model", "model-2"))
    assert first == second


def test_the_pages_rules_are_a_table(tmp_path):
    (tmp_path / "table.toml").write_text(blocks(PAGE, "toml")[-1], encoding="utf-8")
    sentence = sentence_of("rides ride VERB 0 root Person=3", "it it PRON 1 dobj", ". . PUNCT 1 punct")
    Harmoniser(tmp_path / "table.toml", Spelling({}))([sentence], "a")
    assert [(word.form, word.deprel) for word in sentence.words] == [("rideth", "root"), ("it", "obj")]


def test_fine_tuning_a_tagger_on_trees_and_lemmas_adds_them(mine, tmp_path):
    sentences = [
        sentence_of(f"{noun} {noun}-lemma NOUN 2 nsubj", "ridis ride VERB 0 root") for noun in ("king", "hors")
    ]
    finetune(sentences * 5, sentences, tmp_path, source=Source(title="t", licence="MIT"), base=mine / "model", pull=0)
    word = spacy.load(tmp_path)("king ridis")[0]
    assert (word.lemma_, word.dep_) == ("king-lemma", "nsubj")


def test_a_warm_start_keeps_the_weights_and_takes_new_words_and_tags(mine):
    WRITERS[".conllu"](mine / "other.conllu", [[("Ȝe", "pron"), ("ridis", "verb"), ("ȝit", "adv")]] * 140)
    (mine / "warm.toml").write_text(
        'name = "warm"\nstart.model = "model"\ndata.corpus = "other.conllu"\n'
        "student.max_steps = 1\nstudent.learning_rate = 1e-9\nsegmenter.max_steps = 1"
    )
    follow(mine / "warm.toml", mine / "warm")
    old, new = (load_checkpoint(mine / name)[0] for name in ("model", "warm"))
    for name in ("embedder.words.weight", "embedder.characters.weight"):
        assert len(new[name]) > len(old[name]) and new[name][: len(old[name])].equal(old[name])
    assert new["projection.weight"].allclose(old["projection.weight"], atol=1e-6)
    nlp = spacy.load(mine / "warm")
    assert {token.tag_ for token in nlp("Ȝe ridis ȝit")} <= {"pron", "verb", "adv"}
    assert [source["title"] for source in nlp.meta["sources"]] == ["My letters"]
    assert "model" in json.loads((mine / "warm" / "result.json").read_text(encoding="utf-8"))["data_hashes"]
    # This model has no UPOS, and has hardly been trained.
    assert nlp("ridis")[0]._.tag_confidence < 0.9


def test_the_tokenizer_keeps_whole_what_the_corpus_mostly_does():
    divided = Sentence([Word("so", misc="SpaceAfter=No"), Word(".")])
    nlp = spacy.blank("en")
    keep_whole(nlp, [Sentence([Word("Dis."), Word("so.")])] * 2 + [divided] * 3)
    assert [token.text for token in nlp("Dis. Go, so.")] == ["Dis.", "Go", ",", "so", "."]


def test_lemmas_alone_are_enough(tmp_path):
    stems = ["".join(letters) for letters in product("bdfgk", "aeiou", "lmnrt")]
    sentences = [Sentence([Word(f"{stem}is", stem), Word(f"{stem}and", stem)]) for stem in stems * 2]
    (tmp_path / "a.conllu").write_text(format_conllu(sentences))
    (tmp_path / "recipe.toml").write_text(f'name = "lemmas"\ndata.corpus = "a.conllu"\n{TINY}')
    follow(tmp_path / "recipe.toml", tmp_path / "model")
    assert [(t.lemma_, t.pos_) for t in spacy.load(tmp_path / "model")("quhispis")] == [("quhisp", "")]


def test_cross_validation_with_candidate_tags(mine):
    (mine / "folds.toml").write_text(f'extends = "recipe.toml"\ntag_neighbours = 1\n{TINY}\ndata.folds = 2')
    results = follow(mine / "folds.toml", mine / "folds", jobs=2)
    assert sum(result["sizes"]["test"]["sentences"] for result in results.values()) == 210
    assert "| mean" in summarise(results)
    folder = mine / "folds" / "models" / "fold1"
    nlp = spacy.load(folder)
    assert nlp("The king ridis")[1].pos_ == "NOUN"
    analyser = find_analyser(nlp)
    labels = json.loads(analyser.files["labels.json"]) | {"upos_of": {"ridis": ["VERB"]}}
    analyser.load(analyser.files | {"labels.json": json.dumps(labels).encode()})
    assert [token.pos_ for token in nlp("The king ridis.")] == ["VERB", "VERB", "VERB", "PUNCT"]


def test_imported_vectors_keep_their_neighbours_and_reach_unseen_words(tmp_path):
    rows = ["King 1 0.1 0", "quene 1 0 0.1", "ridis 0 1 0", "luffis 0 1 0.1", "the -1 -1 1"]
    (tmp_path / "a.vec").write_text("\n".join(["5 3", *rows, "", " "]))
    vectors = import_vectors(tmp_path / "a.vec", Spelling({}), Vectors(rows=500, width=8))
    similarities = vectors(["king", "ridis", "kingis"]) @ vectors(["quene", "luffis", "the"]).T
    assert np.argmax(similarities, axis=1).tolist() == [0, 1, 0]
    (tmp_path / "a.vec").write_text("\n".join([*rows, "short 1"]))
    with pytest.raises(InputError, match="word2vec's text format"):
        import_vectors(tmp_path / "a.vec", Spelling({}), Vectors())
