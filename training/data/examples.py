"""Training examples. Gold labels and a teacher's soft labels take the same form."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.labels import Labels
from ang_bocere.ud.layers import DEPREL, HEAD, LEARNT, Layer, gives
from ang_bocere.ud.sentence import Sentence
from ang_bocere.ud.trees import is_non_projective

CHOICES = 3
# The place of each layer in an example's arrays.
TASKS = {layer: index for index, layer in enumerate(LEARNT)}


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
        shape = len(forms), len(TASKS), CHOICES
        return cls(forms, np.zeros(shape, np.int16), np.zeros(shape, np.float16))


def without_syntax(example: Example) -> Example:
    weights = example.weights.copy()
    weights[:, [TASKS[HEAD], TASKS[DEPREL]]] = 0
    return Example(example.forms, example.answers, weights)


def gold_examples(
    sentences: Iterable[Sentence], labels: Labels, spelling: Spelling, *, crossing_weight: float = 1
) -> list[Example]:
    ids = {
        layer: {label: index for index, label in enumerate(labels.of(layer))} for layer in TASKS if layer is not HEAD
    }
    examples = []
    for sentence in sentences:
        example = Example.unlabelled(spelling.plain_forms(sentence.forms))
        for layer in labels.layers:
            for index, answer in _answers(sentence, layer, ids.get(layer, {})):
                example.answers[index, TASKS[layer], 0] = answer
                example.weights[index, TASKS[layer], 0] = 1
        for index in range(len(example)) if crossing_weight != 1 else ():
            if is_non_projective(sentence, index):
                example.weights[index, TASKS[HEAD]] *= crossing_weight
        examples.append(example)
    return examples


def _answers(sentence: Sentence, layer: Layer, ids: dict[str, int]) -> Iterator[tuple[int, int]]:
    """The index and the answer of each word that is annotated in a layer."""
    for index, (word, is_given) in enumerate(zip(sentence.words, gives(sentence, layer), strict=True)):
        if not is_given or (layer is DEPREL and word.head is None):
            continue
        if layer is HEAD:
            yield index, word.head - 1 if word.head else index
        elif (label := getattr(word, layer.name)) in ids:
            yield index, ids[label]
