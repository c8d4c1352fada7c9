"""Unlabelled Old English, cleaned of translations, apparatus and page marks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from lxml import etree

from ang_bocere.files import read_text
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.recognition import MODERN_WORDS
from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.lang.stop_words import STOP_WORDS
from ang_bocere.lang.tokenizer import split
from dataset_builder.sources.pinned import fetch

BOOKS = ("thorpe", "sweet", "smith", "earle", "seebohm")
# `echoe` is GPL: it may train a model, and its text may not be published in a dataset.
OPEN_SOURCES = ("oedt-prose", *BOOKS, "aspr")
TEXT_SOURCES = (*OPEN_SOURCES, "echoe")

MIN_WORDS = 6
MIN_FUNCTION_WORDS = 0.2
MIN_KNOWN_WORDS = 0.7
MIN_MODERN_WORDS = 0.05

# Sweet's e-text spells diacritics in brackets.
_DIACRITICS = {
    r"\[=(\w)\]": "\\1\u0304",
    r"\[\.(\w)\]": "\\1\u0307",
    r"\[(\w),\]": "\\1\u0328",
    r"\[\)(\w)\]": r"\1",
}
_APPARATUS = re.compile(
    r"""\{\d+\} | \[\[.*?\]\] | \[\d+\] | \[(?:Foot|Side)note.*?\] | [_*†‡|#~=+]
    | ^\ *\(?\d+[.)]?(?=\s) | \ {2,}\d+\ *$ | (?<=\s)\d+\.(?=\s)""",
    re.VERBOSE | re.MULTILINE,
)
_TABLE_DEBRIS = re.compile(r"[{}]|\[ ")
_SENTENCE_END = re.compile(r"(?<=[.;?!])(?<![ .][ivxlcIVXLC]\.)\s+|(?<=[.;?!][\"'’”])\s+")
_POINTED_NUMERAL = re.compile(r"(?:^|\s)\.[ivxlcdm]+\.$", re.IGNORECASE)
_TEI = "{http://www.tei-c.org/ns/1.0}"


@dataclass
class Excerpt:
    """Consecutive sentences of one source."""

    source: str
    sentences: list[str]


def read_excerpts(source: str) -> list[Excerpt]:
    reader = {"oedt-prose": _read_prose, "aspr": _read_verse, "echoe": _read_homilies}.get(source, _read_book)
    return [Excerpt(source, sentences) for sentences in reader(source) if sentences]


def folded_words(text: str) -> list[str]:
    """The norms of a text's words, without its punctuation."""
    norms = map(SPELLING.fold, SPELLING.resolve(split(text)[0]))
    return [norm for norm in norms if not is_punctuation(norm)]


def _split_sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for piece in _SENTENCE_END.split(unicodedata.normalize("NFC", " ".join(text.split()))):
        if sentences and _POINTED_NUMERAL.search(sentences[-1]):
            sentences[-1] += " " + piece
        elif piece:
            sentences.append(piece)
    return sentences


def _read_prose(source: str) -> Iterator[list[str]]:
    """One word a line, with an entity tag. The sentences are shuffled, so each is its own passage."""
    for path in fetch(source):
        for has_words, lines in groupby(read_text(path).splitlines(), key=lambda line: bool(line.strip())):
            if has_words:
                yield [" ".join(line.split()[0] for line in lines)]


def _read_homilies(source: str) -> Iterator[list[str]]:
    """One sentence a line, after its reference."""
    for path in fetch(source):
        lines = (line.partition(": ")[2].strip() for line in read_text(path).splitlines())
        yield [line for line in lines if line]


def _read_verse(source: str) -> Iterator[list[str]]:
    tree = etree.parse(fetch(source)[0])
    etree.strip_elements(tree, f"{_TEI}note", with_tail=False)
    for poem in tree.iter(f"{_TEI}div"):
        yield _split_sentences(" ".join(str(line.xpath("string()")) for line in poem.findall(f"{_TEI}l")))


def _read_book(source: str) -> Iterator[list[str]]:
    """The Old English paragraphs of a book in Modern English."""
    text = strip_gutenberg(read_text(fetch(source)[0]))
    for pattern, replacement in _DIACRITICS.items():
        text = re.sub(pattern, replacement, text)
    for paragraph in re.split(r"\n\s*\n", text):
        paragraph = _APPARATUS.sub("", paragraph.replace("{þæt}", "þæt")).replace("--", " ")
        if is_old_english(folded_words(paragraph)):
            yield [
                sentence
                for sentence in _split_sentences(paragraph)
                if MODERN_WORDS.isdisjoint(folded_words(sentence)) and not _TABLE_DEBRIS.search(sentence)
            ]


def read_modern_english(source: str) -> Iterator[list[str]]:
    """The paragraphs of a book that are its editor's own prose or translation."""
    for paragraph in re.split(r"\n\s*\n", strip_gutenberg(read_text(fetch(source)[0]))):
        paragraph = _APPARATUS.sub("", paragraph).replace("--", " ")
        words = folded_words(paragraph)
        if len(words) >= MIN_WORDS and sum(word in MODERN_WORDS for word in words) >= MIN_MODERN_WORDS * len(words):
            yield _split_sentences(paragraph)


def strip_gutenberg(text: str) -> str:
    """The book between Project Gutenberg's header and footer."""
    text = re.split(r"\*\*\* ?START OF .*", text.replace("\r\n", "\n"))[-1]
    return re.split(r"\*\*\* ?END OF |End of (?:the )?Project Gutenberg", text)[0]


def is_old_english(words: list[str]) -> bool:
    """Tell running Old English from translations, paradigms, Latin and Norse."""
    if len(words) < MIN_WORDS or sum(word in MODERN_WORDS for word in words) > len(words) // 50:
        return False
    function_words = sum(word in STOP_WORDS for word in words) / len(words)
    known_words = sum(SPELLING.loosen(word) in _vocabulary() for word in words) / len(words)
    return function_words >= MIN_FUNCTION_WORDS and known_words >= MIN_KNOWN_WORDS


@cache
def _vocabulary() -> frozenset[str]:
    """The words of the sources that hold nothing but Old English."""
    passages = read_excerpts("oedt-prose") + read_excerpts("aspr")
    norms = {norm for passage in passages for text in passage.sentences for norm in folded_words(text)}
    return frozenset(map(SPELLING.loosen, norms))
