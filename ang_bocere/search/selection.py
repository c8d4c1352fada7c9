"""Find the nodes that pass a test, and say whatever a reader should know about how it was understood."""

import heapq
import time
from collections import Counter
from collections.abc import Iterable

import numpy as np
import regex

from ang_bocere.dictionary.entry import is_id_of
from ang_bocere.errors import InputError
from ang_bocere.search.column import Column, Mask
from ang_bocere.search.corpus import ANCHOR, Corpus
from ang_bocere.search.headwords import find_headwords
from ang_bocere.search.labels import KINDS, MISC_KEYS, known_features, known_labels, nearest, unknown
from ang_bocere.search.request import Loose, Test, Value
from ang_bocere.search.spellings import find_form, find_lemma
from ang_bocere.ud.layers import ENTRY, GLOSS
from ang_bocere.ud.sentence import BLANK

MAX_SECONDS = 60.0
MAX_LISTED = 12


class Selector:
    """Serves one search: it gathers the `notes`, and keeps the time."""

    def __init__(self, corpus: Corpus, seconds: float = MAX_SECONDS) -> None:
        self.corpus = corpus
        self.seconds = seconds
        self.notes: list[str] = []
        self._deadline = time.monotonic() + seconds

    def seconds_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise self.too_slow()
        return left

    def too_slow(self) -> InputError:
        return InputError(
            f"the search takes more than the limit of {self.seconds:g} seconds; "
            "give the nodes more features, tie them together with edges, or simplify the patterns"
        )

    def passing(self, tests: Iterable[Test]) -> Mask:
        mask = np.ones(len(self.corpus.heads), bool)
        for test in tests:
            feature = self._true_name(test)
            defined = self.defined_values(feature).where(bool)
            mask &= _judge(test, defined, [self._having(feature, value) for value in test.values])
        return mask

    def in_sentences(self, tests: Iterable[Test]) -> Mask:
        """The nodes of the sentences that pass the tests."""
        mask = np.ones(len(self.corpus.anchors), bool)
        for test in tests:
            column = self.corpus.metadata(test.feature)
            found = [self._exactly(column, value) for value in test.values]
            for value, has_value in zip(test.values, found, strict=True):
                if not has_value.any():
                    self._note_absence("sentence", test.feature, value, column.values)
            mask &= _judge(test, column.where(bool), found)
        return mask[self.corpus.sentence_of]

    def defined_values(self, feature: str) -> Column:
        """A feature's column, in which only the empty string stands for no value."""
        column = self.corpus.column(feature)
        return column if feature == "form" else column.map(lambda value: "" if value == BLANK else value)

    def _true_name(self, test: Test) -> str:
        """The name of a feature, which the options take in any case."""
        if not test.feature[0].isupper() or not any(isinstance(value, Loose) for value in test.values):
            return test.feature
        names = [*self.corpus.features(), *known_features(), *MISC_KEYS]
        return next((name for name in names if name.lower() == test.feature.lower()), test.feature)

    def _having(self, feature: str, value: Value) -> Mask:
        column = self.corpus.column(feature)
        if isinstance(value, regex.Pattern) or value == ANCHOR:
            found = self._exactly(column, value)
        elif feature in ("form", "norm"):
            found = self._form(Loose(value) if feature == "norm" and isinstance(value, str) else value)
        elif feature == "lemma":
            found = self._lemma(value)
        else:
            found = self._label(feature, value)
        if not (found & self.corpus.is_searched).any():
            self._note_absence("word", feature, value, self.corpus.labels(feature))
        return found

    def _exactly(self, column: Column, value: Value) -> Mask:
        if not isinstance(value, regex.Pattern):
            return column.where(value.__eq__)
        try:
            return column.where(lambda cell: cell and value.fullmatch(cell, timeout=self.seconds_left()))
        except TimeoutError:
            raise self.too_slow() from None

    def _form(self, value: str | Loose) -> Mask:
        forms, typed = self.corpus.column("form"), _as_typed(value)
        if isinstance(value, Loose):
            found = find_form(self.corpus, typed)
            if taken := self._listed(forms, found):
                self._note(f"{typed} is taken as {taken}")
            return found
        found = self._exactly(forms, typed)
        same = self._exactly(self.corpus.column("norm"), self.corpus.spelling.fold(typed))
        if others := self._listed(forms, same & ~found):
            self._note(f'form="{typed}" leaves out {others}; norm="{typed}" takes every spelling')
        return found

    def _lemma(self, value: str | Loose) -> Mask:
        """In a request a lemma is exact, as in Grew, unless neither the corpus nor the dictionary spells one so."""
        lemmas = self.corpus.column("lemma")
        typed = _as_typed(value)
        if isinstance(value, str) and (
            typed in lemmas.values or typed in find_headwords(self.corpus.dictionary(), typed)
        ):
            found = self._exactly(lemmas, typed)
            if others := self._listed(lemmas, find_lemma(self.corpus, typed) & ~found):
                self._note(f'lemma="{typed}" leaves out {others}')
        else:
            found = find_lemma(self.corpus, typed, adds_prefix=isinstance(value, Loose))
        if entries := self._entries(found):
            self._note(f"the lemma {typed} is taken as {entries}")
        return found

    def _label(self, feature: str, value: str | Loose) -> Mask:
        column = self.corpus.column(feature)
        typed = _as_typed(value)
        kind = KINDS.get(feature, f"value of {feature}")

        def includes(label: str) -> bool:
            parts = [label.partition(":")[0]] if feature == "deprel" else label.split(",")
            return typed.lower() in map(str.lower, [label, *parts])

        if feature in known_labels() or feature in self.corpus.features():
            known = {*known_labels().get(feature, ()), *column.values} - {"", BLANK}
            known |= {part for label in known for part in label.split(",")}
            if not (any(map(includes, known)) if isinstance(value, Loose) else typed in known):
                raise unknown(kind, typed, known)
        if isinstance(value, Loose):
            return column.where(includes)
        found = self._exactly(column, typed)
        if others := self._listed(column, column.where(includes) & ~found):
            advice = f"; -[1={typed}]-> takes the subtypes too" if feature == "deprel" else ""
            self._note(f"the {kind} {typed} leaves out {others}{advice}")
        return found

    def _entries(self, found: Mask) -> str:
        """The entries of some words. Without an entry's id, a lemma and a tag stand for one."""
        words = np.flatnonzero(found & self.corpus.is_searched).astype(np.int32)
        lemmas, tags, ids, glosses = (self.corpus.values(name, words) for name in ("lemma", "upos", ENTRY, GLOSS))
        # A lemma that was corrected by hand may still have the old one's entry and gloss beside it.
        ids = [entry if entry and is_id_of(entry, lemma) else "" for lemma, entry in zip(lemmas, ids, strict=True)]
        glosses = [gloss if entry else "" for entry, gloss in zip(ids, glosses, strict=True)]
        entries = [(lemma, entry or tag) for lemma, tag, entry in zip(lemmas, tags, ids, strict=True)]
        gloss_of = dict(zip(entries, glosses, strict=True))
        names = {entry: f"{entry[0]} [{entry[1]}{f': {gloss}' * bool(gloss)}]" for entry, gloss in gloss_of.items()}
        return _format_counts(Counter(map(names.__getitem__, entries)))

    def _listed(self, column: Column, found: Mask) -> str:
        return _format_counts(column.count(found & self.corpus.is_searched))

    def _note_absence(self, thing: str, feature: str, value: Value, present: list[str]) -> None:
        typed = _as_typed(value)
        near = [] if feature in known_labels() or isinstance(value, regex.Pattern) else self._nearest(typed, present)
        advice = f"; the nearest: {', '.join(near)}" if near else ""
        self._note(f"no {thing} here has the {KINDS.get(feature, feature)} {typed}{advice}")

    def _nearest(self, typed: str, present: list[str]) -> list[str]:
        fold = self.corpus.spelling.fold
        by_norm = {fold(value): value for value in reversed(present)}
        return [by_norm[norm] for norm in nearest(fold(typed), by_norm)]

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)


def _as_typed(value: Value) -> str:
    if isinstance(value, regex.Pattern):
        return f"/{value.pattern}/"
    return value.text if isinstance(value, Loose) else value


def _judge(test: Test, defined: Mask, found: list[Mask]) -> Mask:
    if not found:
        return defined != test.negated
    return defined & (np.logical_or.reduce(found) != test.negated)


def _format_counts(counts: Counter[str]) -> str:
    commonest = heapq.nsmallest(MAX_LISTED, counts, key=lambda name: (-counts[name], name))
    listed = ", ".join(f"{name} ({counts[name]:,})" for name in commonest)
    return f"{listed} and {len(counts) - MAX_LISTED:,} more" if len(counts) > MAX_LISTED else listed
