"""bocere beside the baselines: accuracy, and speed measured in turns in one process."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import ang_bocere
from ang_bocere.lang.tokenizer import split
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.evaluation import documents, running_text
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.conllu import parse_conllu, read_conllu
from experiments.baselines import NAMES, System, baseline
from experiments.baselines.spacy_default import from_pipeline
from experiments.benchmarks.texts import paragraphs, sentences

ROUNDS = 3
WORDS = 60_000
SENTENCES = 50
# Stanza is timed on less text, or it would take most of the run.
SLOW_SYSTEMS = {"stanza_capped": 8}


def train_baseline(name: str, data: Path, work: Path) -> None:
    out = work / name
    if not (out / "seconds").exists():
        out.mkdir(parents=True, exist_ok=True)
        started = time.process_time()
        baseline(name).train(data, out)
        (out / "seconds").write_text(str(round(time.process_time() - started)))


def compare(names: list[str], data: Path, work: Path) -> dict[str, dict[str, Any]]:
    """Each round loads every system anew, so that no cache has met the text."""
    loaders: dict[str, Callable[[], System]] = {"bocere": lambda: from_pipeline(ang_bocere.load())}
    loaders |= {name: partial(baseline(name).load, work / name) for name in names}
    speeds: dict[str, list[float]] = {name: [] for name in loaders}
    latencies: dict[str, list[float]] = {name: [] for name in loaders}
    for _ in range(ROUNDS):
        for name, load in loaders.items():
            system = load()
            texts = paragraphs(data, WORDS // SLOW_SYSTEMS.get(name, 1))
            latencies[name] += [_seconds(system, [sentence]) for sentence in sentences(data, SENTENCES)]
            speeds[name].append(sum(len(split(text)[0]) for text in texts) / _seconds(system, texts))

    gold = list(documents(read_conllu(data / "test.conllu")))
    table = {}
    for name, load in loaders.items():
        outputs = load()([running_text(document) for document in gold])()
        scores = score_with_spacy(
            [Alignment(g, list(parse_conllu(text))) for g, text in zip(gold, outputs, strict=True)]
        )
        table[NAMES.get(name, name)] = {
            "tokens_per_second": round(median(speeds[name])),
            "times_slower": round(
                median(ours / theirs for ours, theirs in zip(speeds["bocere"], speeds[name], strict=True)), 2
            ),
            "sentence_milliseconds": round(1000 * median(latencies[name]), 2),
            "training_minutes": round(int((work / name / "seconds").read_text()) / 60) if name in NAMES else None,
            "scores": scores,
        }
    return table


def _seconds(system: System, texts: list[str]) -> float:
    started = time.perf_counter()
    system(texts)
    return time.perf_counter() - started
