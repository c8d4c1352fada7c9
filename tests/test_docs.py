"""The figures and the commands in the docs are those of today's product."""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest
import spacy

from ang_bocere.editing.cells import Edit, correct
from ang_bocere.scoring.evaluation import evaluate
from ang_bocere.ud.conllu import format_conllu, read_conllu
from model_card.measure import load_metrics
from model_card.pages import render_pages
from support import ROOT, blocks, run


def test_the_recorded_scores_are_those_of_the_weights(nlp, treebank):
    measured, recorded = evaluate(nlp, treebank.configs["gold"]["test"]), load_metrics()["test"]
    for protocol, scores in recorded["protocols"].items():
        # Another processor may round a near tie the other way.
        assert measured["protocols"][protocol] == pytest.approx(scores, abs=0.1)


def test_the_pages_show_the_recorded_figures():
    for path, text in render_pages().items():
        assert path.read_text(encoding="utf-8") == text, "run `python -m model_card`"


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/dictionary.md"])
def test_python_examples_run(page):
    assert "cyning" in run(sys.executable, "-c", "\n".join(blocks(page, "python")), cwd=ROOT).stdout


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)(.+?)\)", page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, link))
    assert not broken


def test_the_tutorial(tmp_path, nlp):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    variables = os.environ | {"PYTHONPATH": str(ROOT), "BOCERE_SOURCES": str(tmp_path / "nowhere")}
    outputs = []
    for program, *arguments in map(shlex.split, "".join(blocks("docs/tutorial.md", "sh")).splitlines()):
        if arguments[0] == "check":
            correct_as_in_the_demo(nlp, tmp_path)
        outputs.append(run(Path(sys.executable).with_name(program), *arguments, cwd=tmp_path, env=variables).stdout)
    assert "son.conllu:2 [12]" in outputs[2]
    assert "Training on 4 sentences" in outputs[-2]
    assert "\tmīn-lemma\t" in (tmp_path / "again.conllu").read_text(encoding="utf-8")
    assert spacy.load(tmp_path / "my-model").meta["sources"][-1]["title"] == "corrected.conllu"


def correct_as_in_the_demo(nlp, folder):
    sentences = read_conllu(folder / "son.conllu")
    for index in range(5):
        edits = [Edit(2, "lemma", "mīn-lemma"), Edit(0, "checked", "yes")]
        sentences[index], refusals = correct(nlp, sentences[index], edits)
        assert not refusals
    (folder / "corrected.conllu").write_text(format_conllu(sentences), encoding="utf-8")
