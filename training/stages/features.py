"""The parts of a featurizer: vocabularies, floret vectors and dictionary traits."""

from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import floret
import numpy as np
from numpy.typing import NDArray

from ang_bocere.lang.spelling import Spelling
from ang_bocere.model import vectors
from ang_bocere.model.features import network_norm
from ang_bocere.model.traits import MIN_STEM, Traits
from ang_bocere.ud.sentence import BLANK
from dataset_builder.dictionary.listings import Listing
from training.data.corpus import FormLists
from training.recipes.schema import Vectors

MAX_TRAITS = 64
MAX_ENDINGS = 60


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


def collect_traits(dictionary: list[Listing], spelling: Spelling) -> Traits:
    def key(word: str) -> str:
        return spelling.unprefixed(spelling.loosen(spelling.fold(word)))

    def names(entry: Listing) -> set[str]:
        return {entry.upos, *entry.traits.split("|")} - {BLANK}

    of_lemma: defaultdict[str, set[str]] = defaultdict(set)
    stems: defaultdict[str, set[str]] = defaultdict(set)
    for entry in dictionary:
        if entry.form == entry.lemma:
            of_lemma[entry.lemma] |= names(entry)
    forms: defaultdict[str, set[str]] = defaultdict(set)
    endings = Counter({"": len(dictionary)})
    for entry in dictionary:
        form, lemma = key(entry.form), key(entry.lemma)
        # A cross-reference names no class of its own.
        forms[form] |= names(entry) | (of_lemma[entry.lemma] if entry.upos == BLANK else set())
        citation_endings = spelling.table.get("headword_endings", {}).get(entry.upos, [])
        ending = next((ending for ending in citation_endings if lemma.endswith(ending)), "")
        stem = lemma.removesuffix(ending)
        if len(stem) >= MIN_STEM and entry.form == entry.lemma:
            stems[stem] |= names(entry) | {f"{entry.upos}-{ending}"}
        elif form.startswith(stem):
            endings[form.removeprefix(stem)] += 1

    counts = Counter(name for table in (forms, stems) for traits in table.values() for name in traits)
    inventory = sorted(counts, key=lambda name: (-counts[name], name))[:MAX_TRAITS]
    bits = {name: 1 << index for index, name in enumerate(inventory)}
    form_masks, stem_masks = (
        {word: sum(bits.get(name, 0) for name in traits) for word, traits in sorted(table.items())}
        for table in (forms, stems)
    )
    return Traits(inventory, form_masks, stem_masks, [ending for ending, _ in endings.most_common(MAX_ENDINGS)])
