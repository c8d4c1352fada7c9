"""Other people's annotations, used only to see how a model carries over. Never released."""

from ang_bocere.formats.conllu import read_conllu
from ang_bocere.sentence import Sentence
from dataset_builder.sources import fetch
from dataset_builder.treebank import SPLITS, Splits


def read_pavia() -> Splits:
    return {split: read_conllu(path) for split, path in zip(SPLITS, fetch("pavia"), strict=True)}


def read_rood() -> list[Sentence]:
    return read_conllu(fetch("rood")[0])
