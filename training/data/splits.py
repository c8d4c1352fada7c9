"""Divide and sample texts. Nothing here depends on a recipe's seed, so that runs can be compared."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from ang_bocere.scoring.evaluation import DOCUMENT_SENTENCES, documents
from ang_bocere.ud.sentence import Sentence

MIN_SPLIT_WORDS = 400
VALIDATION_SHARE = TEST_SHARE = 0.1


def count_words(sentences: list[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def split_text(text: list[Sentence], *, folds: int | None = None, fold: int | None = None) -> dict[str, list[Sentence]]:
    """The last tenth is for testing, or else one of `folds` stretches. The tenth before it is for validation.

    A short text is all for training. A text's parts do not change when others join the corpus.
    """
    parts: dict[str, list[Sentence]] = {"train": [], "validation": [], "test": []}
    total = count_words(text)
    if total < MIN_SPLIT_WORDS:
        return parts | {"train": text}
    stretches = folds or round(1 / TEST_SHARE)
    tested = (fold or stretches) - 1
    for sentence, end in zip(text, accumulate(len(sentence.words) for sentence in text), strict=True):
        middle = (end - len(sentence.words) / 2) / total
        if int(middle * stretches) == tested:
            parts["test"].append(sentence)
        else:
            parts["validation" if (tested / stretches - middle) % 1 <= VALIDATION_SHARE else "train"].append(sentence)
    return parts


def blocks(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Runs of at most ten sentences, none of which spans two documents."""
    for document in documents(sentences):
        for start in range(0, len(document), DOCUMENT_SENTENCES):
            yield document[start : start + DOCUMENT_SENTENCES]


def mark_blocks(sentences: list[Sentence]) -> None:
    """Make each block a document, so that blocks stay apart when texts are joined."""
    for first, *_ in list(blocks(sentences)):
        if not first.starts_document:
            first.comments.insert(0, "# newdoc")


def sample(sentences: list[Sentence], words: int | None) -> list[Sentence]:
    """Random blocks, in their first order, with at most `words` words. A sample lies within every larger one."""
    if words is None:
        return sentences
    shuffled = list(blocks(sentences))
    Random(0).shuffle(shuffled)
    drawn = [sentence for block in shuffled for sentence in block]
    sizes = accumulate(len(sentence.words) for sentence in drawn)
    chosen = {id(sentence) for sentence, size in zip(drawn, sizes, strict=True) if size <= words}
    return [sentence for sentence in sentences if id(sentence) in chosen]
