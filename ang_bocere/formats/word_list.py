"""A user's own word list: a spreadsheet of form, lemma, class and gloss."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ang_bocere.errors import InputError
from ang_bocere.files import read_bytes
from ang_bocere.formats.sheets import Row, read_sheet
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.universal import UD_TAGS

# Each column's headings, as their letters in lower case. Without a header, the columns are in this order.
HEADINGS = {
    "form": ("form", "forms", "word", "wordform", "token", "spelling"),
    "lemma": ("lemma", "lemmas", "lemmata", "headword"),
    "class": ("class", "wordclass", "pos", "upos", "partofspeech", "tag"),
    "gloss": ("gloss", "glosses", "meaning", "translation", "definition", "english"),
}
# What people call a class, besides UD's tags, and the tags that it covers. A gender stands for a noun.
CLASSES = {
    ("NOUN",): "noun n sb subst m f nt masc fem neut masculine feminine neuter",
    ("PROPN",): "name proper pn",
    ("VERB", "AUX"): "verb v vb wv sv",
    ("AUX",): "auxiliary",
    ("ADJ",): "adjective a",
    ("ADV",): "adverb",
    ("PRON", "DET"): "pronoun",
    ("DET",): "determiner article art",
    ("ADP",): "preposition prep postposition adposition",
    ("CCONJ", "SCONJ"): "conjunction conj",
    ("NUM",): "numeral number",
    ("PART",): "particle",
    ("INTJ",): "interjection interj",
    ("X",): "foreign latin",
}
_TAGS_OF = {tag.lower(): (tag,) for tag in UD_TAGS} | {
    n: tags for tags, names in CLASSES.items() for n in names.split()
}
# They may stand before the class, as in "weak verb".
_QUALIFIERS = ("weak", "strong", "wk", "str", "anomalous", "irregular", "common", "personal", "possessive")
# What a spreadsheet leaves of a letter that its encoding lacks.
_LOST_LETTER = re.compile(r"[^\W\d_][?\ufffd]|[?\ufffd][^\W\d_]")


class ListedWord(NamedTuple):
    """`tags` are those that its class allows, and empty if it has none."""

    form: str
    lemma: str
    tags: tuple[str, ...] = ()
    gloss: str = ""


@dataclass(frozen=True)
class WordList:
    """A form matches in any spelling with the same norm, so þ, ð, capitals and length marks do not matter."""

    by_norm: dict[str, list[ListedWord]] = field(default_factory=dict)

    @classmethod
    def of(cls, words: Iterable[ListedWord]) -> "WordList":
        by_norm: dict[str, list[ListedWord]] = {}
        for word in words:
            by_norm.setdefault(SPELLING.fold(word.form), []).append(word)
        return cls(by_norm)

    def find(self, form: str) -> list[ListedWord]:
        """The rows for a form. Length marks, and then capitals, tell apart those that differ in them."""
        norm, marked = SPELLING.fold(form), SPELLING.marked(form)
        words = self.by_norm.get(norm, [])
        if words and marked != norm:
            alike = [word for word in words if SPELLING.marked(word.form) == marked]
            words = alike or [word for word in words if SPELLING.marked(word.form) == norm]
        return [word for word in words if word.form[0].isupper() == form[0].isupper()] or words


def load_word_list(path: str | Path) -> WordList:
    return read_word_list(read_bytes(Path(path)), str(path))


def read_word_list(data: bytes, source: str) -> WordList:
    """CSV, TSV or XLSX. Rows above a header are titles."""
    columns, rows = _find_columns(read_sheet(data, source), source)
    words: dict[tuple[str, bool, tuple[str, ...]], tuple[int, ListedWord]] = {}
    for line, cells in rows:
        word = _read_row({name: "".join(cells[at : at + 1]) for name, at in columns.items()}, f"{source}:{line}")
        first_line, first = words.setdefault(
            (SPELLING.marked(word.form), word.form[0].isupper(), word.tags), (line, word)
        )
        if first[1:] != word[1:]:
            raise InputError(
                f"{source}:{line}: {word.form!r} has another lemma or gloss in line {first_line}; "
                "keep one of the rows, or give them different classes"
            )
    if not words:
        raise InputError(f"{source}: lists no words; give it rows of form, lemma, class and gloss")
    return WordList.of(word for _, word in words.values())


def _find_columns(rows: list[Row], source: str) -> tuple[dict[str, int], list[Row]]:
    """Where each column is, and the rows below the header. A header that is repeated is skipped."""
    for index, (line, cells) in enumerate(rows):
        titles = [re.sub(r"\(.*|[^a-z]", "", cell.lower()) for cell in cells]
        columns = {name: titles.index(t) for name, known in HEADINGS.items() for t in reversed(known) if t in titles}
        if len(columns) > 1:
            if missing := [name for name in ("form", "lemma") if name not in columns]:
                raise InputError(f"{source}:{line}: the header has no column {missing[0]!r}; add one")
            return columns, [row for row in rows[index + 1 :] if row[1] != cells]
    first = min((next(at for at, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return {name: first + at for at, name in enumerate(HEADINGS)}, rows


def _read_row(cells: dict[str, str], place: str) -> ListedWord:
    form, lemma = cells["form"], cells["lemma"]
    if not form or not lemma:
        raise InputError(f"{place}: the row has no {'lemma' if form else 'form'}; fill it in, or delete the row")
    if " " in form:
        raise InputError(f"{place}: the form {form!r} is more than one word; give each form a row of its own")
    if _LOST_LETTER.search(f"{form} {lemma}"):
        raise InputError(
            f"{place}: a letter of {form!r} or {lemma!r} was lost in saving; save the list as CSV UTF-8 or .xlsx"
        )
    return ListedWord(form, lemma, _read_class(cells.get("class", ""), place), cells.get("gloss", ""))


def _read_class(cell: str, place: str) -> tuple[str, ...]:
    if cell in UD_TAGS:
        return (cell,)
    names = [name for name in re.findall(r"[^\W\d_]+", cell.lower()) if name not in _QUALIFIERS]
    if names and names[0] not in _TAGS_OF:
        raise InputError(
            f"{place}: {cell!r} is not a word class; write a UD tag such as NOUN, a name such as verb, or nothing. "
            "The columns are form, lemma, class and gloss, unless a header names them"
        )
    return _TAGS_OF[names[0]] if names else ()
