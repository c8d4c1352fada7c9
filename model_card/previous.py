"""Score the last release beside this one, so that a change of convention is not taken for a gain."""

import subprocess
import tarfile
from io import BytesIO
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language

from ang_bocere.scoring.evaluation import align_raw
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.sentence import Sentence
from dataset_builder.treebank.gold import Treebank
from dataset_builder.treebank.report import unmoved_arcs
from training import ROOT

VERSION, COMMIT = "1.1.0", "9dddbcd"


def load_previous() -> Language:
    """Its weights, from the repository's history, under today's code."""
    archive = subprocess.check_output(["git", "archive", f"{COMMIT}:ang_bocere/weights"], cwd=ROOT)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        return spacy.load(folder)


def compare_on_gold(nlp: Language, previous: Language, treebank: Treebank) -> dict[str, dict[str, float]]:
    """Raw scores on `gold` test."""
    old, new = treebank.repaired.configs["gold"]["test"], treebank.configs["gold"]["test"]
    is_unmoved = [flag for sentence in unmoved_arcs(treebank, "test") for flag in sentence]
    return {
        f"{VERSION}, without the conventions": _score(previous, old, is_unmoved),
        f"{VERSION}, with the conventions": _score(previous, new, is_unmoved),
        "This version, with the conventions": _score(nlp, new, is_unmoved),
    }


def _score(nlp: Language, gold: list[Sentence], is_unmoved: list[bool]) -> dict[str, float]:
    alignments = align_raw(nlp, gold)
    pairs = (pair for alignment in alignments for pair in alignment.pairs)
    right = [
        ours is not None and (ours.head, ours.word.deprel) == (theirs.head, theirs.word.deprel)
        for (theirs, ours), counts in zip(pairs, is_unmoved, strict=True)
        if counts and theirs.word.deprel != "punct"
    ]
    scores = {name: score for name, score in score_with_spacy(alignments).items() if name != "tokens"}
    return scores | {"las_unmoved": round(100 * sum(right) / len(right), 2)}
