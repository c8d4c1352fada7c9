"""The cards of the released model and of a model that a user trained."""

from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCardData

import ang_bocere
from ang_bocere.convert import to_sentences
from ang_bocere.ud.layers import GLOSS
from ang_bocere.ud.sentence import BLANK, ENTITY, Sentence
from ang_bocere.views.tables import format_table
from ang_bocere.views.templates import render, render_card

TEMPLATES = Path(__file__).with_name("templates")
METRICS = {
    "xpos": "XPOS",
    "upos": "UPOS",
    "feats": "FEATS",
    "lemma": "Lemma",
    "uas": "UAS",
    "las": "LAS",
    "sentences": "Sentence F",
}
F_SCORES = ("uas", "las", "sentences")
BEOWULF = """\
Hwæt! Wē Gār-Dena    in gēardagum,
þēodcyninga,    þrym gefrūnon,
hū ðā æþelingas    ellen fremedon.
Oft Scyld Scēfing    sceaþena þrēatum,
monegum mǣgþum,    meodosetla oftēah,
egsode eorlas."""


def released_card(metrics: dict[str, Any], *, wheel_url: str, dataset_id: str, space_id: str | None) -> str:
    results = _eval_results(
        metrics["test"],
        dataset_type=dataset_id,
        dataset_name="Old English UD",
        dataset_config="gold",
        dataset_split="test",
    )
    metadata = _metadata("ang_bocere", "ang", "CC-BY-SA-4.0", results, datasets=[dataset_id])
    return render_card(
        TEMPLATES / "card.md.jinja",
        metadata.to_yaml(),
        wheel_url=wheel_url,
        dataset_id=dataset_id,
        space_id=space_id,
        beowulf=BEOWULF,
        analyses=list(map(format_analysis, to_sentences(ang_bocere.load()(BEOWULF)))),
        **metrics,
    )


def format_analysis(sentence: Sentence) -> str:
    rows = []
    for number, word in enumerate(sentence.words, start=1):
        features = word.feats.replace("|", " ")
        cells = [word.form, word.lemma, word.get(GLOSS), word.upos, features, word.head, word.deprel, word.get(ENTITY)]
        rows.append([number, *(None if cell == BLANK else cell for cell in cells)])
    return format_table(["", "Word", "Lemma", "Gloss", "UPOS", "Features", "Head", "Relation", "Entity"], rows)


def metric_section(*, wheel_url: str, space_id: str) -> str:
    """What the Space's card says of the metric."""
    return render(TEMPLATES / "metric.md.jinja", wheel_url=wheel_url, space_id=space_id)


def hub_language_of(meta: dict[str, Any]) -> str:
    return meta.get("hub_language") or meta["lang"].replace("xx", "multilingual")


def trained_card(
    meta: dict[str, Any], report: dict[str, Any] | None, *, name: str, wheel_urls: list[str], gold_name: str
) -> str:
    results = _eval_results(report, dataset_type="custom", dataset_name=gold_name) if report else None
    language = hub_language_of(meta)
    metadata = _metadata(name, language, meta["license"], results)
    values = {
        "name": name,
        "language": language,
        "meta": meta,
        "report": report,
        "gold_name": gold_name,
        "wheel_urls": wheel_urls,
    }
    return render_card(TEMPLATES / "trained.md.jinja", metadata.to_yaml(), **values)


def _metadata(name: str, language: str, licence: str, results: list[EvalResult] | None, **more: Any) -> ModelCardData:
    return ModelCardData(
        model_name=name,
        language=[language],
        license=licence.lower(),
        library_name="spacy",
        pipeline_tag="token-classification",
        tags=["spacy", "universal-dependencies", "dependency-parsing", "lemmatization"],
        eval_results=results,
        **more,
    )


def _eval_results(report: dict[str, Any], **dataset: Any) -> list[EvalResult]:
    scores = report["protocols"]["raw"]
    return [
        EvalResult(
            task_type="token-classification",
            metric_type="f_score" if key in F_SCORES else "accuracy",
            metric_name=f"{title} (raw text)",
            metric_value=scores[key],
            **dataset,
        )
        for key, title in METRICS.items()
        if key in scores
    ]
