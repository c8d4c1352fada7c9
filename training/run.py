"""Follow a recipe from its data to a model folder and a result file."""

import hashlib
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import torch

from ang_bocere.errors import InputError
from ang_bocere.formats.files import open_atomic, read_bytes
from ang_bocere.scoring.evaluation import evaluate
from dataset_builder.training_data import sources_of, write_training_data
from training.checkpoint import CHECKPOINT, save_checkpoint
from training.export import export_parser, export_segmenter
from training.lemmas import train_lemmatizer
from training.packaging import assemble, calibrate, describe, refuse_to_replace, save_model
from training.recipe import Recipe, Source, load_recipe
from training.stages import Stages

# The first result that each setting bears on. Until that exists, the setting may change.
FIRST_USE = {
    **dict.fromkeys(("language", "seed", "data", "hashes", "vectors", "embedding"), "features"),
    **dict.fromkeys(("teachers", "noise"), "teacher-*"),
    "pretraining": "pretrained.*",
    "student": "student.*",
    "segmenter": "segmenter.*",
}


def run_recipe(path: Path, out: Path, *, jobs: int = 1) -> dict[str, Any]:
    """Write the model, its checkpoint and `result.json` into `out`. Finished stages are not done again."""
    torch.set_num_threads(1)
    recipe = load_recipe(path)
    if not (out / "work").exists():
        refuse_to_replace(out)
    data = out / "data" if recipe.data.builtin else path.parent
    if recipe.data.builtin and not (data / "test.conllu").exists():
        write_training_data(recipe.data.builtin, data)
    hashes = {str(name): hashlib.sha256(read_bytes(data / name)).hexdigest() for name in recipe.data.files}
    _claim(out / "work", recipe.model_dump(mode="json") | {"hashes": hashes})

    stages = Stages(recipe, data, out / "work")
    if recipe.teachers and jobs > 1:
        # The teachers all start from the pretrained weights, so those must exist first.
        stages.pretrained  # noqa: B018
        with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
            list(pool.map(partial(_train_teacher, recipe, data, stages.work), range(recipe.teachers.count)))

    corpus, featurizer = stages.corpus, stages.batcher.featurizer
    graphs = export_parser(stages.student, featurizer) | export_segmenter(stages.segmenter)
    lemmas = train_lemmatizer(corpus.train, corpus.dictionary, corpus.spelling)
    nlp = assemble(recipe.language, featurizer, stages.labels, graphs, lemmas)
    calibrate(nlp, corpus.validation)
    builtin = [Source(**source) for source in sources_of(recipe.data.files)] if recipe.data.builtin else []
    describe(nlp, recipe.name, builtin + recipe.sources)
    save_model(nlp, out)
    save_checkpoint(stages.student, recipe.embedding, recipe.student, out / CHECKPOINT)

    logs = {
        log.stem: [json.loads(line) for line in log.read_text().splitlines()]
        for log in sorted(stages.work.glob("*.jsonl"))
    }
    result = {
        "recipe": recipe.model_dump(mode="json"),
        "data_hashes": hashes,
        "validation": evaluate(nlp, corpus.validation)["protocols"],
        "ensemble": _score_ensemble(stages),
        "logs": logs,
    }
    with open_atomic(out / "result.json") as stream:
        stream.write(json.dumps(result, indent=1, ensure_ascii=False) + "\n")
    return result


def _train_teacher(recipe: Recipe, data: Path, work: Path, number: int) -> None:
    torch.set_num_threads(1)
    Stages(recipe, data, work).teacher(number)


def _score_ensemble(stages: Stages) -> dict[str, float]:
    parsers, segmenters = stages.teachers
    return stages.score_parsers(*parsers) | stages.score_segmenters(*segmenters) if parsers else {}


def _claim(work: Path, settings: dict[str, Any]) -> None:
    """Refuse to resume from stages that other settings or other data made."""
    work.mkdir(parents=True, exist_ok=True)
    stamp = work / "settings.json"
    earlier = json.loads(stamp.read_text()) if stamp.exists() else settings
    for key, pattern in FIRST_USE.items():
        if earlier.get(key) != settings[key] and any(work.glob(pattern)):
            changed = "the data files" if key == "hashes" else f"`{key}`"
            raise InputError(f"{work.parent}: holds a run that differs in {changed}; choose another --out")
    with open_atomic(stamp) as stream:
        json.dump(settings, stream)
