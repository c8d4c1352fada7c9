"""Find a form or a lemma that was typed in another spelling than the text's."""

import glob
import re
import unicodedata
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import lru_cache

import numpy as np

from ang_bocere.lang.spelling import Spelling
from ang_bocere.search.column import Column, Mask
from ang_bocere.search.corpus import Corpus
from ang_bocere.search.headwords import find_headwords
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.sentence import parse_pairs

# For each syllable, whether it is marked as long.
Lengths = tuple[bool, ...]

WILDCARD = "*"
# A letter that no spelling table changes. It keeps a wildcard's place while the rest is folded.
_PLACEHOLDER = "ǂ"
# How a keyboard without these letters types them.
DIGRAPHS = {"ae": "æ", "th": "ð"}
# A shorter remainder that starts with a vowel, as in gēar, is no word with a prefix.
MIN_VOWEL_STEM = 4
_REGEX_SIGNS = frozenset(".?|^$()[]{}\\")
_LENGTH_MARKS = "\u0301\u0302\u0304"
_VOWELS = re.compile("(?:[aeiouyæœ][\u0300-\u036f]*)+")
_DOUBLED = re.compile(r"(?<=[aeiouyæ])([^aeiouyæ])\1(?=[aeiouyæ])")


def find_form(corpus: Corpus, typed: str) -> Mask:
    """The words that are this form, whatever their letters, length marks or dialect.

    A prefix that was not typed may be there. A wildcard stands for letters, so the rest must be spelt as typed.
    """
    spelling, norms = corpus.spelling, corpus.column("norm")
    if WILDCARD in typed:
        patterns = _patterns(spelling, typed)
        # The norm of a word such as ond has other letters than the word.
        respelt = [word for word in spelling.table.get("words", ()) if word.isalpha() and _fits(word.lower(), patterns)]
        found = norms.where(lambda norm: _fits(norm, patterns)) | corpus.column("form").where(respelt.__contains__)
        return _sparing_foreign(corpus, found, "norm", patterns[:1])
    wanted = {spelling.fold(typed), spelling.fold(spelling.read_sign(typed))}
    keys = {_key(spelling, norm) for norm in wanted}
    loose = {letters for letters, _ in keys}

    def is_variant(stem: str) -> bool:
        return _loosened(spelling, stem) in loose and _key(spelling, stem) in keys

    found = norms.where(lambda norm: norm and any(map(is_variant, _stems(spelling, norm))))
    return _sparing_foreign(corpus, found, "norm", [glob.escape(norm) for norm in wanted])


def _sparing_foreign(corpus: Corpus, found: Mask, column: str, patterns: list[str]) -> Mask:
    """Keep a foreign word only in its own spelling: a translation's "the" is no variant of ðe."""
    words = np.flatnonzero(found).astype(np.int32)
    foreign = words[Column.of(corpus.values("feats", words)).where(lambda feats: "Foreign" in parse_pairs(feats))]
    found[foreign] = [_fits(corpus.spelling.fold(value), patterns) for value in corpus.values(column, foreign)]
    return found


def find_lemma(corpus: Corpus, typed: str, *, adds_prefix: bool = True) -> Mask:
    """The words of the entries that a lemma may mean. A macron or a prefix that was typed must be there."""
    spelling, lemmas = corpus.spelling, corpus.column("lemma")
    if WILDCARD in typed:
        patterns, marked = _patterns(spelling, typed), _patterns(spelling, typed, keep_length=True)
        needs_marks = any(_lengths(typed)) and _marks_length(corpus)
        return lemmas.where(
            lambda lemma: (
                _fits(spelling.fold(lemma), patterns)
                and (not needs_marks or _fits(_with_length(spelling, lemma), marked))
            )
        )
    if "." in typed[1:-1] and (is_entry := corpus.column(ENTRY).where(typed.__eq__)).any():
        return is_entry
    found = lemmas.where(_lemmas_meant(corpus, typed, adds_prefix=adds_prefix).__contains__)
    norm = spelling.fold(typed)
    for bare in _stems(spelling, norm)[1:]:
        # A lemma without an entry may have lost its prefix, which then shows only in the form.
        plain = _lemmas_meant(corpus, typed, bare=bare)
        words = np.flatnonzero(lemmas.where(plain.__contains__)).astype(np.int32)
        cells = zip(corpus.values("form", words), corpus.values(ENTRY, words), strict=True)
        is_prefixed = (not entry and _has_prefix(spelling, spelling.fold(form), bare) for form, entry in cells)
        found[words[np.fromiter(is_prefixed, bool)]] = True
    return _sparing_foreign(corpus, found, "lemma", [glob.escape(norm)])


def _lemmas_meant(corpus: Corpus, typed: str, *, adds_prefix: bool = False, bare: str = "") -> set[str]:
    """The corpus's lemmas that are spelt as typed, or as a headword that it stands for, or as a variant of either.

    With `bare`, they are those of the same word without its prefix.
    """
    spelling = corpus.spelling
    # Where the corpus's lemmas have no length marks, lengths tell nothing.
    lengths_of: Callable[[str], Lengths] = _lengths if _marks_length(corpus) else lambda _: ()
    norm, typed_lengths = bare or spelling.fold(typed), lengths_of(typed)[bool(bare) :]
    headwords = [] if bare else find_headwords(corpus.dictionary(), typed)
    keys = {_loosened(spelling, word) for word in (norm, *map(spelling.fold, headwords))}
    # Each lemma that comes near, without the prefix that it is allowed to add.
    near = {
        lemma: (stem, lengths_of(lemma)[syllables:])
        for lemma in corpus.column("lemma").values
        for syllables, stem in enumerate(_stems(spelling, spelling.fold(lemma))[: 1 + adds_prefix])
        if _loosened(spelling, stem) in keys
    }
    meant = {(spelling.fold(headword), lengths_of(headword)) for headword in headwords}
    meant |= {word for word in near.values() if word[0] == norm}
    # A variant has the vowel lengths of the word that it is a variant of: wīn is not wynn.
    shapes = {(_key(spelling, stem), own) for stem, own in meant or near.values() if _has_lengths(own, typed_lengths)}
    return {lemma for lemma, (stem, own) in near.items() if (_key(spelling, stem), own) in shapes}


def _marks_length(corpus: Corpus) -> bool:
    letters = unicodedata.normalize("NFD", "".join(corpus.column("lemma").values))
    return any(mark in letters for mark in _LENGTH_MARKS)


def _lengths(word: str) -> Lengths:
    nuclei = _VOWELS.findall(unicodedata.normalize("NFD", word.lower()))
    return tuple(any(mark in nucleus for mark in _LENGTH_MARKS) for nucleus in nuclei)


def _has_lengths(own: Lengths, typed: Lengths) -> bool:
    return all(own[index : index + 1] == (True,) for index, is_long in enumerate(typed) if is_long)


def _with_length(spelling: Spelling, word: str) -> str:
    """A word's norm, with a second placeholder after each long vowel."""
    return spelling.fold(re.sub(f"[{_LENGTH_MARKS}]", "ǀ", unicodedata.normalize("NFD", word)))


def _patterns(spelling: Spelling, typed: str, *, keep_length: bool = False) -> list[str]:
    """The patterns for `_fits` that a word with wildcards stands for, first as it was typed."""
    # Folding would drop the signs of a regular expression, and what is left would mean something else.
    if not _REGEX_SIGNS.isdisjoint(typed):
        return []
    held = typed.replace(WILDCARD, _PLACEHOLDER)
    folded = _with_length(spelling, held) if keep_length else spelling.fold(held)
    as_typed = respelt = folded.replace(_PLACEHOLDER, WILDCARD)
    for digraph, letter in DIGRAPHS.items():
        respelt = respelt.replace(digraph, letter)
    return [as_typed, respelt]


def _fits(norm: str, patterns: list[str]) -> bool:
    return bool(norm) and any(fnmatchcase(norm, pattern) for pattern in patterns)


@lru_cache(maxsize=2**18)
def _loosened(spelling: Spelling, norm: str) -> str:
    return spelling.loosen(norm)


def _key(spelling: Spelling, norm: str) -> tuple[str, tuple[str, ...]]:
    """What the variants of a word share. A double consonant between vowels tells þonne from þone."""
    return _loosened(spelling, norm), tuple(_DOUBLED.findall(norm))


def _stems(spelling: Spelling, norm: str) -> list[str]:
    """A norm, and then the same without its prefix, if it has one."""
    bare = spelling.unprefixed(norm)
    if bare == norm:
        return [norm]
    shape = spelling.skeleton(bare)
    is_word = "_" in shape and (not shape.startswith("_") or len(bare) >= MIN_VOWEL_STEM)
    return [norm, bare] if is_word else [norm]


def _has_prefix(spelling: Spelling, norm: str, lemma: str) -> bool:
    """Whether a form of a lemma has the prefix, and does not only begin like it, as geaf of giefan does."""
    stems = _stems(spelling, norm)
    return len(stems) > 1 and (not lemma.startswith(norm[0]) or stems[1].startswith(lemma[0]))
