"""Entries for words that the dictionary lacks, made from their parts."""

from collections.abc import Iterator
from dataclasses import replace

from ang_bocere.dictionary.entry import Entry
from ang_bocere.dictionary.lookup import GE, NEAR, Dictionary, Reading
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


def compound_readings(dictionary: Dictionary, form: str) -> Iterator[Reading]:
    """A form as a known first element and a form of a known word. The compound's entry has no id."""
    norm = SPELLING.fold(form)
    for cut in range(1, len(norm) - MIN_PART + 1):
        if first := _first_element(dictionary, norm[:cut]):
            letters, gloss, is_nominal = first
            for reading in dictionary.readings(norm[cut:], NEAR):
                last = reading.entry
                is_finite = last.word_class == "v" and "Part" not in reading.cells
                if (
                    last.word_class in _LAST_CLASSES
                    and not (is_nominal and is_finite)
                    and last.headword not in _SUFFIXES
                ):
                    yield reading._replace(entry=join(letters, gloss, last), standard=letters + reading.standard)


def join(letters: str, gloss: str, last: Entry) -> Entry:
    """The entry of a compound. It inflects as its last element does, and is as prominent."""
    gloss = f"{first_sense(gloss)} + {first_sense(last.gloss)}" if gloss and last.gloss else last.gloss
    return replace(
        last,
        id="",
        headword=letters + last.headword.lower(),
        gloss=gloss,
        spellings=(),
        forms=tuple(letters + form for form in last.forms),
        bosworth_toller="",
        sources=(),
        senses="",
    )


def first_sense(gloss: str) -> str:
    return gloss.replace(";", ",").partition(",")[0]


def has_ge(word: str) -> bool:
    """Whether a word begins as the prefix ge- does."""
    return bool(GE.match(unmark(word)))


def _first_element(dictionary: Dictionary, norm: str) -> tuple[str, str, bool] | None:
    """Its spelling in a headword, its gloss, and whether it is a noun or an adjective."""
    if norm in PREFIXES:
        return *PREFIXES[norm], False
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
    return best.standard, best.entry.gloss, best.entry.word_class in ("n", "adj", "name")
