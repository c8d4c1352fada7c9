"""The stems of an entry, from which its paradigm follows."""

import re
from collections.abc import Iterator

from ang_bocere.dictionary.endings import BEFORE_VOWEL
from ang_bocere.dictionary.entry import Entry
from ang_bocere.dictionary.stems import Stem, last_vowel, parse_forms, set_vowel, syncopate
from ang_bocere.dictionary.tables import grammar_table
from ang_bocere.dictionary.verbs import verb_stems

_IRREGULAR = grammar_table("irregular")
_LONG_VOWEL = re.compile("(?:[āēīōūȳǣ]|ē[ao]|īe)$")
_LENGTHENED = {"a": "ā", "e": "ē", "o": "ō", "ea": "ēa", "eo": "ēo"}
# For each kind of word, the end of a headword, and the tables that take its place. The first that fits.
_DECLENSIONS = {
    "Masc": [("a", "masculine-weak"), ("e", "masculine-e"), ("[uo]", "masculine-u"), ("(?<=end)", "masculine-nd"),
             ("", "masculine")],
    "Fem": [("e", "feminine-weak"), ("a", "feminine-weak feminine-oblique"), ("[uo]", "feminine-u"),
            ("(?<=[ui]ng)", "feminine-ung"), ("", "feminine")],
    "Neut": [("e", "neuter-e"), ("a", "neuter-weak"), ("[uo]", "neuter-u"), ("", "neuter")],
    "plural": [("as", "masculine-plural"), ("an", "weak-plural"), ("[uo]", "neuter-plural"), ("[ae]", "people"),
               ("", "people")],
    "name": [("a", "name-a"), ("e", "name-e"), ("", "name")],
    "adj": [("a", "adjective-weak"), ("[euo]", "adjective-e"), ("", "adjective")],
    "pron": [("a", "adjective-weak"), ("e", "declined-e"), ("", "declined")],
    "num": [("a", "adjective-weak"), ("e?", "numeral")],
    "adv": [("e", "adverb-e"), ("", "adverb")],
}  # fmt: skip


def stems(entry: Entry, spelling: str) -> list[Stem]:
    """The stems of the headword or of another of an entry's spellings, in lower case."""
    word = spelling.lower()
    found = list(parse_forms(map(_lower_form, entry.forms))) if spelling == entry.headword else []
    if "listed" not in entry.labels:
        found += _regular_stems(entry, word)
    elif spelling != entry.headword:
        found.append(Stem(word, "Inf" if entry.word_class == "v" else ""))
    return list(dict.fromkeys(stem for stem in found if stem.letters))


def _lower_form(form: str) -> str:
    letters, _, table = form.partition(":")
    return f"{letters.lower()}:{table}"


def _regular_stems(entry: Entry, word: str) -> Iterator[Stem]:
    match entry.word_class:
        case "v" if word.endswith("n") and len(word) > 2:
            yield from verb_stems(word, entry.verb_class)
        case "n" | "name" if "plural" in entry.labels:
            yield Stem(word, "Nom,Acc.Plur")
            yield from _decline(word, "plural")
            if entry.word_class == "name":
                yield Stem(re.sub("(?:as|an|e)$", "", word), "people")
        case "n":
            yield from _noun_stems(word, entry.genders or ("Masc", "Fem", "Neut"))
        case "name":
            yield from _name_stems(word)
        case "adj":
            yield from _decline(word, "adj")
            yield from _compared_stems(word)
        case "pron" | "num" | "adv":
            yield from _decline(word, entry.word_class)
        case _:
            yield Stem(word, "indeclinable")


def _decline(word: str, kind: str) -> Iterator[Stem]:
    is_open = _LONG_VOWEL.search(word)
    if is_open and kind in ("Masc", "Fem", "Neut"):
        yield Stem(word, "contracted")
        return
    rules = _DECLENSIONS[kind][-1:] if is_open else _DECLENSIONS[kind]
    stem, tables = next((word[: end.start()], tables) for old, tables in rules if (end := re.search(old + "$", word)))
    for table in tables.split():
        yield Stem(stem, table)
        if kind != "adv":
            yield from (Stem(other, table + BEFORE_VOWEL) for other in _stems_before_vowel(word, stem) if other != stem)
    if word.endswith(("u", "o", "a")) and kind in ("adj", "Fem", "Neut"):
        yield Stem(word, "Nom,Acc.Sing" if kind == "adj" else f"{kind}.Nom.Sing")


def _stems_before_vowel(word: str, stem: str) -> Iterator[str]:
    """Engel has engl-, dæg dag-, bearu bearw-, mearh mēar- and wēsten wēstenn-."""
    yield syncopate(stem)
    if re.search("æ[^aeiouy]$", stem):
        yield set_vowel(stem, "a")
    if word != stem and word.endswith(("u", "o")):
        yield from (stem + "w", stem + "uw", stem + "ow")
    if stem.endswith("h") and word == stem:
        yield set_vowel(stem[:-1], _LENGTHENED.get(last_vowel(stem), last_vowel(stem)))
    if re.search("..(?:nes|en|et)$", stem):
        yield stem + stem[-1]


def _noun_stems(word: str, genders: tuple[str, ...]) -> Iterator[Stem]:
    for gender in genders:
        yield from _decline(word, gender)
    if word.endswith("h") and _LONG_VOWEL.search(bare := re.sub("eoh$", "ēo", word).removesuffix("h")):
        yield Stem(bare, "contracted")
    yield from _irregular_noun_stems(word)


def _irregular_noun_stems(word: str) -> Iterator[Stem]:
    for cut in (0, *range(2, len(word) - 2)):
        if forms := _IRREGULAR["nouns"].get(word[cut:].replace("man", "mann").replace("nnn", "nn")):
            yield from parse_forms(forms.split(), prefix=word[:cut])


def _name_stems(word: str) -> Iterator[Stem]:
    yield from _decline(word, "name")
    if re.search("...[uea]s$", word):
        yield Stem(word[:-2], "name-latin")
    yield from _irregular_noun_stems(word)


def _compared_stems(word: str) -> Iterator[Stem]:
    if row := _IRREGULAR["adjectives"].get(word):
        for part, table in zip(row.split(), ("comparative", "superlative"), strict=True):
            yield from (Stem(stem, table) for stem in part.split("/"))
    if word.endswith("h") and _LONG_VOWEL.search(word[:-1]):
        yield from (Stem(word[:-1], "contracted"), Stem(word[:-1], "strong"), Stem(word[:-1] + "nne", "Acc.Sing.Masc"))
