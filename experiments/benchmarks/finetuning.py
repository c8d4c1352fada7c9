"""What fine-tuning gains, forgets and costs: on a few sentences in the model's conventions, and on another treebank."""

import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import spacy

import ang_bocere
from ang_bocere.ud.conllu import read_conllu
from ang_bocere.ud.sentence import Sentence
from training.recipes.schema import Source
from training.runs.adaptation import finetune, score_given

FEW = (2, 10, 30)


def time_finetuning(data: Path) -> dict[str, Any]:
    names = ("pavia-train", "pavia-test", "revised-validation", "validation")
    train, test, revised, gold = (read_conllu(data / f"{name}.conllu") for name in names)
    before = score_given(ang_bocere.load(), gold)

    def trial(corrections: list[Sentence], scored: list[Sentence]) -> dict[str, float]:
        with TemporaryDirectory() as out:
            started = time.perf_counter()
            own = finetune(corrections, scored, Path(out), source=Source(title="corrections", licence="unknown"))
            row: dict[str, float] = {"seconds": round(time.perf_counter() - started)}
            after = score_given(spacy.load(out), gold)
        row |= {f"{name}_{when}": own[when][name] for name in ("las", "feats") for when in ("before", "after")}
        return row | {f"{name}_change_on_gold": round(after[name] - before[name], 2) for name in ("las", "feats")}

    samples = [Random(0).sample(revised, size) for size in FEW]
    rows = {f"{len(sample)} sentences": trial(sample, sample) for sample in samples}
    return rows | {"`pavia` train": trial(train, test)}
