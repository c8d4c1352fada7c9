"""Choose the passages of `revised` train, in an order in which any first part is a fair sample."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ang_bocere.lang.spelling import GAP
from ang_bocere.ud.sentence import Sentence
from dataset_builder.sources.catalogue import OPEN_SOURCES, read_works
from dataset_builder.sources.held_out import REVISED_HELD_OUT_WORKS, may_train
from dataset_builder.sources.pinned import load_table
from dataset_builder.sources.texts import folded_words
from dataset_builder.sources.works import Work
from dataset_builder.treebank.decontamination import HeldOut

TABLE = load_table(__file__, "selection")
_SPEAKERS = frozenset(TABLE["first_and_second_person"].split())
_SPEECH = re.compile(r"[?\"“']")


class Passage(NamedTuple):
    work: Work
    span: range

    @property
    def text(self) -> str:
        return self.work[self.span]


def find_passages(held_out: HeldOut, gold: list[Sentence]) -> Iterator[Passage]:
    """Runs of whole sentences that overlap no evaluation set, and that `gold` train does not have already."""
    known = HeldOut(gold)
    for work in (work for source in OPEN_SOURCES for work in read_works(source)):
        if not may_train(work) or work.id in REVISED_HELD_OUT_WORKS or work.id in TABLE["left_out"]:
            continue
        runs = groupby(work.sentence_spans(), lambda span: _is_usable(work, span, held_out))  # noqa: B023
        for spans in (part for is_usable, run in runs if is_usable for part in _divide(work, list(run))):
            passage = Passage(work, range(spans[0].start, spans[-1].stop))
            is_long = len(passage.text.split()) >= min(TABLE["min_words"], len(work.text.split()))
            if is_long and 2 * sum(known.overlaps(work[span]) for span in spans) < len(spans):
                yield passage


def interest(passage: Passage, vocabulary: frozenset[str]) -> float:
    """How much a passage has of what `gold` lacks, for each word."""
    words, weights = folded_words(passage.text), TABLE["interest"]
    counts = {
        "first_and_second_person": sum(word in _SPEAKERS for word in words),
        "speech": len(_SPEECH.findall(passage.text)),
        "unseen_words": len(set(words) - vocabulary),
    }
    return float(sum(weights[name] * count for name, count in counts.items())) / len(words)


def crossing_interest(sentences: list[Sentence]) -> float:
    """The same for the crossing arcs of a passage's draft."""
    crossings = 0
    for sentence in sentences:
        arcs = [sorted((n, w.head or 0)) for n, w in enumerate(sentence.words, start=1) if w.deprel != "punct"]
        crossings += sum(any(a < c < b < d for c, d in arcs) for a, b in arcs)
    return float(TABLE["interest"]["crossing_arcs"]) * crossings / sum(len(s.words) for s in sentences)


def share_out(passages: Iterable[Passage], sizes: dict[str, int]) -> Iterator[Passage]:
    """Take from each collection in turn, the given order within it. A larger one gets more, but not in proportion."""
    collections = defaultdict(list)
    for passage in passages:
        collections[collection_of(passage.work)].append(passage)

    def turns(name: str) -> Iterator[tuple[float, Passage]]:
        weight, taken = sizes[name] ** TABLE["size_exponent"] * TABLE["favoured"].get(name, 1), 0
        for passage in collections[name]:
            length = len(passage.text)
            yield (taken + length / 2) / weight, passage
            taken += length

    return (passage for _, passage in heapq.merge(*map(turns, collections), key=lambda turn: turn[0]))


def collection_of(work: Work) -> str:
    return next((name for name in TABLE["collections"] if work.id.startswith(name)), work.id)


def _is_usable(work: Work, span: range, held_out: HeldOut) -> bool:
    return GAP not in work[span] and not held_out.overlaps(work[span], work.source)


def _divide(work: Work, spans: list[range]) -> Iterator[list[range]]:
    """Parts of about equal length, none much longer than `max_words`."""
    count = -(-len(work.text[spans[0].start : spans[-1].stop].split()) // TABLE["max_words"])
    length = (spans[-1].stop - spans[0].start) / count
    return (list(part) for _, part in groupby(spans, lambda span: (span.start - spans[0].start) // length))
