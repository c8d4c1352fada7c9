"""Named repairs to how the gold treebank is written. None of them moves a head."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from ang_bocere.errors import InputError
from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.ud.sentence import BLANK, Word, format_pairs, parse_pairs
from dataset_builder.sources.pinned import load_table

TABLE = load_table(__file__, "repairs")
Rule = Callable[[Word], None]

_cells = attrgetter("form", "lemma", "upos", "xpos", "feats", "deprel", "misc")
_GLOSS = re.compile(r"(?<=.)(?:‘|[\s·]['’])(.+)")
_MARKER = re.compile(r"\((?:[Gg]e|[A-Z]+)\)| [A-Z]+\)")
_HEADWORD = re.compile(r"\w+(?:-\w+)*")


class UnknownValueError(ValueError):
    """A cell that no rule knows."""


def look_up(value: str, table: dict[str, Any], column: str) -> str:
    if value == BLANK or value in table["inventory"]:
        return value
    if value not in table["spellings"]:
        raise UnknownValueError(f"{column} {value!r}")
    return table["spellings"][value]


def restore_eth(word: Word) -> None:
    """Replace the look-alike U+0110 with capital eth."""
    word.form = word.form.replace("Đ", "Ð")
    word.lemma = word.lemma.replace("Đ", "Ð")


def shift_columns(word: Word) -> None:
    """Move the tags of a row that lacks its lemma back to their columns."""
    if word.lemma == "PUNCT":
        word.lemma, word.upos, word.xpos = BLANK, word.lemma, word.upos


def close_misc(word: Word) -> None:
    """Drop stray values from MISC."""
    word.misc = look_up(word.misc, TABLE["misc"], "MISC")


def move_gloss(word: Word) -> None:
    """Move a gloss from LEMMA to MISC."""
    if match := _GLOSS.search(word.lemma):
        word.lemma = word.lemma[: match.start()].strip()
        gloss = " ".join(_MARKER.sub("", match[1]).split()).strip("‘’' ,;")
        word.misc = format_pairs(parse_pairs(word.misc) | {"Gloss": gloss})


def drop_lemma_markers(word: Word) -> None:
    """Drop `(ge)` and class markers such as `(PREP)` from LEMMA."""
    word.lemma = _MARKER.sub("", word.lemma).strip() or BLANK


def choose_headword(word: Word) -> None:
    """Reduce a paradigm or a list to one headword. Punctuation is its own lemma."""
    if is_punctuation(word.form):
        word.lemma = word.form
        return
    word.lemma = TABLE["lemma"]["spellings"].get(word.lemma, word.lemma)
    if is_punctuation(word.lemma):
        word.lemma = BLANK
    elif not _HEADWORD.fullmatch(word.lemma):
        raise UnknownValueError(f"LEMMA {word.lemma!r}")


def close_deprel(word: Word) -> None:
    """Respell DEPREL."""
    word.deprel = look_up(word.deprel, TABLE["deprel"], "DEPREL")


def match_root(word: Word) -> None:
    """Make `root` and head 0 go together. A clause wrongly called `root` is `parataxis`."""
    if word.head == 0:
        word.deprel = "root"
    elif word.deprel == "root":
        word.deprel = "parataxis"


def close_upos(word: Word) -> None:
    """Respell UPOS."""
    implied = TABLE["upos"]["by_relation"].get(word.upos, {}).get(word.deprel)
    word.upos = implied or look_up(word.upos, TABLE["upos"], "UPOS")


def close_xpos(word: Word) -> None:
    """Respell XPOS, without spaces."""
    word.xpos = look_up("-".join(word.xpos.lower().split()), TABLE["xpos"], "XPOS")


def fill_xpos(word: Word) -> None:
    """Give a missing or vague XPOS the class that the other columns imply."""
    if word.xpos != BLANK:
        return
    if word.upos == "NUM" and re.search(TABLE["lemma"]["ordinal_lemma"], word.lemma):
        word.xpos = "ordinal-numeral"
    elif word.upos == "DET" and word.lemma == "se":
        word.xpos = "demonstrative-article"
    else:
        word.xpos = TABLE["xpos"]["by_upos"].get(word.upos, BLANK)


def close_feats(word: Word) -> None:
    """Respell and sort FEATS. Of a feature given twice, the last value stays."""
    features: dict[str, str] = {}
    for pair in word.feats.replace(" ", "").split("|"):
        features |= parse_pairs(look_up(pair, TABLE["feats"], "FEATS"))
    word.feats = format_pairs(features)


RULES: tuple[Rule, ...] = (
    restore_eth,
    shift_columns,
    close_misc,
    move_gloss,
    drop_lemma_markers,
    choose_headword,
    close_deprel,
    match_root,
    close_upos,
    close_xpos,
    fill_xpos,
    close_feats,
)


def repair(words: Iterable[Word], source: str) -> Counter[str]:
    """Apply every rule in place, and count the cells that each changed."""
    changes: Counter[str] = Counter()
    for word in words:
        for rule in RULES:
            before = _cells(word)
            try:
                rule(word)
            except UnknownValueError as error:
                raise InputError(
                    f"{source}:{word.line}: no rule knows {error}; add it to dataset_builder/treebank/repairs.toml"
                ) from None
            changes[rule.__name__] += sum(old != new for old, new in zip(before, _cells(word), strict=True))
    return changes
