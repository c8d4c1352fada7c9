"""The treebanks that the dataset holds: `gold` with the conventions, and `oedt` with the repairs alone."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, replace

from ang_bocere.ud.sentence import Sentence
from dataset_builder.treebank.conventions import apply_conventions
from dataset_builder.treebank.splits import RepairedTreebank, SentencesBySplit, read_repaired


@dataclass
class Treebank:
    """`changes` counts the words that each convention changed. `repaired` has the same sentences without them."""

    configs: dict[str, SentencesBySplit]
    changes: dict[str, int]
    repaired: RepairedTreebank


def build_treebank() -> Treebank:
    repaired = read_repaired()
    gold = {split: list(map(_copy, part)) for split, part in repaired.configs["gold"].items()}
    changes: Counter[str] = Counter()
    for part in gold.values():
        for sentence in part:
            changes.update(apply_conventions(sentence))
    return Treebank(repaired.configs | {"gold": gold}, dict(changes), repaired)


def _copy(sentence: Sentence) -> Sentence:
    return replace(sentence, words=list(map(copy, sentence.words)), comments=list(sentence.comments))
