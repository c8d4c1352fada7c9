"""The parts of a featurizer: vocabularies and floret vectors."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import floret
import numpy as np
from numpy.typing import NDArray

from ang_bocere.model import vectors
from ang_bocere.model.features import network_norm
from training.data.corpus import FormLists
from training.recipes.schema import Vectors


def collect_vocabulary(sentences: FormLists, size: int) -> tuple[list[str], list[str]]:
    """The commonest words and the letters that recur."""
    words = Counter(network_norm(form) for sentence in sentences for form in sentence)
    characters = Counter(character for word in words for character in word)
    return (
        [word for word, count in words.most_common(size) if count > 1],
        sorted(character for character, count in characters.items() if count > 1 or character in words),
    )


def train_vectors(sentences: FormLists, settings: Vectors | None, seed: int) -> vectors.SubwordVectors:
    """Without settings, every word gets the same empty vector."""
    if not settings:
        return vectors.SubwordVectors(np.zeros((1, 1), np.int8))
    model = train_floret([[network_norm(form) for form in sentence] for sentence in sentences], settings, seed)
    # The hash table follows one unused row for each word.
    return to_eight_bits(model.get_input_matrix()[-settings.rows :])


def train_floret(sentences: FormLists, settings: Vectors, seed: int) -> Any:
    """Train skip-gram vectors, on one thread so that a seed gives one result."""
    order = np.random.default_rng(seed).permutation(len(sentences))
    with TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        text.write_text("".join(" ".join(sentences[index]) + "\n" for index in order), encoding="utf-8")
        return floret.train_unsupervised(
            str(text),
            model="skipgram",
            mode="floret",
            hashCount=vectors.HASH_COUNT,
            minn=vectors.MIN_NGRAM,
            maxn=vectors.MAX_NGRAM,
            bucket=settings.rows,
            dim=settings.width,
            epoch=settings.epochs,
            ws=settings.window,
            minCount=1,
            thread=1,
            verbose=0,
        )


def to_eight_bits(table: NDArray[np.float32]) -> vectors.SubwordVectors:
    scaled = table * 127 / np.quantile(np.abs(table[table != 0]), 0.9999)
    return vectors.SubwordVectors(scaled.round().clip(-127, 127).astype(np.int8))
