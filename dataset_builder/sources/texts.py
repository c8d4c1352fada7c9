"""Unlabelled text as sentences, for training."""

from collections.abc import Iterator
from dataclasses import dataclass

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.lang.tokenizer import split
from dataset_builder.sources.books import read_paragraphs, strip_apparatus, strip_pages
from dataset_builder.sources.catalogue import read_works
from dataset_builder.sources.held_out import may_train
from dataset_builder.sources.works import LINE_BREAK, SPACE, VERSE, Unit, Work, tidy

MIN_WORDS = 6
MIN_MODERN_WORDS = 0.05
# Common in the books' translations and notes, and not Old English words.
MODERN_WORDS = frozenset(
    """the that this which with was were are have has had by it its not or as they their them you shall
    will would been see used means words verb noun plural singular""".split()
)
# A file of training text has a sentence on each line, so Unicode's line separator ends a line of verse.
VERSE_BREAK = "\u2028"


@dataclass
class Excerpt:
    """Consecutive sentences of one work."""

    work: Work
    sentences: list[str]


def read_excerpts(source: str) -> list[Excerpt]:
    """The works of a source that a model may train on."""
    return [Excerpt(work, list(_sentences(work))) for work in read_works(source) if may_train(work)]


def folded_words(text: str) -> list[str]:
    """The norms of a text's words, without its punctuation."""
    norms = map(SPELLING.fold, SPELLING.resolve(split(" ".join(text.split()))[0]))
    return [norm for norm in norms if not is_punctuation(norm)]


def read_modern_english(source: str) -> Iterator[list[str]]:
    """The paragraphs of a book that are its editor's own prose or translation."""
    for _, paragraph in read_paragraphs(source):
        text = tidy(strip_pages(strip_apparatus(paragraph)))
        words = folded_words(text)
        if len(words) >= MIN_WORDS and sum(word in MODERN_WORDS for word in words) >= MIN_MODERN_WORDS * len(words):
            yield list(_sentences(Work(source, source, source, "commentary", [Unit("", text, SPACE)])))


def _sentences(work: Work) -> Iterator[str]:
    for span in work.sentence_spans():
        yield work[span].replace(LINE_BREAK, VERSE_BREAK).strip(" ") if work.genre == VERSE else tidy(work[span])
