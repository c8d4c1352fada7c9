"""Train a spaCy pipeline with `spacy init vectors`, `spacy pretrain` and `spacy train`."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path
from random import Random

from spacy.language import DEFAULT_CONFIG_PATH, DEFAULT_CONFIG_PRETRAIN_PATH
from spacy.tokens import Doc, DocBin
from spacy.util import load_config
from spacy.vocab import Vocab
from thinc.api import Config

from ang_bocere.errors import InputError
from ang_bocere.model import vectors
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.sentence import BLANK, Sentence
from training import ROOT
from training.data.caching import LOG, Store
from training.data.corpus import Corpus, FormLists
from training.data.fingerprints import digest
from training.data.inputs import Inputs
from training.data.splits import blocks
from training.networks import trainer
from training.recipes.schema import SpacyRecipe, Vectors
from training.spacy_pipelines import mobilebert, transformer
from training.stages.features import train_floret

CODE = Path(__file__).with_name("startup.py")
PRETRAINING_DOCUMENT_WORDS = 100


def train_pipeline(recipe: SpacyRecipe, corpus: Corpus, inputs: Inputs, store: Store, out: Path) -> None:
    """Copy to `out` the pipeline that scored best on validation."""
    settings, splits, seed = recipe.spacy, corpus.splits, recipe.seed
    files = [DEFAULT_CONFIG_PATH, DEFAULT_CONFIG_PRETRAIN_PATH, *map(inputs.file, settings.configs)]
    config = reduce(Config.merge, map(load_config, files))
    config = Config().from_str(config.to_str(interpolate=False), interpolate=False, overrides=settings.overrides)
    config["system"]["seed"], config["training"]["max_steps"] = seed, settings.max_steps
    config["pretraining"]["max_epochs"] = 1
    sentences = corpus.unlabelled(recipe.data)
    text = digest([sentences, seed])

    # The folders of earlier stages, which the config's `paths` point to.
    paths: dict[str, Path] = {}

    def names() -> list[Path]:
        return [path.relative_to(store.root) for path in paths.values()]

    if floret := settings.floret:
        build = partial(_init_vectors, sentences, floret, seed)
        stage = store.stage("floret", [text, floret], build, code=[_init_vectors, train_floret, vectors])
        paths["vectors"] = stage / "vectors"
    if steps := settings.pretraining_steps:
        full = config.interpolate()
        sections = [
            full["nlp"]["lang"],
            full["components"]["tok2vec"],
            full["corpora"]["pretrain"],
            full["pretraining"],
        ]
        key = [text, names(), steps, sections]
        build = partial(_pretrain, config, paths, sentences, steps)
        stage = store.stage("pretrained", key, build, code=[sys.modules[__name__]])
        paths["init_tok2vec"] = stage / "weights" / "model-last.bin"
    if bert := settings.mobilebert:
        build = partial(mobilebert.pretrain_mobilebert, sentences, bert, seed)
        stage = store.stage("mobilebert", [text, bert], build, code=[mobilebert, trainer])
        paths["transformer"] = stage

    def train(folder: Path) -> None:
        repeats = dict(zip(map(id, splits.train), splits.repeats, strict=True))
        train = [block for block in blocks(splits.train) for _ in range(repeats[id(block[0])])]
        for role, documents in (("train", train), ("dev", list(blocks(splits.validation)))):
            paths[role] = folder / f"{role}.spacy"
            DocBin(docs=to_docs(documents)).to_disk(paths[role])
        config["training"]["logger"]["output_file"] = str(folder / LOG)
        _spacy(folder, "train", _write_config(config, paths, folder), "--output", folder, "--code", CODE)

    key = [config.to_str(interpolate=False), names(), format_conllu(splits.train + splits.validation), splits.repeats]
    stage = store.stage("pipeline", key, train, code=[sys.modules[__name__], transformer, blocks])
    shutil.copytree(stage / "model-best", out, dirs_exist_ok=True)


def to_docs(documents: list[list[Sentence]]) -> Iterator[Doc]:
    """A layer that a document lacks is missing to spaCy, and is not trained on."""
    vocab = Vocab()
    for document in documents:
        words = [word for sentence in document for word in sentence.words]
        places = [index for sentence in document for index in range(len(sentence.words))]
        layers = {}
        for argument, column in (("lemmas", "lemma"), ("pos", "upos"), ("tags", "xpos"), ("morphs", "feats")):
            if any(cells := ["" if (cell := getattr(word, column)) == BLANK else cell for word in words]):
                layers[argument] = cells
        forms, spaces = [word.form for word in words], [word.space_after for word in words]
        if all(word.head is None for word in words):
            yield Doc(vocab, forms, spaces, sent_starts=[place == 0 for place in places], **layers)
            continue
        heads = [i - places[i] + word.head - 1 if word.head else i for i, word in enumerate(words)]
        deps = ["" if word.head is None else word.deprel if word.head else "ROOT" for word in words]
        yield Doc(vocab, forms, spaces, heads=heads, deps=deps, **layers)


def _init_vectors(sentences: FormLists, settings: Vectors, seed: int, folder: Path) -> None:
    table = folder / "table.floret"
    train_floret(sentences, settings, seed).save_floret_vectors(str(table))
    _spacy(folder, "init", "vectors", "en", table, folder / "vectors", "--mode", "floret")
    table.unlink()


def _pretrain(config: Config, paths: dict[str, Path], sentences: FormLists, steps: int, folder: Path) -> None:
    """`spacy pretrain` neither shuffles nor counts steps, so its one epoch is a shuffled text of the right length."""
    random = Random(config["system"]["seed"])
    words = [word for sentence in sentences for word in sentence]
    starts = list(range(0, len(words), PRETRAINING_DOCUMENT_WORDS))
    wanted = steps * config["pretraining"]["batcher"]["size"] // PRETRAINING_DOCUMENT_WORDS
    drawn = [start for _ in range(wanted // len(starts) + 1) for start in random.sample(starts, len(starts))]
    text = folder / "text.jsonl"
    lines = (
        json.dumps({"text": " ".join(words[start : start + PRETRAINING_DOCUMENT_WORDS])}) for start in drawn[:wanted]
    )
    text.write_text("\n".join(lines))
    # It refuses a folder that an earlier attempt left.
    shutil.rmtree(folder / "weights", ignore_errors=True)
    _spacy(
        folder,
        "pretrain",
        _write_config(config, paths | {"raw_text": text}, folder),
        folder / "weights",
        "--code",
        CODE,
    )
    text.unlink()


def _write_config(config: Config, paths: dict[str, Path], folder: Path) -> Path:
    config.merge({"paths": {name: str(path) for name, path in paths.items()}}).to_disk(
        folder / "config.cfg", interpolate=False
    )
    return folder / "config.cfg"


def _spacy(folder: Path, *arguments: str | Path) -> None:
    output = folder / "spacy.log"
    with output.open("wb") as stream:
        command = [sys.executable, "-m", "spacy", *map(str, arguments)]
        one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
        done = subprocess.run(command, stdout=stream, stderr=subprocess.STDOUT, cwd=ROOT, env=one_thread, check=False)
    if done.returncode:
        raise InputError(f"`spacy {arguments[0]}` failed; {output} says why")
