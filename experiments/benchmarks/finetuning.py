"""What fine-tuning on another treebank gains, forgets and costs."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy

import ang_bocere
from ang_bocere.ud.conllu import read_conllu
from training.recipes.schema import Source
from training.runs.adaptation import finetune, score_given


def time_finetuning(data: Path) -> dict[str, Any]:
    train, test, gold = (read_conllu(data / f"{name}.conllu") for name in ("pavia-train", "pavia-test", "validation"))
    with TemporaryDirectory() as out:
        started = time.perf_counter()
        pavia = finetune(train, test, Path(out), source=Source(title="pavia", licence="CC-BY-NC-SA-4.0"))
        seconds = round(time.perf_counter() - started)
        models = {"before": ang_bocere.load(), "after": spacy.load(out)}
    scores = {f"`pavia` test, {when}": row for when, row in pavia.items()}
    scores |= {f"`gold` validation, {when}": score_given(nlp, gold) for when, nlp in models.items()}
    return {"seconds": seconds, "scores": scores}
