"""Every source of running text, read as works."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise

from lxml import etree

from ang_bocere.errors import InputError
from ang_bocere.files import read_text
from ang_bocere.lang.spelling import GAP
from dataset_builder.sources.books import BOOKS, read_book
from dataset_builder.sources.pinned import fetch, load_table
from dataset_builder.sources.works import CAESURA, LINE_BREAK, PARAGRAPH_BREAK, SPACE, VERSE, Unit, Work, slug, tidy

TABLE = load_table(__file__, "works")
# `echoe` is GPL: it may train a model, and its text may not be published in a dataset.
OPEN_SOURCES = ("oedt-prose", *BOOKS, "gospels", "aspr")
TEXT_SOURCES = (*OPEN_SOURCES, "echoe")
TEI = "{http://www.tei-c.org/ns/1.0}"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_HALF_LINE = "|"


@cache
def read_works(source: str) -> list[Work]:
    readers: dict[str, Callable[[str], Iterator[Work]]] = {
        "oedt-prose": _read_dialogues,
        "gospels": _read_gospels,
        "aspr": _read_poems,
        "echoe": _read_homilies,
    }
    return list(readers.get(source, read_book)(source))


def find_work(name: str) -> Work:
    for source in OPEN_SOURCES:
        for work in read_works(source):
            if work.id == name:
                return work
    raise InputError(f"no open source has a work {name!r}; the ids are those of the `corpus` config")


def homily_id(name: str) -> str:
    return f"echoe-{name}"


def _read_dialogues(source: str) -> Iterator[Work]:
    """One word a line, with an entity tag. The edition's numbers are lost, so the sentences are counted."""
    train, dev, test = fetch(source)
    lines = (line for path in (train, test, dev) for line in [*read_text(path).splitlines(), ""])
    blocks = (block for has_words, block in groupby(lines, key=lambda line: bool(line.strip())) if has_words)
    texts = (tidy(" ".join(line.split()[0] for line in block)) for block in blocks)
    units = [Unit(str(number), text, SPACE) for number, text in enumerate(texts, start=1)]
    yield Work("dialogues", source, "Gregory's Dialogues", "dialogue", units, divided=True)


def _read_gospels(source: str) -> Iterator[Work]:
    """A verse a row. The e-text hyphenates prefixes and compounds, and marks the scribe's slips."""
    rows = csv.DictReader(read_text(fetch(source)[0]).splitlines())
    for book, group in groupby(rows, key=lambda row: row["b"]):
        if book in TABLE["gospels"]:
            units = [
                Unit(
                    f"{row['c']}.{row['v']}",
                    tidy(re.sub(r" ?\(sic\)|(?<=\w)-(?=\w)", "", row["t"])),
                    SPACE if following.get("c") == row["c"] else PARAGRAPH_BREAK,
                )
                for row, following in pairwise([*group, {}])
            ]
            name = TABLE["gospels"][book]
            yield Work(slug(name), source, f"The Gospel of {name}", "gospel", units, divided=True)


def _read_poems(source: str) -> Iterator[Work]:
    tree = etree.parse(fetch(source)[0])
    for tag, text in (("caesura", _HALF_LINE), ("gap", f" {GAP} ")):
        for element in tree.iter(TEI + tag):
            element.text = text
    for poem in tree.iter(f"{TEI}div"):
        heading = tidy(poem.findtext(f"{TEI}head") or "").replace("Riddles", "Riddle")
        title = TABLE["poem_titles"].get(poem.get(_XML_ID), heading)
        halves = (map(tidy, str(line.xpath("string()")).split(_HALF_LINE)) for line in poem.findall(f"{TEI}l"))
        lines = (CAESURA.join(filter(None, parts)) for parts in halves)
        units = [Unit(str(number), line, LINE_BREAK) for number, line in enumerate(lines, start=1) if line]
        yield Work(slug(title), source, title, VERSE, units)


def _read_homilies(source: str) -> Iterator[Work]:
    """One sentence a line, after its reference."""
    for path in fetch(source):
        lines = (line.partition(": ") for line in read_text(path).splitlines())
        units = [Unit(reference, text.strip(), SPACE) for reference, _, text in lines if text.strip()]
        yield Work(homily_id(path.stem), source, f"ECHOE {path.stem}", "homily", units, divided=True)
