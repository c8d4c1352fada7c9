"""The output formats. Each writes a sentence at a time, so that nothing need be held in memory."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Any

from ang_bocere.ud.conllu import format_sentence
from ang_bocere.ud.sentence import BLANK, Sentence, Word, parse_pairs

# The MISC attributes that have columns of their own.
DETAILS = {
    "Line": "line",
    "Page": "page",
    "Ref": "reference",
    "Gloss": "gloss",
    "LemmaSource": "lemma_source",
    "LemmaConf": "lemma_confidence",
    "TagConf": "tag_confidence",
    "HeadConf": "head_confidence",
}
WORD_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def format_csv(rows: Iterable[Sequence[str]]) -> str:
    """CSV rows in which an apostrophe keeps a spreadsheet from running a cell as a formula."""
    stream = io.StringIO()
    csv.writer(stream).writerows(
        [f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell for cell in row] for row in rows
    )
    return stream.getvalue()


def format_spreadsheet(header: Sequence[str], rows: Iterable[Sequence[object]] = ()) -> str:
    """A whole CSV file. Excel reads UTF-8 only after a byte order mark."""
    return "\ufeff" + format_csv([header, *([str(cell) for cell in row] for row in rows)])


def _cells(number: int, word: Word) -> list[Any]:
    return [number, word.form, word.lemma, word.upos, word.xpos, word.feats, word.head, word.deprel]


def _write_csv(sentence: Sentence, source: str) -> str:
    sent_id = sentence.get("sent_id") or ""
    rows = []
    for number, word in enumerate(sentence.words, start=1):
        misc = parse_pairs(word.misc)
        details = [misc.pop(name, "") for name in DETAILS]
        rest = "|".join([f"{name}={value}" if value else name for name, value in misc.items()])
        rows.append(
            [source, sent_id, *(BLANK if cell is None else str(cell) for cell in _cells(number, word)), *details, rest]
        )
    return format_csv(rows)


def _write_json(sentence: Sentence, source: str) -> str:
    def describe(row_id: Any, word: Word) -> dict[str, Any]:
        cells = dict(zip(WORD_COLUMNS, _cells(row_id, word), strict=True))
        cells["feats"], cells["deps"], cells["misc"] = _features(word.feats), word.deps, parse_pairs(word.misc)
        return cells

    record = {
        "file": source,
        "sent_id": sentence.get("sent_id"),
        "text": sentence.get("text"),
        "comments": sentence.comments,
        "words": [describe(number, word) for number, word in enumerate(sentence.words, start=1)],
        "extras": [describe(row_id, word) for row_id, word in sentence.extras.items()],
    }
    return json.dumps(record, ensure_ascii=False) + "\n"


_features = lru_cache(maxsize=4096)(parse_pairs)


@lru_cache(maxsize=2**16)
def xml_text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _write_xml(sentence: Sentence, source: str) -> str:
    lines = [f'<s n="{xml_text(sentence.get("sent_id") or "")}" source="{xml_text(source)}">']
    for number, word in enumerate(sentence.words, start=1):
        misc = parse_pairs(word.misc)
        attributes = {
            "head": BLANK if word.head is None else str(word.head),
            "lemma": word.lemma,
            "pos": word.upos,
            "type": word.xpos,
            "msd": word.feats,
            "deprel": word.deprel,
        }
        attributes |= {column: misc[name] for name, column in DETAILS.items() if name in misc}
        if not word.space_after:
            attributes["join"] = "right"
        written = " ".join([f'{name}="{xml_text(value)}"' for name, value in attributes.items() if value != BLANK])
        lines.append(f'  <w n="{number}" {written}>{xml_text(word.form)}</w>')
    return "\n".join([*lines, "</s>\n"])


_TEI_HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>An analysis by bocere</title></titleStmt>
<publicationStmt><p>Unpublished</p></publicationStmt>
<sourceDesc><p>Each sentence names its source file.</p></sourceDesc>
</fileDesc></teiHeader>
<text><body><ab>
"""


@dataclass(frozen=True)
class Writer:
    """`body` takes the sentences of one file and its name, and gives the output in pieces.

    If the format `joins_files`, several bodies may stand between one header and one footer.
    """

    body: Callable[[Iterable[Sentence], str], Iterable[str]]
    header: str = ""
    footer: str = ""
    joins_files: bool = True

    def __call__(self, sentences: Iterable[Sentence], source: str) -> str:
        return self.header + "".join(self.body(sentences, source)) + self.footer


def _each(write: Callable[[Sentence, str], str]) -> Callable[[Iterable[Sentence], str], Iterable[str]]:
    return lambda sentences, source: (write(sentence, source) for sentence in sentences)


WRITERS = {
    "conllu": Writer(lambda sentences, _: map(format_sentence, sentences)),
    "csv": Writer(_each(_write_csv), format_spreadsheet(["file", "sent_id", *WORD_COLUMNS, *DETAILS.values(), "misc"])),
    "xml": Writer(_each(_write_xml), _TEI_HEADER, "</ab></body></text>\n</TEI>\n"),
    "jsonl": Writer(_each(_write_json)),
}
