"""The analyses of Martín Arista et al. (2025), on our runs."""

from itertools import product

import numpy as np

from experiments.pages.bootstrap import Estimate
from experiments.pages.runs import HOLDS, NOT_SHOWN, PUBLISHED, WITH_MEAN, Claim, Runs, claims_table, table

ARCHITECTURES = {"tok2vec": "Default", "pretrained": "Pretrained", "mobilebert": "MobileBERT", "bocere": "bocere"}
SIZES = (1000, 5000, 10000, 20000)
LARGEST = {name: f"{name}-{SIZES[-1]}" for name in ARCHITECTURES}
# The stages that read the unlabelled text alone, and serve all four sizes.
UNLABELLED_STAGES = ("text", "features", "pretrained", "mobilebert")


def tables(runs: Runs) -> dict[str, str]:
    return {
        "claims": _claims(runs),
        "scores": _scores(runs),
        "published": _beside_published(runs),
        "gaps": _gaps(runs),
        "spread": _spread(runs),
        "cost": _cost(runs),
    }


def title(runs: Runs, architecture: str) -> str:
    """MobileBERT's name comes with its budget, which limits its scores."""
    if architecture != "mobilebert":
        return ARCHITECTURES[architecture]
    return f"{ARCHITECTURES[architecture]} ({runs[LARGEST[architecture]]['seconds'] / 60:.0f} core-minutes)"


def _scores(runs: Runs) -> str:
    rows = [
        [title(runs, name), size, *runs.values(f"{name}-{size}", WITH_MEAN)]
        for name, size in product(ARCHITECTURES, SIZES)
    ]
    return table(["Architecture", "Words", *WITH_MEAN.values()], rows)


def _beside_published(runs: Runs) -> str:
    columns: dict[str, list[object]] = {}
    for name, run in LARGEST.items():
        columns[title(runs, name)] = [f"{runs.estimate(run, metric)}" for metric in WITH_MEAN]
        if published := PUBLISHED["study"].get(name):
            columns[f"{ARCHITECTURES[name]}, published"] = list(map(published.get, WITH_MEAN))
    return table(["Metric", *columns], zip(WITH_MEAN.values(), *columns.values(), strict=True))


def _gaps(runs: Runs) -> str:
    published = PUBLISHED["study"]
    columns: dict[str, list[object]] = {}
    for name, run in list(LARGEST.items())[1:]:
        columns[title(runs, name)] = [f"{runs.gap(run, LARGEST['tok2vec'], metric):+}" for metric in WITH_MEAN]
        if name in published:
            shared = published[name].keys() & published["tok2vec"].keys()
            gaps = {metric: f"{published[name][metric] - published['tok2vec'][metric]:+.2f}" for metric in shared}
            columns[f"{ARCHITECTURES[name]}, published"] = list(map(gaps.get, WITH_MEAN))
    return table(["Metric", *columns], zip(WITH_MEAN.values(), *columns.values(), strict=True))


def _spread(runs: Runs) -> str:
    rows = [[title(runs, name), *(f"{_deviation(runs, name, size)}" for size in SIZES)] for name in ARCHITECTURES]
    return table(["Architecture", *(f"{size:,} words" for size in SIZES)], rows)


def _deviation(runs: Runs, architecture: str, size: int) -> Estimate:
    return runs.across_metrics(f"{architecture}-{size}", np.std)


def _cost(runs: Runs) -> str:
    rows = []
    for name, run in LARGEST.items():
        result = runs[run]
        unlabelled = sum(cost["seconds"] for stage, cost in result["stages"].items() if stage in UNLABELLED_STAGES)
        minutes = [f"{seconds / 60:.1f}" for seconds in (unlabelled, result["seconds"] - unlabelled)]
        speed, crossing = round(result["scores"]["tokens_per_second"], -2), result["scores"]["crossing_arcs"]["recall"]
        rows.append(
            [ARCHITECTURES[name], *minutes, result["peak_memory_mb"], speed, *runs.values(run, ["mean"]), crossing]
        )
    header = ["Minutes on text", "Minutes on the treebank", "Peak MB", "Tokens/s", "Mean", "Recall of crossing arcs"]
    return table(["Architecture", *header], rows)


def _claims(runs: Runs) -> str:
    default, pretrained, bert = (PUBLISHED["study"][name] for name in ("tok2vec", "pretrained", "mobilebert"))

    def pretraining(metric: str, size: int = SIZES[-1]) -> Estimate:
        return runs.gap(f"pretrained-{size}", f"tok2vec-{size}", metric)

    def growth(step: int) -> Estimate:
        return runs.gap(f"pretrained-{SIZES[step + 1]}", f"pretrained-{SIZES[step]}", "las")

    def shortfall(metric: str) -> Estimate:
        return runs.gap(LARGEST["tok2vec"], LARGEST["mobilebert"], metric)

    def narrowing(name: str) -> Estimate:
        return _deviation(runs, name, SIZES[0]) - _deviation(runs, name, SIZES[-1])

    spreads = {name: _deviation(runs, name, SIZES[-1]) for name in ARCHITECTURES}
    return claims_table(
        [
            Claim(
                "Pretraining raises the mean",
                f"{pretrained['mean'] - default['mean']:+.2f}",
                pretraining("mean"),
                at_first=NOT_SHOWN,
            ),
            Claim(
                "It raises LAS", f"{pretrained['las'] - default['las']:+.2f}", pretraining("las"), at_first=NOT_SHOWN
            ),
            Claim("It raises the mean at 1,000 words", "", pretraining("mean", SIZES[0]), at_first=HOLDS),
            Claim(
                "It helps LAS more than lemmas",
                f"{pretrained['las'] - default['las'] - pretrained['lemma'] + default['lemma']:+.2f}",
                pretraining("las") - pretraining("lemma"),
                at_first=NOT_SHOWN,
            ),
            Claim(
                "The default beats MobileBERT on the mean", f"{default['mean'] - bert['mean']:+.2f}", shortfall("mean")
            ),
            Claim("MobileBERT loses more on LAS than on UPOS", "", shortfall("las") - shortfall("upos")),
            Claim(
                "LAS rises from 1,000 to 5,000 words",
                f"{PUBLISHED['first_gain']['pretrained']:+.2f}",
                growth(0),
                at_first=HOLDS,
            ),
            Claim("That step gains more than the next", "", growth(0) - growth(1), at_first=HOLDS),
            Claim("LAS still rises from 10,000 to 20,000 words", "", growth(2), at_first=HOLDS),
            Claim(
                "More data narrows each one's spread (the least narrowing)",
                "",
                Estimate.combine(np.min, list(map(narrowing, PUBLISHED["study"]))),
                at_first=HOLDS,
            ),
            Claim("Pretraining narrows the spread", "", spreads["tok2vec"] - spreads["pretrained"], at_first=NOT_SHOWN),
            Claim("MobileBERT's spread is wider than the default's", "", spreads["mobilebert"] - spreads["tok2vec"]),
        ]
    )
