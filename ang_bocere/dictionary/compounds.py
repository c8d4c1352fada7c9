"""Entries for words that the dictionary lacks, made from their parts."""

from collections.abc import Iterator
from typing import NamedTuple

from ang_bocere.dictionary.entry import Entry
from ang_bocere.dictionary.lookup import GE, MAX_LETTERS, NEAR, Dictionary, Reading
from ang_bocere.dictionary.variants import unmark
from ang_bocere.lang.patterns import SPELLING

MIN_PART = 3
# A prefix's norm, its spelling in a headword, and what it adds to a gloss.
PREFIXES = {
    "ge": ("ge", ""), "gi": ("ge", ""), "a": ("ā", ""), "be": ("be", ""), "bi": ("be", ""), "for": ("for", ""),
    "on": ("on", ""), "an": ("on", ""), "un": ("un", "not"), "to": ("tō", "to, apart"), "of": ("of", "off"),
    "æt": ("æt", "at"), "oð": ("oð", "away"), "in": ("in", "in"), "up": ("ūp", "up"), "ut": ("ūt", "out"),
    "mis": ("mis", "wrongly"), "ed": ("ed", "again"), "sin": ("sin", "ever"), "sæ": ("sǣ", "sea"),
    "ea": ("ēa", "river"), "æ": ("ǣ", "law"), "el": ("el", "foreign"), "ymb": ("ymb", "around"),
    "ymbe": ("ymb", "around"), "ofer": ("ofer", "over"), "under": ("under", "under"), "wið": ("wið", "against"),
    "ðurh": ("ðurh", "through"), "fore": ("fore", "before"), "forð": ("forð", "forth"), "upp": ("ūp", "up"),
    "geond": ("geond", "throughout"), "efen": ("efen", "equally"), "efn": ("efen", "equally"),
}  # fmt: skip
# Words that a mere ending is spelled like.
_SUFFIXES = ("ing", "Ing", "ende", "ǣ", "ēa", "ā")
_LAST_CLASSES = ("n", "adj", "v", "adv")
_FIRST_CLASSES = ("n", "adj", "adv", "prep", "num", "pron", "name")


class Split(NamedTuple):
    """A compound's first element as a headword spells it, and the id of its last element once that is chosen."""

    letters: str
    gloss: str
    is_prefix: bool = False
    is_nominal: bool = False
    # The `Reading.cost` of the first element.
    cost: float = 0.0
    last: str = ""


def splits(dictionary: Dictionary, norm: str) -> Iterator[tuple[Split, list[Reading]]]:
    """Each known first element of a norm, with the readings of the rest."""
    if len(norm) > MAX_LETTERS:
        return
    for cut in range(1, len(norm) - MIN_PART + 1):
        readings = [r for r in dictionary.readings(norm[cut:], NEAR) if _may_be_last(r.entry)]
        if readings and (split := _first_element(dictionary, norm[:cut])):
            is_finite = [r.entry.word_class == "v" and "Part" not in r.cells for r in readings]
            yield split, [r for r, finite in zip(readings, is_finite, strict=True) if not (finite and split.is_nominal)]


def compound_readings(dictionary: Dictionary, form: str) -> Iterator[Reading]:
    """A form as a known first element and a form of a known word. The compound's entry has no id."""
    for split, readings in splits(dictionary, SPELLING.fold(form)):
        for reading in readings:
            entry = join(split.letters, split.gloss, reading.entry)
            yield reading._replace(entry=entry, standard=split.letters + reading.standard)


def join(letters: str, gloss: str, last: Entry) -> Entry:
    """The entry of a compound. It inflects as its last element does, and is as prominent."""
    gloss = f"{first_sense(gloss)} + {first_sense(last.gloss)}" if gloss and last.gloss else last.gloss
    headword, forms = letters + last.headword.lower(), tuple(letters + form for form in last.forms)
    return Entry(
        "", headword, last.word_class, gloss, last.genders, last.verb_class, last.name_type, last.labels, (), forms,
        last.prominence,
    )  # fmt: skip


def first_sense(gloss: str) -> str:
    return gloss.replace(";", ",").partition(",")[0]


def has_ge(word: str) -> bool:
    """Whether a word begins as the prefix ge- does."""
    return bool(GE.match(unmark(word)))


def _may_be_last(entry: Entry) -> bool:
    return entry.word_class in _LAST_CLASSES and entry.headword not in _SUFFIXES


def _first_element(dictionary: Dictionary, norm: str) -> Split | None:
    if norm in PREFIXES:
        return Split(*PREFIXES[norm], is_prefix=True)
    if len(norm) < MIN_PART:
        return None
    readings = [
        reading
        for reading in dictionary.readings(norm, NEAR)
        if reading.entry.word_class in _FIRST_CLASSES and reading.entry.gloss
        if reading.standard == reading.entry.headword.lower() or "Gen" in reading.cells or norm.endswith("e")
    ]
    if not readings:
        return None
    best = min(
        readings,
        key=lambda reading: (
            2 * reading.cost + 3 * (reading.standard != reading.entry.headword) - reading.entry.prominence
        ),
    )
    is_nominal = best.entry.word_class in ("n", "adj", "name")
    return Split(best.standard, best.entry.gloss, is_nominal=is_nominal, cost=best.cost)
