"""The output formats. Each writes a sentence at a time, so that nothing need be held in memory."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from operator import attrgetter
from typing import Any

from ang_bocere.ud.conllu import format_sentence
from ang_bocere.ud.layers import COLUMNS, ENTRY, GLOSS, LEMMA_SOURCE, NAMES
from ang_bocere.ud.review import CONFIDENCES
from ang_bocere.ud.sentence import BLANK, ENTITY, Sentence, Word, parse_pairs

# The MISC attributes that have columns of their own.
DETAILS = {
    "Line": "line",
    "Page": "page",
    "Ref": "reference",
    GLOSS: "gloss",
    LEMMA_SOURCE: "lemma_source",
    **{key: f"{kind}_confidence" for kind, key in CONFIDENCES.items()},
    ENTRY: "entry",
    ENTITY: NAMES.name,
}
WORD_COLUMNS = ("id", "form", *(layer.name for layer in COLUMNS))
CSV_COLUMNS = ("file", "sent_id", *WORD_COLUMNS, *DETAILS.values(), "start", "end", "misc")
# The layers that TEI has its own names for.
TEI_ATTRIBUTES = {"upos": "pos", "xpos": "type", "feats": "msd"}
_column_values = attrgetter(*WORD_COLUMNS[1:])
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


def _write_csv(sentence: Sentence, source: str) -> str:
    sent_id = sentence.get("sent_id") or ""
    rows = []
    for number, word in enumerate(sentence.words, start=1):
        misc = parse_pairs(word.misc)
        details = [misc.pop(name, "") for name in DETAILS]
        rest = "|".join([f"{name}={value}" if value else name for name, value in misc.items()])
        cells = [BLANK if cell is None else str(cell) for cell in _column_values(word)]
        offsets = ["" if offset is None else str(offset) for offset in (word.start, word.end)]
        rows.append([source, sent_id, str(number), *cells, *details, *offsets, rest])
    return format_csv(rows)


def _write_json(sentence: Sentence, source: str) -> str:
    record = {
        "file": source,
        "sent_id": sentence.get("sent_id"),
        "text": sentence.get("text"),
        "comments": sentence.comments,
        "words": [_describe(number, word) for number, word in enumerate(sentence.words, start=1)],
        "extras": [_describe(row_id, word) for row_id, word in sentence.extras.items()],
    }
    return json.dumps(record, ensure_ascii=False) + "\n"


def _describe(row_id: int | str, word: Word) -> dict[str, Any]:
    misc = parse_pairs(word.misc)
    return dict(zip(WORD_COLUMNS, (row_id, *_column_values(word)), strict=True)) | {
        "feats": _features(word.feats),
        "deps": word.deps,
        "misc": misc,
        DETAILS[ENTRY]: misc.get(ENTRY),
        DETAILS[ENTITY]: misc.get(ENTITY),
        "start": word.start,
        "end": word.end,
        "alternatives": [alternative._asdict() for alternative in word.alternatives],
    }


_features = lru_cache(maxsize=4096)(parse_pairs)


def xml_characters(text: str) -> str:
    """A text without the characters that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


@lru_cache(maxsize=2**16)
def xml_text(text: str) -> str:
    return escape(xml_characters(text))


def _write_xml(sentence: Sentence, source: str) -> str:
    lines = [f'<s n="{xml_text(sentence.get("sent_id") or "")}" source="{xml_text(source)}">']
    for number, word in enumerate(sentence.words, start=1):
        misc = parse_pairs(word.misc)
        given = (layer.name for layer in COLUMNS if layer.is_given(word))
        attributes = {TEI_ATTRIBUTES.get(name, name): str(getattr(word, name)) for name in given}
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
    "csv": Writer(_each(_write_csv), format_spreadsheet(CSV_COLUMNS)),
    "xml": Writer(_each(_write_xml), _TEI_HEADER, "</ab></body></text>\n</TEI>\n"),
    "jsonl": Writer(_each(_write_json)),
}
