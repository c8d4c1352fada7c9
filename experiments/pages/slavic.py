"""OldSlavNet's comparison of specialised and generic parsers."""

from pathlib import PurePosixPath

import numpy as np

from experiments.pages.runs import PUBLISHED, Runs, table

MODELS = {
    "east": "East Slavic",
    "south": "South Slavic",
    "generic": "Generic",
    "generic-serbian": "Generic + Serbian",
}
TEXTS = {
    "cu_proiel": "Marianus",
    "sergrad": "Sergij",
    "lav": "Primary Chronicle (out of domain)",
    "supr": "Suprasliensis (out of domain)",
}
OUT_OF_DOMAIN = ("lav", "supr")


def tables(runs: Runs) -> dict[str, str]:
    def scores(model: str, texts: list[str], variety: str | None = None) -> str:
        """UAS and LAS over some texts."""
        by_path = {PurePosixPath(name): row for name, row in runs[model]["scores"]["texts"].items()}
        rows = [row for path, row in by_path.items() if path.stem in texts and variety in (None, path.parent.name)]
        weights = [row["words"] for row in rows]
        return " / ".join(f"{np.average([row[key] for row in rows], weights=weights):.2f}" for key in ("uas", "las"))

    rows: list[list[object]] = [
        [
            title,
            *(scores(model, [text]) for model in MODELS),
            "{uas:.2f} / {las:.2f}".format(**PUBLISHED["slavic"][text]),
        ]
        for text, title in TEXTS.items()
    ]
    in_domain = [
        stem for name in runs["generic"]["scores"]["texts"] if (stem := PurePosixPath(name).stem) not in OUT_OF_DOMAIN
    ]
    for variety in ("east", "south"):
        rows.append(
            [f"All {MODELS[variety]} in domain", *(scores(model, in_domain, variety) for model in MODELS), None]
        )
    sizes = [
        [title, runs[model]["sizes"]["train"]["words"], runs[model]["validation"]["given"]["las"]]
        for model, title in MODELS.items()
    ]
    return {
        "scores": table(["Test text", *MODELS.values(), "OldSlavNet, published"], rows),
        "sizes": table(["Model", "Training words", "LAS on all validation texts"], sizes),
        "serbian": f"{runs.gap('generic-serbian', 'generic', 'las'):+}",
    }
