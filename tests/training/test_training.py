import json
import sys
from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest
import spacy
import torch

from ang_bocere import WEIGHTS
from ang_bocere.components import FORMAT_VERSION, find_analyser
from ang_bocere.convert import complete
from ang_bocere.errors import InputError
from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.features import Featurizer
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, clear
from support import run, sentence_of
from training.data.batches import Batcher
from training.data.caching import Store
from training.data.corpus import load_corpus
from training.data.examples import TASKS, gold_examples
from training.data.inventories import collect_labels
from training.data.noise import Noiser
from training.export.packaging import assemble
from training.networks import trainer
from training.networks.checkpoint import CHECKPOINT, load_checkpoint
from training.networks.parser import Parser
from training.recipes.planning import plan
from training.recipes.schema import Noise, Schedule
from training.runs.experiment import follow
from training.runs.run import Run
from training.stages.labelling import label
from training.stages.sequence import Stages

RECIPE = """
name = "toy"
language = "xx"
agreement = true
sources = [{ title = "A toy corpus", licence = "CC-BY-NC-4.0" }]
data = { train = ["train.conllu"], validation = "copy.conllu", text = ["text.txt"], spelling = "spelling.toml" }
vectors = { rows = 200, width = 8, epochs = 1 }
embedding = { word_width = 16, character_width = 8, filters = 16, width = 32 }
pretraining = { epochs = 1, muon = true }
[teachers]
count = 2
epochs = 12
hidden_width = 16
one_way_depth = 1
head_width = 16
batch_tokens = 60
learning_rate = 0.01
dropout = 0.1
[student]
epochs = 12
hidden_width = 16
head_width = 16
batch_tokens = 60
learning_rate = 0.01
dropout = 0.1
[finishing]
batch_tokens = 60
dropout = 0.1
crossing_weight = 2
[segmenter]
epochs = 20
hidden_width = 8
depth = 1
head_width = 8
batch_tokens = 100
learning_rate = 0.02
dropout = 0.1
"""


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    """A made-up language, to show that the trainer needs nothing of Old English."""
    folder = tmp_path_factory.mktemp("toy")
    nouns, verbs = ["kala", "vesi", "talo", "kivi"], ["syo", "juo", "vie"]
    sentences = [
        sentence_of(
            f"{a} {a} NOUN 2 nsubj Case=Nom",
            f"{verb}pi {verb} VERB 0 root",
            f"{b}n {b} NOUN 2 obj Case=Acc",
            ". . PUNCT 2 punct",
        )
        for a in nouns
        for verb in verbs
        for b in nouns
    ]
    for name in ("train", "copy"):
        (folder / f"{name}.conllu").write_text(format_conllu(sentences))
    (folder / "text.txt").write_text("\n".join(sentence.text.replace(" .", "kin .") for sentence in sentences))
    (folder / "spelling.toml").write_text('letters = { w = "v" }')
    (folder / "recipe.toml").write_text(RECIPE)
    return folder / "recipe.toml"


@pytest.fixture(scope="module")
def model(recipe):
    run(sys.executable, "-m", "training", recipe, "--out", recipe.parent / "out", "--jobs", 2)
    return recipe.parent / "out"


def test_a_recipe_gives_a_pipeline(model):
    nlp = spacy.load(model)
    doc = nlp("wesi viepi kalan . talo syopi kivin .")
    assert [(token.lemma_, token.dep_) for token in doc[:3]] == [("vesi", "nsubj"), ("vie", "ROOT"), ("kala", "obj")]
    assert len(list(doc.sents)) == 2
    assert (nlp.meta["format_version"], nlp.meta["lang"], nlp.meta["license"]) == (FORMAT_VERSION, "xx", "CC-BY-NC-4.0")
    assert json.loads((model / "result.json").read_text())["logs"]["student"][-1]["las"] > 90


def test_a_killed_run_resumes_to_the_same_weights(recipe, model, tmp_path, monkeypatch):
    end_epoch = trainer._Run.end_epoch
    epochs = []

    def die_once_in_the_student(self, entry):
        end_epoch(self, entry)
        epochs.append((self._folder.name.rpartition("-")[0], self.epoch))
        if epochs[-1] == ("student", 5):
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(trainer._Run, "end_epoch", die_once_in_the_student)
    with pytest.raises(KeyboardInterrupt):
        follow(recipe, tmp_path)
    follow(recipe, tmp_path)
    assert len(epochs) == len(set(epochs))
    assert (tmp_path / CHECKPOINT).read_bytes() == (model / CHECKPOINT).read_bytes()


def test_a_changed_recipe_does_not_reuse_old_stages(recipe, model):
    changed = recipe.with_name("changed.toml")
    changed.write_text(RECIPE.replace("rows = 200", "rows = 300"))
    with pytest.raises(InputError, match="differs in `vectors`"):
        follow(changed, model)


def test_a_trained_model_can_be_staged_under_its_own_licence(model, tmp_path):
    run(
        sys.executable,
        "-m",
        "scripts.release",
        "--owner",
        "me",
        "--model",
        model,
        "--name",
        "xx_toy",
        "--dry-run",
        "--out",
        tmp_path,
    )
    card = (tmp_path / "model/README.md").read_text(encoding="utf-8")
    assert "license: cc-by-nc-4.0" in card
    assert "A toy corpus" in card


def test_gold_syntax_learns_no_trees_from_the_teachers(recipe, tmp_path, monkeypatch):
    taught = []
    monkeypatch.setattr(Stages, "_parser", lambda self, name, settings, examples, prepare: taught.extend(examples))
    changed = recipe.with_name("gold-syntax.toml")
    changed.write_text('extends = "recipe.toml"\nfinishing = false\nstudent.silver_syntax = false')
    run = Run.alone(plan(changed)[""], recipe.parent, tmp_path)
    store = Store(tmp_path)
    stages = Stages(run.recipe, load_corpus(run.recipe, run.inputs, store), store, [])
    # The gold sentences stand in for what the teachers would label.
    stages.silver, stages.teachers = stages.gold, ([Mock()], [])
    assert stages.student is None
    silver, gold = taught[: len(stages.gold)], taught[len(stages.gold) :]
    assert all(
        e.weights[:, TASKS[FEATS]].any() and not e.weights[:, [TASKS[HEAD], TASKS[DEPREL]]].any() for e in silver
    )
    assert len(gold) == len(silver) and all(example.weights[:, TASKS[HEAD], 0].all() for example in gold)


@pytest.mark.parametrize(("cap", "steps"), [(None, [4, 8, 12]), (100, [4, 8, 12]), (6, [4, 6]), (1, [1])])
def test_the_step_cap(cap, steps, tmp_path):
    network = torch.nn.Linear(1, 1)
    network.loss = lambda _: network.weight.square().sum()
    schedule = Schedule(epochs=3, max_steps=cap, batch_tokens=1)
    trainer.fit(network, lambda _: ["word"] * 4, list, schedule, seed="0 toy", folder=tmp_path)
    assert [json.loads(line)["step"] for line in (tmp_path / "log.jsonl").read_text().splitlines()] == steps


@pytest.mark.parametrize("style", ["bare", "gaps", "pointing"])
def test_noise_keeps_each_words_head(style):
    sentence = sentence_of(
        '" " PUNCT 4 punct', "he he PRON 4 nsubj", ", , PUNCT 4 punct", "com cuman VERB 0 root", "ham hām ADV 4 advmod"
    )
    examples = gold_examples([sentence] * 20, collect_labels([sentence], Spelling({})), Spelling({}))
    settings = Noise(**dict.fromkeys(Noise.model_fields.keys() - {"respellings"}, 0) | {style: 1})
    for example in Noiser(settings, Random(0)).each(examples):
        heads = example.answers[:, TASKS[HEAD], 0][example.weights[:, TASKS[HEAD], 0] > 0]
        assert example.forms != sentence.forms
        assert {example.forms[head] for head in heads} == {"com"}


def test_the_exported_model_agrees_with_the_torch_model(nlp, validation, monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    analyser = find_analyser(nlp)
    featurizer, labels = Featurizer.from_files(analyser.files), analyser.model.labels
    weights, embedding, network = load_checkpoint(WEIGHTS)
    parser = Parser(featurizer, labels, embedding, network).eval()
    parser.load_state_dict(weights)
    examples = label([parser], Batcher(featurizer), [featurizer.spelling.plain_forms(s.forms) for s in validation])
    exported = [clear(sentence) for sentence in validation]
    # The dictionary's evidence, the mending of trees and agreement come after the network, and torch has none of them.
    complete(assemble("ang", analyser.files, replace(labels, valid_trees=False, clashes=[]), None), exported)
    ours = [example.answers[:, :, 0] for example in gold_examples(exported, labels, featurizer.spelling)]
    same = [a == b.answers[:, :, 0] for a, b in zip(ours, examples, strict=True)]
    assert (sum(rows.sum(axis=0) for rows in same) / sum(map(len, same))).min() > 0.99
