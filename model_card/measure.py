"""Measure the released weights. Every accuracy figure in the card and the docs comes from here."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from spacy.language import Language

import ang_bocere
from ang_bocere.errors import InputError
from ang_bocere.scoring.evaluation import align_given, align_raw, evaluate
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.sentence import Sentence
from dataset_builder.treebank.gold import build_treebank
from dataset_builder.treebank.probes import read_pavia, read_rood
from model_card import editions

METRICS = Path(__file__).with_name("metrics.json")
EXAMPLE = """\
import spacy

nlp = spacy.load("ang_bocere")
for token in nlp("Se mann com to us þe þa boc wrat."):
    print(f"{token.text:6}{token.lemma_:8}{token.pos_:7}{token.dep_:11}{token.head.text}")
"""


def _weight_files() -> list[Path]:
    return sorted(path for path in ang_bocere.WEIGHTS.rglob("*") if path.is_file())


def weights_digest() -> str:
    digest = hashlib.sha256()
    for path in _weight_files():
        digest.update(path.relative_to(ang_bocere.WEIGHTS).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def load_metrics() -> dict[str, Any]:
    metrics = json.loads(METRICS.read_text(encoding="utf-8"))
    if metrics["weights"]["sha256"] != weights_digest():
        raise InputError(f"{METRICS}: was measured on other weights; run `python -m model_card --measure`")
    return metrics


def measure() -> dict[str, Any]:
    nlp = ang_bocere.load()
    gold = build_treebank().configs["gold"]
    output = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", EXAMPLE], capture_output=True, encoding="utf-8", check=True
    )
    size = sum(path.stat().st_size for path in _weight_files())
    return {
        "weights": {"sha256": weights_digest(), "megabytes": round(size / 1e6, 1), "sources": nlp.meta["sources"]},
        "example": {"code": EXAMPLE, "output": output.stdout},
        "test": evaluate(nlp, gold["test"]),
        "validation": evaluate(nlp, gold["validation"])["protocols"],
        "editions": measure_editions(nlp, gold["validation"]),
        "probes": {
            "rood": evaluate(nlp, read_rood())["protocols"],
            "pavia": evaluate(nlp, read_pavia()["test"])["protocols"],
        },
    }


def measure_editions(nlp: Language, gold: list[Sentence]) -> dict[str, dict[str, float]]:
    versions = {
        "As in the treebank": gold,
        **{name: editions.respell(gold, spelling) for name, spelling in editions.SPELLINGS.items()},
        "No capitals": editions.lower_case(gold),
        "Manuscript pointing, no capitals": editions.pointed(gold),
        "No punctuation, no capitals": editions.lower_case(editions.unpunctuated(gold)),
    }
    table = {}
    for name, sentences in versions.items():
        raw, given = (score_with_spacy(align(nlp, sentences)) for align in (align_raw, align_given))
        table[name] = {"sentences": raw["sentences"], "upos": raw["upos"], "las": raw["las"], "las_given": given["las"]}
    return table
