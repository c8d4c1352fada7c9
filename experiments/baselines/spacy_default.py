"""The tagger, morphologizer, trainable lemmatizer and parser that `spacy init config` gives."""

from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs

from ang_bocere.convert import to_conllu
from experiments.baselines import System

PIPELINE = ["tagger", "morphologizer", "trainable_lemmatizer", "parser"]
MAX_STEPS = 1500


def train(data: Path, out: Path) -> None:
    overrides: dict[str, object] = {"training.max_steps": MAX_STEPS, "training.eval_frequency": 300}
    for split, role in (("train", "train"), ("validation", "dev")):
        text = (data / f"{split}.conllu").read_text(encoding="utf-8")
        DocBin(docs=conllu_to_docs(text, n_sents=10, no_print=True)).to_disk(out / f"{split}.spacy")
        overrides[f"paths.{role}"] = str(out / f"{split}.spacy")
    # English tokenising, as in the published systems.
    init_config(lang="en", pipeline=PIPELINE, optimize="efficiency").to_disk(out / "config.cfg")
    spacy_train(out / "config.cfg", out, overrides=overrides)


def load(out: Path) -> System:
    return from_pipeline(spacy.load(out / "model-best"))


def from_pipeline(nlp: spacy.Language) -> System:
    def analyse(texts: list[str]) -> Callable[[], list[str]]:
        docs = [nlp(texts[0])] if len(texts) == 1 else list(nlp.pipe(texts))
        return lambda: list(map(to_conllu, docs))

    return analyse
