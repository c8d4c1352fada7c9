"""The Old English in books that are written in Modern English. `works.toml` says where each work lies."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ang_bocere.files import read_text
from dataset_builder.sources.pinned import fetch, load_table
from dataset_builder.sources.works import PARAGRAPH_BREAK, SPACE, Unit, Work, slug, tidy

TABLE = load_table(__file__, "works")
BOOKS = tuple(TABLE["books"])
# Translations, headings and Latin have fewer of these letters.
_OLD_LETTERS = re.compile("[þðæǣÞÐ]")
MIN_OLD_LETTERS = 0.008

# Sweet's e-text spells diacritics in brackets.
_DIACRITICS = {
    r"\[=(\w)\]": "\\1\u0304",
    r"\[\.(\w)\]": "\\1\u0307",
    r"\[(\w),\]": "\\1\u0328",
    r"\[\)(\w)\]": r"\1",
}
_PAGE = re.compile(r"(?:\{|\[\[page )(\d+)(?:\}|\]\])")
_APPARATUS = re.compile(
    r"""\[\[(?!page).*?\]\] | \[\d+\] | \[(?:Foot|Side)note.*?\] | [_*†‡|#~=+✠]
    | ^\ *\(?\d+[.)]?(?=\s) | \ {2,}\d+\ *$ | (?<=\s)\d+\.(?=\s)""",
    re.VERBOSE | re.MULTILINE,
)
_NUMBERED_LINE = re.compile(r" {2,3}\d{1,2} ")
_STOP = re.compile(r"[.?!][\"'’”]*$")


def read_book(source: str) -> Iterator[Work]:
    book = TABLE["books"][source]
    paragraphs = list(_paged_paragraphs(source, book))
    for work in book["works"]:
        places = work.get("paragraphs") or range(*work["lines"])
        chosen = [(line, pages) for line, pages in paragraphs if line in places]
        if "paragraphs" in work:
            # These e-texts have no page numbers, so the quotations are counted.
            units = [
                Unit(str(number), tidy(" ".join(text for _, text in pages)), PARAGRAPH_BREAK)
                for number, (_, pages) in enumerate(chosen, start=1)
            ]
        else:
            units = [unit for _, pages in chosen if _is_old_english(pages) for unit in _units(pages)]
        genre = work.get("genre") or book["genre"]
        yield Work(work.get("id") or slug(work["title"]), source, work["title"], genre, units)


def read_paragraphs(source: str) -> Iterator[tuple[int, str]]:
    """The paragraphs between Project Gutenberg's header and footer, each with its first line in the file."""
    text = read_text(fetch(source)[0]).replace("\r\n", "\n")
    first = text.count("\n") - strip_header(text).count("\n") + 1
    for has_text, group in groupby(enumerate(strip_gutenberg(text).split("\n"), first), lambda x: bool(x[1].strip())):
        if has_text:
            numbers, lines = zip(*group, strict=True)
            yield numbers[0], "\n".join(lines)


def strip_header(text: str) -> str:
    return re.split(r"\*\*\* ?START OF .*", text.replace("\r\n", "\n"))[-1]


def strip_gutenberg(text: str) -> str:
    """The book between Project Gutenberg's header and footer."""
    return re.split(r"\*\*\* ?END OF |End of (?:the )?Project Gutenberg", strip_header(text))[0]


def strip_apparatus(paragraph: str) -> str:
    """A paragraph without note marks, line numbers and the e-text's markup."""
    return _APPARATUS.sub("", paragraph.replace("{þæt}", "þæt")).replace("--", " ")


def strip_pages(paragraph: str) -> str:
    return _PAGE.sub("", paragraph)


def _paged_paragraphs(source: str, book: dict[str, Any]) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each paragraph's first line in the file, and its text on each page."""
    page = ""
    for line, paragraph in read_paragraphs(source):
        is_text = not book.get("numbered_lines") or _NUMBERED_LINE.match(paragraph)
        for pattern, replacement in _DIACRITICS.items():
            paragraph = re.sub(pattern, replacement, paragraph)
        opening, *rest = _PAGE.split(strip_apparatus(paragraph))
        pages = [(page, opening)]
        for number, text in zip(rest[::2], rest[1::2], strict=True):
            if not (book.get("facing_translation") and int(number) % 2):
                page = number
            pages.append((page, text))
        if is_text:
            yield line, [(page, tidy(text)) for page, text in pages if text.strip()]


def _is_old_english(pages: list[tuple[str, str]]) -> bool:
    text = " ".join(text for _, text in pages)
    return not text.isupper() and len(_OLD_LETTERS.findall(text)) > MIN_OLD_LETTERS * len(text)


def _units(pages: list[tuple[str, str]]) -> Iterator[Unit]:
    """Notes at the foot of a page can interrupt a paragraph, so only a full stop ends one."""
    *inner, (page, text) = pages
    yield from (Unit(*part, SPACE) for part in inner)
    yield Unit(page, text, PARAGRAPH_BREAK if _STOP.search(text) else SPACE)
