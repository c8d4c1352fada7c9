"""A tiny run of each of the study's architectures."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from ang_bocere.convert import to_sentences
from ang_bocere.errors import InputError
from ang_bocere.ud.conllu import format_conllu
from support import ROOT, analysis, run, sentence_of
from support.tagged import TINY
from training.runs.experiment import follow
from training.spacy_pipelines.commands import to_docs

RECIPE = f"""
name = "tiny"
language = "ang"
data = {{ train = "train.conllu", validation = "copy.conllu", text = "text.txt", text_only = true }}

[runs.tok2vec.spacy]
configs = "tok2vec.cfg"
max_steps = 60
overrides = {{ "training.eval_frequency" = 25, "sizes.width" = 32 }}

[runs.pretrained]
like = "tok2vec"
spacy.floret = {{ rows = 200, width = 8, epochs = 1 }}
spacy.pretraining_steps = 1
spacy.overrides."components.tok2vec.model.embed.include_static_vectors" = true

[runs.mobilebert]
like = "tok2vec"
spacy.configs = ["tok2vec.cfg", "mobilebert.cfg"]
spacy.overrides."training.optimizer.learn_rate.warmup_steps" = 1
spacy.overrides."training.optimizer.learn_rate.initial_rate" = 0.003
[runs.mobilebert.spacy.mobilebert]
vocabulary = 200
max_steps = 4
batch_tokens = 300
config = {{ num_hidden_layers = 1, hidden_size = 32, intermediate_size = 32, embedding_size = 16, intra_bottleneck_size = 16, normalization_type = "layer_norm" }}

[runs.bocere]
{TINY}
"""  # noqa: E501
ARCHITECTURES = {"tok2vec": "pipeline", "pretrained": "pretrained", "mobilebert": "mobilebert", "bocere": "student"}


@pytest.fixture(scope="module")
def recipe(nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiment")
    text = (ROOT / "examples" / "prodigal_son.txt").read_text(encoding="utf-8")
    for name in ("train", "copy"):
        (folder / f"{name}.conllu").write_text(format_conllu(to_sentences(nlp(text))), encoding="utf-8")
    (folder / "text.txt").write_text(" ".join(reversed(text.split())).replace(".", ".\n"), encoding="utf-8")
    (folder / "recipe.toml").write_text(RECIPE)
    return folder / "recipe.toml"


@pytest.fixture(scope="module")
def out(recipe):
    """The experiment, killed once a stage has begun and then started again."""
    out = recipe.parent / "out"
    command = [sys.executable, "-m", "training", recipe, "--out", out, "--jobs", "2"]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, stderr=subprocess.DEVNULL) as first:
        while first.poll() is None and not any(out.glob("work/pipeline-*/spacy.log")):
            time.sleep(0.1)
        os.killpg(first.pid, signal.SIGKILL)
    assert not (out / "results").exists()
    assert "| mobilebert" in run(*command, cwd=ROOT).stdout
    return out


@pytest.mark.parametrize(("name", "stage"), ARCHITECTURES.items())
def test_each_architecture_learns_and_leaves_its_record(out, name, stage):
    result = json.loads((out / "results" / f"{name}.json").read_text(encoding="utf-8"))
    assert (result["recipe"]["name"], result["seed"]) == ("tiny", 0)
    if (ROOT / ".git").exists():
        assert result["commit"].startswith(run("git", "rev-parse", "HEAD", cwd=ROOT).stdout[:12])
    assert len(result["data_hashes"]["train.conllu"]) == 64
    assert result["seconds"] >= result["stages"][stage]["seconds"] > 0 < result["peak_memory_mb"]
    assert result["scores"]["spacy"].keys() >= {"xpos", "upos", "feats", "lemma", "uas", "las", "sentences"}
    if name == "bocere":
        assert result["logs"]["student"][-1]["upos"] > 50
        meta = json.loads((out / "models" / name / "meta.json").read_text(encoding="utf-8"))
        assert meta["performance"]["dep_las"] == pytest.approx(result["validation"]["raw"]["las"] / 100)
    else:
        first, *_, last = result["logs"]["pipeline"]
        assert last["scores"]["tag_acc"] > first["scores"]["tag_acc"]


def test_finished_runs_are_skipped_and_never_replaced(recipe, out):
    times = {path: path.stat().st_mtime_ns for path in out.rglob("*")}
    assert list(follow(recipe, out)) == list(ARCHITECTURES)
    changed = recipe.with_name("changed.toml")
    changed.write_text('extends = "recipe.toml"\nseed = 1')
    with pytest.raises(InputError, match=r"tok2vec.json: .* differs in `seed`"):
        follow(changed, out)
    with pytest.raises(InputError, match="has no run like"):
        follow(recipe, out, only="bert")
    assert times == {path: path.stat().st_mtime_ns for path in out.rglob("*")}


def test_docs_for_spacy_keep_the_annotation_and_leave_out_what_is_missing():
    gold = [sentence_of("He he PRON 2 nsubj Case=Nom", "com cuman VERB 0 root") for _ in range(2)]
    assert [analysis(s.words) for s in to_sentences(next(to_docs([gold])))] == [analysis(s.words) for s in gold]
    for word in gold[0].words + gold[1].words:
        word.head, word.deprel = None, "_"
    doc = next(to_docs([gold]))
    assert (doc.has_annotation("DEP"), doc.has_annotation("MORPH"), len(list(doc.sents))) == (False, True, 2)
