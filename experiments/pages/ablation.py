"""What each step of MATILDA's recipe adds."""

from experiments.pages.runs import HOLDS, NOT_SHOWN, PUBLISHED, Claim, Runs, claims_table, table
from model_card.card import METRICS

# Each run, with its title and the run that it is one step away from.
STEPS = {
    "gold": ("Gold only", None),
    "floret": ("+ floret vectors", "gold"),
    "pretrained": ("+ pretraining", "floret"),
    "silver": ("+ silver data", "pretrained"),
    "silver-morphology": ("Silver, with a gold-only parser", "silver"),
    "silver-morphology-longer": ("The same, trained longer", "silver"),
    "spelling-variants": ("Silver, + generated spelling variants", "silver"),
    "bocere-gold": ("bocere, gold only, pretrained", None),
    "bocere-silver": ("+ silver data", "bocere-gold"),
    "bocere-silver-morphology": ("Silver, with gold-only syntax", "bocere-silver"),
}
LEMMAS = {"lemmas-upstream": "As upstream writes them", "lemmas-normalised": "Normalised"}


def tables(runs: Runs) -> dict[str, str]:
    matilda = PUBLISHED["matilda"]
    steps: list[list[object]] = [
        [title, *runs.values(name, METRICS), before and f"{runs.gap(name, before, 'las'):+}"]
        for name, (title, before) in STEPS.items()
    ]
    steps.append(["MATILDA, as published", *map(matilda["scores"].get, METRICS), None])
    published = matilda["lemma_before_normalising"], matilda["scores"]["lemma"]
    lemmas = [
        [title, f"{runs.estimate(name, 'lemma')}", theirs]
        for (name, title), theirs in zip(LEMMAS.items(), published, strict=True)
    ]
    claims = [
        Claim("floret vectors raise LAS", "", runs.gap("floret", "gold", "las")),
        Claim("Pretraining raises it further", "", runs.gap("pretrained", "floret", "las"), at_first=NOT_SHOWN),
        Claim("Silver data raises it further", "", runs.gap("silver", "pretrained", "las"), at_first=HOLDS),
        Claim(
            "Silver morphology alone raises FEATS",
            "",
            runs.gap("silver-morphology", "pretrained", "feats"),
            at_first=NOT_SHOWN,
        ),
        Claim(
            "A gold-only parser costs LAS, even if trained longer",
            f"{matilda['gold_syntax_cost']:+.1f}",
            runs.gap("silver", "silver-morphology-longer", "las"),
            at_first=NOT_SHOWN,
        ),
        Claim(
            "Synthetic text (here, spelling variants) raises LAS",
            "",
            runs.gap("spelling-variants", "silver", "las"),
            at_first=NOT_SHOWN,
        ),
        Claim("Normalising raises lemma accuracy", "", runs.gap("lemmas-normalised", "lemmas-upstream", "lemma")),
    ]
    return {
        "steps": table(["Run", *METRICS.values(), "Step's gain in LAS"], steps),
        "lemmas": table(["Lemmas", "Accuracy", "Published"], lemmas),
        "claims": claims_table(claims),
    }
