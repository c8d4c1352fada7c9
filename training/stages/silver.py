"""Unlabelled text as the teachers divide and label it."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from ang_bocere.files import replacing
from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.model.segmenter import CONTEXT, MAX_SENTENCE_WORDS, WINDOW
from training.data.batches import Batcher
from training.data.corpus import FormLists
from training.data.examples import Example
from training.networks.segmenter import Segmenter
from training.stages.segmenting import start_scores


def divide(segmenters: Sequence[Segmenter], batcher: Batcher, passages: list[FormLists]) -> FormLists:
    """Divide punctuated text as the treebank would. Text without punctuation keeps its editor's lines."""
    forms: list[str] = []
    kept: FormLists = []
    for passage in passages:
        words = [form for sentence in passage for form in sentence]
        if any(map(is_punctuation, words)):
            forms += words
        else:
            kept += passage
    starts = range(0, len(forms), WINDOW)
    texts = [Example.unlabelled(forms[max(0, start - CONTEXT) : start + WINDOW + CONTEXT]) for start in starts]
    cuts = {0, len(forms)}
    for start, scores in zip(starts, start_scores(segmenters, batcher, texts), strict=True):
        cuts.update((start + np.flatnonzero(scores[min(start, CONTEXT) :][:WINDOW] > 0)).tolist())
    sentences = [forms[start:end] for start, end in pairwise(sorted(cuts))] + kept
    return [sentence for sentence in sentences if len(sentence) <= MAX_SENTENCE_WORDS]


def save_examples(examples: list[Example], path: Path) -> None:
    text = "\n".join("\t".join(example.forms) for example in examples)
    with replacing(path) as scratch, scratch.open("wb") as stream:
        np.savez(
            stream,
            text=np.frombuffer(text.encode(), np.uint8),
            answers=np.concatenate([example.answers for example in examples]),
            weights=np.concatenate([example.weights for example in examples]),
        )


def load_examples(path: Path) -> list[Example]:
    with np.load(path) as stored:
        sentences = [line.split("\t") for line in stored["text"].tobytes().decode().split("\n")]
        cuts = np.cumsum([len(forms) for forms in sentences])[:-1]
        return list(map(Example, sentences, np.split(stored["answers"], cuts), np.split(stored["weights"], cuts)))
