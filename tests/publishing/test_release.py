"""The release, with the real clients against a stand-in for the Hub."""

import json
import os
import re
import sys

import pytest
from huggingface_hub import ModelCard
from playwright.sync_api import expect

import ang_bocere
from ang_bocere.search.dataset import CORPUS_FILE
from ang_bocere.ud.conllu import parse_conllu
from dataset_builder.sources.catalogue import OPEN_SOURCES
from dataset_builder.treebank.decontamination import HeldOut
from experiments.benchmarks.browser import running_demo
from publishing.checks import card_example
from support import BASE, INPUTS, ROOT, assert_valid_ud, run
from support.demo import PATIENCE_SECONDS, analyse, chromium, open_page
from support.environments import Environment

TAG = f"v{ang_bocere.__version__}"
REPOSITORIES = [("dataset", "me/old-english-ud"), ("model", "me/ang_bocere"), ("space", "me/bocere")]
LOAD_EVERYTHING = """
import datasets, evaluate, json, pathlib
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.formats.rows import from_rows

datasets.config.USE_PARQUET_EXPORT = False
loaded = {}
for config in ("gold", "oedt", "revised", "silver", "raw"):
    streamed = datasets.load_dataset("me/old-english-ud", config, streaming=True)
    for split, rows in datasets.load_dataset("me/old-english-ud", config).items():
        assert list(streamed[split]) == list(rows)
        loaded[f"{config}/{split}"] = list(rows) if config == "raw" else format_conllu(from_rows(rows))
test = datasets.load_dataset("me/old-english-ud", split="test")
loaded["columns"] = test.column_names
loaded["scores"] = evaluate.load("me/bocere").compute(predictions=[loaded["gold/test"]], references=test)
pathlib.Path("loaded.json").write_text(json.dumps(loaded))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("release")


@pytest.fixture(scope="module")
def variables(folder):
    return os.environ | {"HF_TOKEN": "hf_test", "HF_HOME": str(folder / "home")}


def release(variables, out, *options):
    program = ("-m", "tests.support.abridged_release")
    return run(sys.executable, *program, "--owner", "me", "--out", out, *options, env=variables, cwd=ROOT)


@pytest.fixture(scope="module")
def released(corpora, hub, variables, folder):
    release(variables, folder / "staged")
    return {kind: hub.files(kind, name) for kind, name in REPOSITORIES}


@pytest.fixture(scope="module")
def loaded(released, variables, folder):
    run(sys.executable, "-c", LOAD_EVERYTHING, env=variables, cwd=folder)
    return json.loads((folder / "loaded.json").read_text())


@pytest.fixture(scope="module")
def installed(released, folder):
    environment = Environment(folder / "user")
    environment.install(*install_urls(released["model"]))
    return environment


def install_urls(files):
    return re.search(r"pip install (.+)", files["README.md"].decode())[1].split()


def test_a_second_build_gives_the_same_files_and_pushes_nothing(released, hub, variables, folder):
    commits = len(hub.commits)
    assert release(variables, folder / "staged").stdout.count("was already released") == 3
    assert (len(hub.commits), [hub.tags()[key] for key in REPOSITORIES]) == (commits, [{TAG}] * 3)


def test_the_rows_convert_back_to_the_same_conllu(released, loaded):
    treebanks = {
        name.removesuffix(".conllu"): data.decode()
        for name, data in released["dataset"].items()
        if name.endswith(".conllu")
    }
    assert len(treebanks) == 10
    assert {name: loaded[name] for name in treebanks} == treebanks
    assert (
        loaded["columns"]
        == "sent_id text tokens lemmas upos xpos feats head deprel misc translation document work entities".split()
    )
    assert set(loaded["scores"].values()) == {100}


def test_silver_and_raw(loaded, treebank, folder):
    silver = list(parse_conllu(loaded["silver/train"]))
    held_out = HeldOut.for_splits(treebank.configs["gold"])
    assert all(s.get("annotation") == "model-labelled" and 0 <= float(s.get("confidence")) <= 1 for s in silver)
    assert not any(word.deprel == "dep" for sentence in silver for word in sentence.words)
    assert not any(map(held_out.overlaps, [s.text for s in silver] + [row["text"] for row in loaded["raw/train"]]))
    assert {s.get("work") for s in silver} == {row["work"] for row in loaded["raw/train"]} == set(OPEN_SOURCES)
    assert "echoe" not in OPEN_SOURCES
    assert_valid_ud(folder / "staged/dataset/silver/train.conllu")


def test_the_cards_install_line_and_example(released, installed):
    card = ModelCard(released["model"]["README.md"].decode())
    code, output = card_example(card.text)
    assert installed.run("python", "-c", code) == output != ""
    assert "\tcyning\tNOUN\t" in installed.run("bocere", "parse", INPUTS / "00_base.txt")
    assert "torch" not in installed.run("pip", "freeze")
    assert "LAS (raw text)" in [result.metric_name for result in card.data.eval_results]


def test_two_users_models_install_together_under_their_own_names(hub, variables, installed, folder):
    for name in ("ang_mine", "ang_yours"):
        options = ["--model", ang_bocere.WEIGHTS, "--name", name, "--gold", INPUTS / "00_base.gold.conllu"]
        release(variables, folder / "own", *options)
    mine, yours = (install_urls(hub.files("model", f"me/{name}")) for name in ("ang_mine", "ang_yours"))
    installed.install(*mine, yours[0])
    code = """
import spacy
for nlp in map(spacy.load, ["ang_mine", "ang_yours"]):
    print(nlp.meta["name"], nlp("se cyning com")[2].lemma_, 0.5 < nlp.meta["performance"]["pos_acc"] <= 1)
"""
    assert installed.run("python", "-c", code) == "mine cuman True\nyours cuman True\n"


def test_the_space_has_the_corpus_and_names_the_wheel_for_its_metric(released):
    space, (wheel_url,) = released["space"], install_urls(released["model"])
    assert space[CORPUS_FILE] == released["dataset"][CORPUS_FILE]
    assert wheel_url in space["bocere.py"].decode() and wheel_url in space["README.md"].decode()


def test_the_space_starts_from_its_own_requirements(released, folder):
    space = folder / "staged" / "space"
    environment = Environment(folder / "space")
    environment.install("--requirement", space / "requirements.txt")
    with (
        chromium() as browser,
        running_demo(environment.bin / "python", space / "app.py", environment.variables) as demo,
    ):
        page = open_page(browser, demo.url)
        analyse(page, BASE)
        page.get_by_role("link", name="Correct", exact=True).click()
        expect(page.locator("#correct-tree svg")).to_contain_text("nsubj", timeout=1000 * PATIENCE_SECONDS)
        page.get_by_role("link", name="Texts").click()
        expect(page.locator("#works li").first).to_be_visible(timeout=1000 * PATIENCE_SECONDS)


def test_installing_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    environment = Environment(tmp_path)
    environment.install(f"git+{ROOT.as_uri()}")
    assert "\tcyning\tNOUN\t" in environment.run("bocere", "parse", INPUTS / "00_base.txt")
