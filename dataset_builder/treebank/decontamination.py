"""Keep the wording of the evaluation sets out of unlabelled, silver and revised text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import groupby

from ang_bocere.ud.sentence import Sentence, Word
from dataset_builder.sources.held_out import HELD_OUT_SPLITS, revised_passages
from dataset_builder.sources.texts import Excerpt, folded_words
from dataset_builder.treebank.probes import read_pavia, read_rood
from dataset_builder.treebank.splits import SentencesBySplit

NGRAM_LENGTH = 4
# The gospels repeat the gold treebank's Mark in the spelling of two centuries later, so both are loosened by these
# patterns, in order.
LATE_SOURCES = frozenset({"gospels"})
_LATE_SPELLINGS = [
    (re.compile(old), new)
    for old, new in (
        ("ch|k", "c"),
        ("[iy][eo]|eo|y", "i"),
        ("ea|æ|e|o(?=[nm])", "a"),
        ("(?<=..)[aiou]+[mn]?$", "a"),
        (r"(.)\1", r"\1"),
    )
]


class HeldOut:
    """The 4-grams of some sentences. `fold` gives the norms of a text's words, by default as Old English."""

    def __init__(self, sentences: list[Sentence], fold: Callable[[str], list[str]] = folded_words) -> None:
        self._sentences = sentences
        self._fold = fold

    @cached_property
    def _ngrams(self) -> set[tuple[str, ...]]:
        # Both spellings count where the treebank divides a word that its text joins.
        texts = (text for sentence in self._sentences for text in (sentence.text, " ".join(sentence.forms)))
        return {ngram for text in texts for ngram in _ngrams(self._fold(text))}

    @cached_property
    def _loosened(self) -> "HeldOut":
        return HeldOut(self._sentences, lambda text: list(map(_loosen, self._fold(text))))

    @classmethod
    def for_splits(cls, splits: SentencesBySplit, *, revised: bool = True) -> "HeldOut":
        """Everything that a model trained on these splits is scored on, with or without the passages of `revised`."""
        passages = [work[span] for split in HELD_OUT_SPLITS if revised for work, span in revised_passages(split)]
        # A passage counts as one sentence, so that its 4-grams do not depend on where its labels divide it.
        unlabelled = [Sentence(list(map(Word, passage.split()))) for passage in passages]
        return cls([*splits["validation"], *splits["test"], *read_rood(), *read_pavia()["test"], *unlabelled])

    def overlaps(self, text: str, source: str = "") -> bool:
        return self.holds(self._fold(text)) or (source in LATE_SOURCES and self._loosened.overlaps(text))

    def holds(self, norms: list[str]) -> bool:
        return not self._ngrams.isdisjoint(_ngrams(norms))

    def remove_from(self, excerpts: Iterable[Excerpt]) -> Iterator[Excerpt]:
        """Drop the sentences that overlap. Each one dropped ends an excerpt."""
        for excerpt in excerpts:
            runs = groupby(excerpt.sentences, key=partial(self.overlaps, source=excerpt.work.source))
            yield from (Excerpt(excerpt.work, list(sentences)) for overlaps, sentences in runs if not overlaps)


@cache
def _loosen(norm: str) -> str:
    for pattern, replacement in _LATE_SPELLINGS:
        norm = pattern.sub(replacement, norm)
    return norm


def _ngrams(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(NGRAM_LENGTH)), strict=False)
