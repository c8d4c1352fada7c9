"""Make training sentences look like other editions: unpunctuated, uncased, damaged or respelled."""

import re
from collections.abc import Callable
from random import Random

import numpy as np

from ang_bocere.lang.spelling import GAP, is_punctuation
from ang_bocere.ud.layers import DEPREL, HEAD
from training.data.examples import TASKS, Example
from training.recipes.schema import Noise

Style = Callable[[Example], Example]


class Respeller:
    """Gives a `share` of the words one of the respellings that fit them."""

    def __init__(self, rules: list[tuple[str, str]], share: float, random: Random) -> None:
        self._rules = [(re.compile(old), new) for old, new in rules]
        self._share = share if rules else 0
        self._random = random

    def __call__(self, forms: list[str]) -> list[str]:
        return [self._respell(form) if self._random.random() < self._share else form for form in forms]

    def _respell(self, form: str) -> str:
        fitting = [rule for rule in self._rules if rule[0].search(form)]
        if not fitting:
            return form
        pattern, replacement = self._random.choice(fitting)
        return pattern.sub(replacement, form, count=1) or form


class Noiser:
    def __init__(self, settings: Noise, random: Random) -> None:
        self._random = random
        self._respell = Respeller(settings.respellings, settings.respelled_words, random)
        self._styles: dict[Style, float] = {
            _lower_case: settings.lower_case,
            _unpunctuate: settings.no_punctuation,
            lambda example: _lower_case(_unpunctuate(example)): settings.bare,
            self._point: settings.pointing,
            self._capitalise_opening: settings.capitals,
            self._add_gap: settings.gaps,
        }
        self._styles[lambda example: example] = max(0, 1 - sum(self._styles.values()))

    def __call__(self, examples: list[Example]) -> list[Example]:
        """Consecutive sentences in one style, chosen at random."""
        style = self._random.choices(list(self._styles), list(self._styles.values()))[0]
        return [style(_with_forms(example, self._respell(example.forms))) for example in examples]

    def each(self, examples: list[Example]) -> list[Example]:
        """Sentences, each in a style of its own."""
        return [self([example])[0] for example in examples]

    def _point(self, example: Example) -> Example:
        """A scribe has one mark for every pause, uses it less, and has few capitals."""
        kept = [not is_punctuation(form) or self._random.random() < 0.8 for form in example.forms]
        example = _keep(example, kept)
        pointed = _with_forms(example, ["." if is_punctuation(form) else form for form in example.forms])
        return _lower_case(pointed) if self._random.random() < 0.5 else pointed

    def _capitalise_opening(self, example: Example) -> Example:
        count = self._random.choice([1, 2, 3, 4, 6, len(example)])
        return _with_forms(example, [form.upper() for form in example.forms[:count]] + example.forms[count:])

    def _add_gap(self, example: Example) -> Example:
        """Insert an unlabelled lacuna."""
        place, count = self._random.randrange(len(example)), self._random.choice([1, 1, 3])
        answers = np.insert(example.answers, [place] * count, 0, axis=0)
        weights = np.insert(example.weights, [place] * count, 0, axis=0)
        heads = answers[:, TASKS[HEAD]]
        heads[heads >= place] += count
        return Example(example.forms[:place] + [GAP] * count + example.forms[place:], answers, weights)


def _with_forms(example: Example, forms: list[str]) -> Example:
    return Example(forms, example.answers, example.weights)


def _lower_case(example: Example) -> Example:
    return _with_forms(example, [form.lower() for form in example.forms])


def _unpunctuate(example: Example) -> Example:
    return _keep(example, [not is_punctuation(form) for form in example.forms])


def _keep(example: Example, kept: list[bool]) -> Example:
    """Drop words and renumber the heads. An arc to a dropped word loses its weight."""
    if all(kept) or not any(kept):
        return example
    mask = np.array(kept)
    answers, weights = example.answers[mask], example.weights[mask]
    survives = mask[answers[:, TASKS[HEAD]]]
    weights[:, TASKS[HEAD]] *= survives
    weights[:, TASKS[DEPREL]] *= survives[:, :1]
    answers[:, TASKS[HEAD]] = (np.cumsum(mask) - 1)[answers[:, TASKS[HEAD]]] * survives
    return Example([form for form, keep in zip(example.forms, kept, strict=True) if keep], answers, weights)
