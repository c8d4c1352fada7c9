"""The headword of a word that the dictionary lacks, worked back from its ending."""

import re
from collections.abc import Iterator

from ang_bocere.dictionary import Entry
from ang_bocere.dictionary.endings import Endings
from ang_bocere.dictionary.lookup import MAX_ENDING
from ang_bocere.model.entries.names import standard_name

MIN_STEM = 2
# For each word class: a table of endings, what ends its stems, and what takes the place of that in the headword.
MODELS = {
    "n": [
        ("masculine", "", ""), ("feminine", "", ""), ("neuter", "", ""), ("masculine-weak", "", "a"),
        ("feminine-weak", "", "e"), ("masculine-e", "er", "ere"), ("feminine", "ness", "nes"),
        ("feminine", "nyss", "nes"),
    ],
    "adj": [("adjective", "", ""), ("adjective-e", "", "e")],
    "v": [
        ("verb-ian", "", "ian"), ("present-long", "", "an"), ("participle-weak", "d", "an"),
        ("participle-weak", "ed", "an"), ("participle-weak", "t", "an"), ("participle", "en", "an"),
    ],
    "name": [
        ("name", "", ""), ("name-a", "", "a"), ("name-e", "", "e"), ("name-latin", "", "us"),
        ("people", "", "as"), ("people", "", "e"), ("people", "", "an"), ("people", "ing", "ingas"),
        ("name-latin", "i", "ius"), ("name-a", "i", "ia"),
    ],
}  # fmt: skip
# The cells of a form that is its own headword.
_AS_IT_STANDS = {"n": "Nom,Acc", "name": "Nom+Acc.Sing", "adj": "Nom,Acc", "v": "Inf"}
# A stem that has lost its weak vowel before an ending, as engl- has.
_SYNCOPATED = re.compile("(?<=[^aeiouyælr])(?=[lnr]$)(?<!h)")


def guesses(endings: Endings, norm: str, word_class: str) -> Iterator[tuple[Entry, str, str, str]]:
    """Each guess with its cells, the model that it follows, and the ending that it takes off."""
    yield _entry(norm, word_class), _AS_IT_STANDS.get(word_class, ""), f"unchanged {word_class}", norm[-1]
    for table, old, new in MODELS.get(word_class, ()):
        of_table = endings.of(table)
        for cut in range(max(MIN_STEM, len(norm) - MAX_ENDING), len(norm) + 1):
            stem, ending = norm[:cut], norm[cut:]
            if ending in of_table and stem.endswith(old) and (word_class != "name" or ending != new):
                headword = stem.removesuffix(old) + new
                if ending and not new and headword[-1:] != headword[-2:-1]:
                    headword = _SYNCOPATED.sub("e", headword)
                yield _entry(headword, word_class), of_table[ending], f"{table} {old}>{new}", ending


def _entry(headword: str, word_class: str) -> Entry:
    return Entry("", standard_name(headword) if word_class == "name" else headword, word_class)
