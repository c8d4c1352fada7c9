"""Training examples. Gold labels and a teacher's soft labels take the same form."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.labels import Labels
from ang_bocere.ud.sentence import BLANK, Sentence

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


def without_syntax(example: Example) -> Example:
    weights = example.weights.copy()
    weights[:, [Task.HEAD, Task.DEPREL]] = 0
    return Example(example.forms, example.answers, weights)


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
                Task.UPOS: upos.get(word.upos) if word.upos != BLANK else None,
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
