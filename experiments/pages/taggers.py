"""The Early Modern English scenarios, and the Older Scots workflow on the same plays."""

from itertools import product

import numpy as np

from experiments.pages.runs import Runs, table
from training.runs.results import Result

SCENARIOS = {
    "modern-on-later": "0: modern English, on the later plays",
    "modern-on-earliest": "0: modern English, on the earliest",
    "later": "1: later plays, cross-validated",
    "later-on-earliest": "2: later plays, on the earliest",
    "earliest": "3: earliest, cross-validated, with the later",
}
# Each variant, with its title and the variant that it adds to.
VARIANTS = {"plain": ("plain", None), "vectors": ("+ vectors", "plain"), "candidates": ("+ candidate tags", "vectors")}
STARTS = {"scratch": "From scratch", "vectors": "With vectors", "warm-start": "Warm start from modern English"}
ROUNDS = {"added-0": "None", "added-2000": "2,000 words", "added-all": "All its training part"}
EARLIEST = "earliest/caesar-and-pompey.xml"


def scenario_table(runs: Runs) -> str:
    rows = []
    for scenario, (variant, (title, before)) in product(SCENARIOS, VARIANTS.items()):
        name = f"{scenario}-{variant}"
        gain = before and f"{runs.gap(name, f'{scenario}-{before}', 'upos'):+}"
        label = "" if before else SCENARIOS[scenario]
        rows.append([label, title, *runs.values(name, ["upos"]), gain, *_by_familiarity(runs.folds(name), "upos")])
    return table(["Test", "Tagger", "UPOS", "Gain", "Known", "Unknown", "Share unknown"], rows, text_columns=2)


def workflow_tables(runs: Runs) -> dict[str, str]:
    starts = [
        [
            title,
            *runs.values(name, ["upos", "xpos"]),
            None if name == "scratch" else f"{runs.gap(name, 'scratch', 'xpos'):+}",
            *_by_familiarity(runs.folds(name), "xpos")[:2],
        ]
        for name, title in STARTS.items()
    ]
    rounds = [
        [title, *map(runs[name]["scores"]["texts"][EARLIEST].get, ("upos", "xpos"))] for name, title in ROUNDS.items()
    ]
    tags = [[f"`{tag}`", *row.values()] for tag, row in runs["warm-start"]["scores"]["tags"].items()]
    return {
        "starts": table(["Start", "UPOS", "NUPOS", "Gain in NUPOS", "Known", "Unknown"], starts),
        "rounds": table(["Added of the third play", "UPOS", "NUPOS"], rounds),
        "tags": table(["Tag", "Words", "Precision", "Recall", "F1"], tags),
    }


def _by_familiarity(folds: list[Result], metric: str) -> list[float]:
    """Accuracy on known and on unknown words, and the percentage that is unknown."""
    groups = [[fold["scores"]["familiarity"][group] for fold in folds] for group in ("known", "unknown")]
    words = [[row["words"] for row in group] for group in groups]
    accuracies = [float(np.average([row[metric] for row in g], weights=w)) for g, w in zip(groups, words, strict=True)]
    return [*accuracies, 100 * sum(words[1]) / sum(map(sum, words))]
