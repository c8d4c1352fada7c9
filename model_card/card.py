"""The cards of the released model and of a model that a user trained."""

from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCardData

from ang_bocere.views.templates import render_card

TEMPLATES = Path(__file__).with_name("templates")
METRIC_TYPES = {
    "upos": ("accuracy", "UPOS"),
    "xpos": ("accuracy", "XPOS"),
    "feats": ("accuracy", "FEATS"),
    "lemma": ("accuracy", "Lemma"),
    "uas": ("f_score", "UAS"),
    "las": ("f_score", "LAS"),
    "sentences": ("f_score", "Sentence F"),
}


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
        **metrics,
    )


def trained_card(
    meta: dict[str, Any], report: dict[str, Any] | None, *, name: str, wheel_url: str, gold_name: str
) -> str:
    results = _eval_results(report, dataset_type="custom", dataset_name=gold_name) if report else None
    language = meta.get("hub_language") or meta["lang"].replace("xx", "multilingual")
    metadata = _metadata(name, language, meta["license"], results)
    values = {
        "name": name,
        "language": language,
        "meta": meta,
        "report": report,
        "gold_name": gold_name,
        "wheel_url": wheel_url,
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
            metric_type=kind,
            metric_name=f"{title} (raw text)",
            metric_value=scores[key],
            **dataset,
        )
        for key, (kind, title) in METRIC_TYPES.items()
        if key in scores
    ]
