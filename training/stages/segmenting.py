"""Running text for training and scoring a segmenter."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray

from ang_bocere.model.batching import group_by_length
from training.data.batches import Batcher
from training.data.corpus import FormLists
from training.data.examples import Example
from training.data.noise import Noiser
from training.networks.segmenter import Segmenter
from training.networks.trainer import mixed_precision

WINDOW_WORDS = (40, 140)
BATCH_TOKENS = 4000


def running_text(sentences: Sequence[list[str]]) -> Example:
    """One example whose first weight is 1 at each word that starts a sentence."""
    example = Example.unlabelled([form for sentence in sentences for form in sentence])
    example.weights[np.cumsum([0, *map(len, sentences[:-1])]), 0, 0] = 1
    return example


def windows(passage: FormLists, noiser: Noiser, random: Random) -> list[Example]:
    """Cut a passage into runs of sentences, each in one style. Some begin or end in mid-sentence."""
    examples = []
    start = 0
    while start < len(passage):
        end, words, wanted = start, 0, random.randint(*WINDOW_WORDS)
        while end < len(passage) and words < wanted:
            words += len(passage[end])
            end += 1
        sentences = [e.forms for e in noiser([Example.unlabelled(forms) for forms in passage[start:end]])]
        run = running_text(sentences)
        first = random.randrange(len(sentences[0])) if random.random() < 0.3 else 0
        kept = slice(first, first + wanted + WINDOW_WORDS[0])
        examples.append(Example(run.forms[kept], run.answers[kept], run.weights[kept]))
        start = end
    return examples


@torch.no_grad()
def start_scores(segmenters: Sequence[Segmenter], batcher: Batcher, texts: list[Example]) -> list[NDArray[np.float32]]:
    """The ensemble's mean logit at each word of each text."""
    scores: dict[int, NDArray[np.float32]] = {}
    for group in group_by_length([len(text) for text in texts], BATCH_TOKENS):
        batch = batcher([texts[index] for index in group])
        with mixed_precision():
            logits = [segmenter(segmenter.embedder.embed(batch), batch.lengths) for segmenter in segmenters]
        mean = torch.stack(logits).float().mean(dim=0).numpy()
        scores |= {index: mean[: len(texts[index]), column] for column, index in enumerate(group)}
    return [scores[index] for index in range(len(texts))]


def score_segmenters(segmenters: Sequence[Segmenter], batcher: Batcher, documents: list[FormLists]) -> dict[str, float]:
    """Sentence F with tokens given."""
    texts = [running_text(document) for document in documents]
    right = total = 0
    for text, scores in zip(texts, start_scores(segmenters, batcher, texts), strict=True):
        gold, predicted = (_spans(is_start) for is_start in (text.weights[:, 0, 0] > 0, scores > 0))
        right += len(gold & predicted)
        total += len(gold) + len(predicted)
    return {"sentences": 200 * right / total}


def _spans(is_start: NDArray[np.bool_]) -> set[tuple[int, int]]:
    return set(pairwise([0, *(np.flatnonzero(is_start[1:]) + 1).tolist(), len(is_start)]))
