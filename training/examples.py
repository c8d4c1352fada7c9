"""Training examples. Gold labels and a teacher's soft labels take the same form."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ang_bocere.model.labels import ROOT, Labels
from ang_bocere.sentence import BLANK, Sentence
from ang_bocere.spelling import Spelling

CHOICES = 3


class Task(IntEnum):
    UPOS = 0
    XPOS = 1
    FEATS = 2
    HEAD = 3
    DEPREL = 4


@dataclass(slots=True)
class Example:
    """Plain forms, and for each word and task the likeliest answers: `(words, tasks, CHOICES)`.

    An unannotated cell has no weight. A relation is the one to the first choice of head.
    """

    forms: list[str]
    answers: NDArray[np.int16]
    weights: NDArray[np.float16]

    def __len__(self) -> int:
        return len(self.forms)

    @classmethod
    def unlabelled(cls, forms: list[str]) -> "Example":
        shape = len(forms), len(Task), CHOICES
        return cls(forms, np.zeros(shape, np.int16), np.zeros(shape, np.float16))


def collect_labels(sentences: Iterable[Sentence], known: Labels | None = None) -> Labels:
    """The labels of some sentences, after those already `known`, which keep their places."""
    words = [word for sentence in sentences for word in sentence.words]
    known = known or Labels([], [BLANK], [BLANK], [ROOT], {}, {})

    def extend(old: list[str], values: Iterable[str]) -> list[str]:
        return old + sorted(set(values) - set(old))

    upos = extend(known.upos, (word.upos for word in words if word.upos != BLANK)) or [BLANK]
    return Labels(
        upos=upos,
        xpos=extend(known.xpos, (word.xpos for word in words)),
        feats=extend(known.feats, (word.feats for word in words)),
        deprel=extend(known.deprel, (word.deprel for word in words if word.deprel != BLANK)),
        xpos_of={
            tag: extend(known.xpos_of.get(tag, []), (w.xpos for w in words if w.upos == tag and w.xpos != BLANK))
            for tag in upos
        },
        feats_of={tag: extend(known.feats_of.get(tag, []), (w.feats for w in words if w.upos == tag)) for tag in upos},
        numeral_relations=known.numeral_relations,
    )


def gold_examples(sentences: Iterable[Sentence], labels: Labels, spelling: Spelling) -> list[Example]:
    upos, xpos, feats, deprel = (
        {label: index for index, label in enumerate(inventory)}
        for inventory in (labels.upos, labels.xpos, labels.feats, labels.deprel)
    )
    examples = []
    for sentence in sentences:
        example = Example.unlabelled(spelling.plain_forms(sentence.forms))
        gives_feats = sentence.gives_feats()
        for index, word in enumerate(sentence.words):
            cells = {
                Task.UPOS: upos.get(word.upos),
                Task.XPOS: xpos.get(word.xpos) if word.xpos != BLANK else None,
                Task.FEATS: feats.get(word.feats) if gives_feats[index] else None,
                Task.HEAD: None if word.head is None else word.head - 1 if word.head else index,
                Task.DEPREL: None if word.head is None else deprel.get(word.deprel),
            }
            for task, answer in cells.items():
                if answer is not None:
                    example.answers[index, task, 0] = answer
                    example.weights[index, task, 0] = 1
        examples.append(example)
    return examples
