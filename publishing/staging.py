"""Build each repository in a folder."""

import json
import keyword
import re
import shutil
from pathlib import Path
from typing import Any

from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id
from packaging.version import InvalidVersion, Version

from ang_bocere.components.loading import load_model
from ang_bocere.errors import InputError
from ang_bocere.scoring.evaluation import evaluate
from ang_bocere.search.dataset import CORPUS_FILE
from ang_bocere.ud.check import read_checked, read_inventory
from dataset_builder.repository.writing import write_repository
from model_card.card import hub_language_of, metric_section, released_card, trained_card
from model_card.measure import load_metrics
from publishing.repositories import Repository
from publishing.wheels import build_model_wheel, build_wheel
from training import ROOT
from training.export.licences import joint_licence
from training.export.performance import performance_meta
from training.recipes.schema import check_hub_language

NAMES = {"dataset": "old-english-ud", "model": "ang_bocere", "space": "bocere"}
_WHEEL_IN_METRIC = "PATH/TO/CHECKOUT"
_STAMP = ".bocere-staging"


def stage_release(owner: str, out: Path, *, with_space: bool = True) -> list[Repository]:
    metrics = load_metrics()
    dataset, model, space = _prepare(out, owner, NAMES)
    write_repository(dataset.folder, dataset.repo_id)

    wheel_url = model.url_of(build_wheel(ROOT, model.folder).name)
    card = released_card(
        metrics, wheel_url=wheel_url, dataset_id=dataset.repo_id, space_id=space.repo_id if with_space else None
    )
    (model.folder / "README.md").write_text(card, encoding="utf-8")

    _stage_space(space, wheel_url, dataset.folder)

    repositories = [dataset, model, space] if with_space else [dataset, model]
    for repository in repositories:
        repository.seal()
    return repositories


def _stage_space(space: Repository, wheel_url: str, dataset: Path) -> None:
    """The demo, with the corpus that it searches, and the metric."""
    folder = space.folder
    shutil.copytree(ROOT / "space", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    (folder / CORPUS_FILE).parent.mkdir(exist_ok=True)
    shutil.copy(dataset / CORPUS_FILE, folder / CORPUS_FILE)

    requirements = [line for line in (folder / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    (folder / "requirements.txt").write_text("\n".join([*requirements, f"ang_bocere @ {wheel_url}", ""]))

    metric = (ROOT / "model_card" / "ud_parsing" / "ud_parsing.py").read_text(encoding="utf-8")
    # `evaluate.load("OWNER/bocere")` looks for a script with the Space's name.
    (folder / f"{NAMES['space']}.py").write_text(metric.replace(_WHEEL_IN_METRIC, wheel_url), encoding="utf-8")
    with (folder / "README.md").open("a", encoding="utf-8") as card:
        card.write(f"\n{metric_section(wheel_url=wheel_url, space_id=space.repo_id)}")


def stage_trained(
    owner: str, out: Path, model: Path, *, name: str, version: str, gold: Path | None, labels_from: Path | None = None
) -> list[Repository]:
    """A user's model, beside a copy of the wheel that runs it, so that it depends on no other repository."""
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or keyword.iskeyword(name) or name == NAMES["model"]:
        raise InputError(
            f"{name!r} cannot name the package; give --name in lower case with underscores, like ang_charters"
        )
    try:
        version = str(Version(version))
    except InvalidVersion:
        raise InputError(f"{version!r} is not a version; write it like 1.0.0") from None
    nlp = load_model(str(model))
    try:
        check_hub_language(hub_language_of(nlp.meta))
    except ValueError as error:
        raise InputError(f"{model / 'meta.json'}: hub_language: {error}") from None
    # The held-out file in the model's folder has whatever labels its recipe allowed.
    inventory = None if gold and gold.resolve().parent == model.resolve() else read_inventory(labels_from)
    report: dict[str, Any] | None = evaluate(nlp, read_checked(gold, inventory)) if gold else None
    meta = json.loads((model / "meta.json").read_text(encoding="utf-8"))
    # Version 1.1.0 gave some models a licence that their sources do not allow, so it is worked out anew.
    licence = joint_licence(source["licence"] for source in meta["sources"])
    meta |= {"name": name.removeprefix(f"{nlp.lang}_"), "version": version, "license": licence}
    if gold and report:
        meta |= performance_meta(report["protocols"]["raw"], f"{gold.name}, from running text")

    (repository,) = _prepare(out, owner, {"model": name})
    runtime_url = repository.url_of(build_wheel(ROOT, repository.folder).name)
    wheel = build_model_wheel(model, meta, repository.folder, name=name, runtime_url=runtime_url)
    wheel_urls = [repository.url_of(wheel.name), runtime_url]
    card = trained_card(meta, report, name=name, wheel_urls=wheel_urls, gold_name=gold.name if gold else "")
    (repository.folder / "README.md").write_text(card, encoding="utf-8")
    repository.seal()
    return [repository]


def _prepare(out: Path, owner: str, names: dict[str, str]) -> list[Repository]:
    """Empty folders. Only what an earlier release staged is ever cleared."""
    repositories = [Repository(kind, f"{owner}/{name}", out / kind) for kind, name in names.items()]
    for repository in repositories:
        try:
            validate_repo_id(repository.repo_id)
        except HFValidationError:
            raise InputError(f"{owner!r} is not a name on the Hub; give your user or organisation") from None
        if repository.folder.exists() and not (out / _STAMP).exists():
            raise InputError(f"{repository.folder}: exists and is no staged release; choose another --out")
    out.mkdir(parents=True, exist_ok=True)
    (out / _STAMP).touch()
    for repository in repositories:
        shutil.rmtree(repository.folder, ignore_errors=True)
        repository.folder.mkdir()
    return repositories
