"""The dictionary: one entry for each word, with its paradigm and its gloss."""

from ang_bocere.dictionary.entry import Entry
from ang_bocere.dictionary.lookup import Dictionary, Reading

__all__ = ["Dictionary", "Entry", "Reading"]
