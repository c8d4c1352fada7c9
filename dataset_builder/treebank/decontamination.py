"""Keep the wording of the evaluation sets out of unlabelled and silver text."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby

from ang_bocere.ud.sentence import Sentence
from dataset_builder.sources.texts import Excerpt, folded_words
from dataset_builder.treebank.gold import SentencesBySplit
from dataset_builder.treebank.probes import read_pavia, read_rood

NGRAM_LENGTH = 4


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

    @classmethod
    def for_splits(cls, splits: SentencesBySplit) -> "HeldOut":
        """Everything that a model trained on these splits is scored on."""
        return cls([*splits["validation"], *splits["test"], *read_rood(), *read_pavia()["test"]])

    def overlaps(self, text: str) -> bool:
        return self.holds(self._fold(text))

    def holds(self, norms: list[str]) -> bool:
        return not self._ngrams.isdisjoint(_ngrams(norms))

    def remove_from(self, passages: Iterable[Excerpt]) -> Iterator[Excerpt]:
        """Drop the sentences that overlap. Each one dropped ends a passage."""
        for passage in passages:
            for overlaps, sentences in groupby(passage.sentences, key=self.overlaps):
                if not overlaps:
                    yield Excerpt(passage.source, list(sentences))


def _ngrams(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(NGRAM_LENGTH)), strict=False)
