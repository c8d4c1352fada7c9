"""What related languages add, on the Pavia treebank and on `gold`."""

from itertools import product

from experiments.pages.runs import PUBLISHED, Runs, table

SETTINGS = {"treebanks": "Treebanks only", "text": "With text and dictionaries"}
SUPPORT = {"alone": "none", "icelandic": "Icelandic", "german": "German", "swedish": "Swedish", "all": "all three"}
ON_GOLD = {
    "alone": "none",
    "alone-reseeded": "none, another seed",
    **{name: SUPPORT[name] for name in ("icelandic", "german", "swedish")},
}


def tables(runs: Runs) -> dict[str, str]:
    def gain(setting: str, support: str) -> str | None:
        return None if support == "alone" else f"{runs.gap(f'{setting}-{support}', f'{setting}-alone', 'las'):+}"

    pavia: list[list[object]] = []
    for setting, support in product(SETTINGS, SUPPORT):
        if (name := f"{setting}-{support}") not in runs.results:
            continue
        conll18, validation = runs[name]["scores"]["conll18"], runs[name]["validation"]["given"]["las"]
        scores = [conll18["uas"], conll18["las"], f"{runs.estimate(name, 'las')}", gain(setting, support), validation]
        pavia.append([SETTINGS[setting], SUPPORT[support], *scores])
    for support, theirs in PUBLISHED["transfer"].items():
        pavia.append(["UUParser, as published", SUPPORT[support], theirs["uas"], theirs["las"], None, None, None])
    gold = [
        [title, *runs.values(f"gold-{name}", ["upos", "feats", "uas", "las"]), gain("gold", name)]
        for name, title in ON_GOLD.items()
    ]
    header = ["UAS, conll18", "LAS, conll18", "LAS, spaCy", "Its gain", "Validation LAS, spaCy"]
    return {
        "pavia": table(["Setting", "Support", *header], pavia, text_columns=2),
        "gold": table(["Support", "UPOS", "FEATS", "UAS", "LAS", "Gain in LAS"], gold),
    }
