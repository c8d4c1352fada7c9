"""The dictionary as the rows of a dataset."""

from collections.abc import Iterator

from ang_bocere.dictionary import Dictionary
from ang_bocere.formats.rows import Row


def dictionary_rows(dictionary: Dictionary) -> Iterator[Row]:
    for entry in sorted(dictionary, key=lambda entry: entry.id):
        paradigm = dictionary.paradigm(entry)
        yield {
            **{name: getattr(entry, name) for name in ("id", "headword", "word_class")},
            **{name: getattr(entry, name) or None for name in ("gloss", "verb_class", "name_type", "bosworth_toller")},
            **{name: list(getattr(entry, name)) for name in ("genders", "spellings", "sources")},
            "forms": list(paradigm),
            "form_features": list(paradigm.values()),
        }
