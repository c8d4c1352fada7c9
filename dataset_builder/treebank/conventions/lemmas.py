"""The convention for LEMMA: it is the headword of an entry in the dictionary."""

import re
from functools import cache

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.cells import count_clashes
from ang_bocere.dictionary.resolver import Resolver
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.layers import ENTRY, GLOSS
from ang_bocere.ud.sentence import BLANK, Word
from dataset_builder.sources.pinned import load_table
from dataset_builder.treebank.conventions.parse import Parse, Rule, rule

TABLE = load_table(__file__, "lemmas")
_FIGURE = re.compile(r"\d+|[ivxlcdm]+")
_INFLECTING = ("NOUN", "VERB", "AUX", "ADJ")


class EntryFinder:
    """The entry that upstream means by a word's lemma."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._resolve = Resolver(dictionary)
        self._readings = cache(dictionary.readings)

    def __call__(self, word: Word) -> Entry | None:
        norm = SPELLING.fold(word.form)
        by_form, by_class = (TABLE[name].get(word.lemma, {}) for name in ("by_form", "by_lemma"))
        settled = word.get(ENTRY) or by_form.get(norm) or by_class.get(word.upos)
        entry = self._resolve(word.form, word.upos, word.feats, settled or word.lemma, word.get(GLOSS) or "")
        # Comparatives are left alone, since dictionaries also list irregular ones as words of their own.
        if not entry or settled or word.upos not in _INFLECTING or "Degree" in word.feats:
            return entry
        return self._owner_of_form(word, norm, entry)

    def _owner_of_form(self, word: Word, norm: str, entry: Entry) -> Entry:
        """Overrule a lemma that has no such form, if the form and its features are exactly another word's."""
        readings = self._readings(norm)
        if any(reading.entry == entry for reading in readings):
            return entry
        exact = [r.entry for r in readings if r.cost == 0 and not count_clashes(r.cells, word.feats)]
        owner = self._resolve(word.form, word.upos, word.feats) if exact else None
        if owner is None or owner not in exact or owner.word_class != entry.word_class:
            return entry
        return owner if _unprefixed(owner) != _unprefixed(entry) else entry


def _unprefixed(entry: Entry) -> str:
    return SPELLING.unprefixed(entry.headword)


def headword_rule(dictionary: Dictionary) -> Rule:
    find_entry = EntryFinder(dictionary)

    @rule
    def dictionary_headwords(parse: Parse) -> None:
        """LEMMA is the dictionary's headword, with *ge-*, and `Entry=` in MISC is its entry."""
        for word in parse.words:
            if entry := find_entry(word):
                # With neither a lemma nor an entry, the headword would be a guess.
                if entry.id or word.lemma != BLANK:
                    word.lemma = entry.headword
                word.set(ENTRY, entry.id or None)
            elif word.upos == "NUM" and _FIGURE.fullmatch(norm := SPELLING.fold(word.form)):
                word.lemma = norm.upper()
            elif word.upos == "X":
                word.lemma = word.form

    return dictionary_headwords
