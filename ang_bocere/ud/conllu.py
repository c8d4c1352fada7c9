"""Read and write CoNLL-U."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from ang_bocere.errors import InputError
from ang_bocere.files import read_text, split_lines
from ang_bocere.ud.sentence import BLANK, Sentence, Word

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_EXTRA_ID = re.compile(r"(?P<first>[0-9]{1,9})(?:-(?P<last>[0-9]{1,9})|\.[0-9]{1,9})")
_NUMBER = re.compile(r"[0-9]{1,9}")
_FIRST_ROW = re.compile(r'"?1\b')
_QUOTED = re.compile(r'"(?:[^"]|"")+"')


@dataclass(frozen=True, order=True)
class Fault:
    """Something wrong in a CoNLL-U file, and how to mend it."""

    source: str
    line: int
    sent_id: str
    problem: str
    mend: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: sentence {self.sent_id}: {self.problem}; {self.mend}"

    @classmethod
    def at(cls, source: str, line: int, sentence: Sentence, problem: str, mend: str) -> "Fault":
        return cls(source, line, sentence.get("sent_id") or "without a sent_id", problem, mend)


def refuse(fault: Fault) -> None:
    raise InputError(str(fault))


def read_conllu(path: Path) -> list[Sentence]:
    return list(parse_conllu(read_text(path), str(path)))


def parse_conllu(
    text: str, source: str = "<text>", *, first_line: int = 1, on_fault: Callable[[Fault], None] = refuse
) -> Iterator[Sentence]:
    """Yield the sentences of `text`, undoing the padding and quoting that spreadsheets add.

    Rows that cannot be read go to `on_fault`. If it returns, reading goes on with a best guess.
    """
    comments: list[str] = []
    numbered = enumerate(split_lines(text), start=first_line)
    for is_blank, lines in groupby(numbered, key=lambda item: not item[1].strip()):
        if is_blank:
            continue
        block = list(lines)
        sentence = Sentence([], comments, line=block[0][0])
        for line, row in block:
            row = unicodedata.normalize("NFC", row).strip("\ufeff ")
            if row.startswith(("#", '"#')):
                sentence.comments.append(_unquote(row.rstrip()))
                continue
            if _continues_comment(sentence, row):
                problem = f"`{sentence.comments[-1].partition('=')[0].strip()}` is wrapped and runs on into this line"
                on_fault(Fault.at(source, line, sentence, problem, "join the two lines"))
                sentence.comments[-1] += f" {row.strip()}"
                continue
            for problem, mend in _add_row(sentence, row, line):
                on_fault(Fault.at(source, line, sentence, problem, mend))
        for row_id, extra in list(sentence.extras.items()):
            if int(re.split("[-.]", row_id)[-1 if "-" in row_id else 0]) > len(sentence.words):
                problem = f"{row_id} reaches past the last word"
                on_fault(Fault.at(source, extra.line, sentence, problem, "correct its ID"))
                del sentence.extras[row_id]
        if sentence.words:
            comments = []
            yield sentence
    if comments:
        on_fault(
            Fault.at(
                source, sentence.line, sentence, "these comments have no words", "add them, or remove the comments"
            )
        )


def _unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting, which it applies to cells with a quotation mark or a comma."""
    if cell.startswith('"') and _QUOTED.fullmatch(cell):
        inner = cell[1:-1]
        if inner.startswith("#") or any(mark in inner for mark in '",;'):
            return inner.replace('""', '"')
    return cell


def _continues_comment(sentence: Sentence, row: str) -> bool:
    """Whether a line is prose between the comments and the first word, as an editor's line wrapping leaves it."""
    return bool(sentence.comments) and not sentence.words and "\t" not in row.rstrip() and not _FIRST_ROW.match(row)


def _add_row(sentence: Sentence, row: str, line: int) -> Iterator[tuple[str, str]]:
    """Add a word or an extra to `sentence`, and yield each problem with its mend."""
    cells = row.split("\t")
    while len(cells) > len(COLUMNS) and not cells[-1].strip():
        cells.pop()
    if len(cells) != len(COLUMNS):
        yield f"the row has {len(cells)} columns, not 10", "separate the columns with one tab each"
        cells = row.split()
        if not cells or not _NUMBER.fullmatch(cells[0]):
            return
        if len(cells) != len(COLUMNS):
            cells = (cells[:2] + [BLANK] * len(COLUMNS))[: len(COLUMNS)]
    if '"' in row:
        cells = [_unquote(cell) for cell in cells]
    row_id, form, lemma, upos, xpos, feats, head, deprel, deps, misc = [c.strip() or BLANK for c in cells]
    has_head = _NUMBER.fullmatch(head)
    if not has_head and head != BLANK:
        yield f"HEAD {head!r} is not a number", "give the ID of the head, or 0 for the root"
    word = Word(form, lemma, upos, xpos, feats, int(head) if has_head else None, deprel, deps, misc, line)

    expected = len(sentence.words) + 1
    if row_id == str(expected):
        sentence.words.append(word)
    elif extra := _EXTRA_ID.fullmatch(row_id):
        first, last = int(extra["first"]), extra["last"]
        in_place = first == expected and int(last) > first if last else first == expected - 1
        if in_place and row_id not in sentence.extras:
            sentence.extras[row_id] = word
        else:
            yield f"ID {row_id} is out of place", "put a range before its words and 5.1 after word 5"
    else:
        mend = "number the words from 1, with an empty line between sentences"
        yield f"ID {row_id!r} should be {expected}", mend
        sentence.words.append(word)


def format_sentence(sentence: Sentence) -> str:
    """A sentence as CoNLL-U, with its closing empty line."""
    if sentence.damage:
        return sentence.damage.conllu
    rows = [_format_row(number, word) for number, word in enumerate(sentence.words, start=1)]
    # Going backwards keeps the places of the earlier extras valid.
    for row_id, extra in reversed(sentence.extras.items()):
        first = int(re.split("[-.]", row_id)[0])
        rows.insert(first - 1 if "-" in row_id else first, _format_row(row_id, extra))
    # UD forbids U+FFFD, the sign of a lost letter. Spelling reads the character reference as the sign again.
    return "\n".join([*sentence.comments, *rows, "\n"]).replace("\ufffd", "&#xFFFD;")


def format_conllu(sentences: Iterable[Sentence]) -> str:
    return "".join(map(format_sentence, sentences))


def _format_row(row_id: int | str, word: Word) -> str:
    head = BLANK if word.head is None else word.head
    return (
        f"{row_id}\t{word.form}\t{word.lemma}\t{word.upos}\t{word.xpos}\t{word.feats}"
        f"\t{head}\t{word.deprel}\t{word.deps}\t{word.misc}"
    )
