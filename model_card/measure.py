"""Measure the released weights. Every accuracy figure in the card and the docs comes from here."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from spacy.language import Language

import ang_bocere
from ang_bocere.convert import to_sentences
from ang_bocere.errors import InputError
from ang_bocere.scoring.entities import ALL, score_entities
from ang_bocere.scoring.evaluation import align_given, align_raw, documents, evaluate, running_text
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.sentence import Sentence
from ang_bocere.ud.validity import Tree, find_violations
from dataset_builder.dictionary.build import build_dictionary
from dataset_builder.revised.treebank import Joiner, build_revised
from dataset_builder.sources.entities import read_entities
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.gold import build_treebank
from dataset_builder.treebank.probes import read_pavia, read_rood
from model_card import editions
from model_card.previous import VERSION, compare_on_gold, load_previous
from training.runs.results import current_commit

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
    nlp, previous = ang_bocere.load(), load_previous()
    treebank = build_treebank()
    gold = treebank.configs["gold"]
    held_out = HeldOut.for_splits(gold)
    revised = build_revised(Joiner(gold, build_dictionary()), held_out)["test"]
    genres = {genre: [s for s in revised if s.get("genre") == genre] for genre in ("prose", "verse")}
    texts = {"`gold` test": gold["test"], **{f"`revised` test, {genre}": part for genre, part in genres.items()}}
    output = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", EXAMPLE], capture_output=True, encoding="utf-8", check=True
    )
    size = sum(path.stat().st_size for path in _weight_files())
    return {
        "commit": current_commit(),
        "weights": {"sha256": weights_digest(), "megabytes": round(size / 1e6, 1), "sources": nlp.meta["sources"]},
        "example": {"code": EXAMPLE, "output": output.stdout},
        "test": evaluate(nlp, gold["test"]),
        "validation": evaluate(nlp, gold["validation"])["protocols"],
        "previous": compare_on_gold(nlp, previous, treebank),
        "revised": {genre: _summarise(evaluate(nlp, part)) for genre, part in genres.items()},
        "names": measure_names(nlp, read_entities(held_out.overlaps)["test"]),
        "errors": {
            name: {VERSION: count_errors(previous, part), "this_version": count_errors(nlp, part)}
            for name, part in texts.items()
        },
        "editions": measure_editions(nlp, gold["validation"]),
        "probes": {
            "rood": evaluate(nlp, read_rood())["protocols"],
            "pavia": evaluate(nlp, read_pavia()["test"])["protocols"],
        },
    }


def _summarise(report: dict[str, Any]) -> dict[str, Any]:
    return {name: report[name] for name in ("size", "protocols", "entities", "crossing_arcs", "confidence")}


def measure_names(nlp: Language, gold: list[Sentence]) -> dict[str, dict[str, float]]:
    """By type in the text as it stands, and all together without its capitals."""
    scores = score_entities(align_raw(nlp, gold))
    return scores | {f"{ALL}, no capitals": score_entities(align_raw(nlp, editions.lower_case(gold)))[ALL]}


def count_errors(nlp: Language, gold: list[Sentence]) -> float:
    """Errors at the validator's level 3, in 1,000 tokens of the model's analysis of the running text."""
    sentences = [s for doc in nlp.pipe(map(running_text, documents(gold))) for s in to_sentences(doc)]
    errors = sum(len(list(find_violations(Tree.of(sentence.words)))) for sentence in sentences)
    return round(1000 * errors / sum(len(sentence.words) for sentence in sentences), 2)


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
