"""The stems of a verb."""

import re
from collections.abc import Iterator

from ang_bocere.dictionary.endings import BEFORE_VOWEL
from ang_bocere.dictionary.stems import Stem, last_vowel, parse_forms, set_vowel, syncopate
from ang_bocere.dictionary.tables import grammar_table

_IRREGULAR = grammar_table("irregular")
PREFIXES = re.compile(f"(?:{'|'.join(_IRREGULAR['prefixes'].split())})*")
# For each strong class, what its root matches, and the vowels of the past singular, the past plural and the
# participle. `=` keeps the vowel of the infinitive.
_ABLAUT = {
    "s1": [("", "ā i i")],
    "s2": [("", "ēa u o")],
    "s3": [("[mn][^aeiou]$", "a u u"), ("(?:eo|ie|l).+$", "ea u o"), ("", "æ u o")],
    "s4": [("ie.$", "ea ēa o"), ("", "æ ǣ o")],
    "s5": [("(?:ie|gi|gy).$", "ea ēa ="), ("", "æ ǣ e")],
    "s6": [("", "ō ō =")],
    "s7": [("(?:ǣ|ā|ēa(?=d))[^w]$", "ē ē ="), ("", "ēo ēo =")],
}
_MUTATED = {"a": "æ", "ā": "ǣ", "e": "i", "ea": "ie", "eo": "ie", "ēa": "īe", "ēo": "īe", "ō": "ē", "u": "y", "ū": "ȳ"}
_VERNER = {"ð": "d", "s": "r", "h": "g"}
# How the ending of the second and the third person, and the weak past's, fuses with a stem. The first that fits.
_SECOND = [("(?<=[^aeiouyæāēīōūȳǣ])[dtð]$|s$", "st"), ("[dt]$", "tst"), ("$", "st")]
_THIRD = [("[dt]$", "t"), ("(?<=[sx])$", "t"), ("ð$", "ð"), ("(?<=[āēīōūȳǣaoe])g$", "hð"), ("$", "ð")]
_PAST = [
    ("(?<=[lnrfhs])[dt]$", r"\g<0>"),
    ("t$", "tt"),
    ("(?<=[pcx])$", "t"),
    ("(?<=[^aeiouyæāēīōūȳǣlr][lrnmw])$", "ed"),
    ("$", "d"),
]


def verb_stems(infinitive: str, verb_class: str) -> Iterator[Stem]:
    if (found := find_simplex(infinitive, "anomalous", verb_class)) and not verb_class.startswith("s"):
        yield from parse_forms(found[1].split(), prefix=found[0])
        return
    if found := find_simplex(infinitive, "more", verb_class):
        yield from parse_forms(found[1].split(), prefix=found[0])
    if verb_class.startswith("s"):
        yield from _strong_stems(infinitive, verb_class)
        if infinitive.endswith("bringan") and (found := find_simplex(infinitive, "weak")):
            yield Stem(found[0] + found[1], "participle-weak")
    else:
        yield from _weak_stems(infinitive)


def find_simplex(infinitive: str, table: str, verb_class: str = "") -> tuple[str, str] | None:
    """A verb's prefix and the row of the rest, in a table of irregular verbs."""
    rows = _IRREGULAR[table]
    for cut in range(len(infinitive) - 2):
        simplex = infinitive[cut:]
        if simplex in rows and PREFIXES.fullmatch(infinitive, endpos=cut):
            return infinitive[:cut], rows.get(f"{simplex} {verb_class}", rows[simplex])
    return None


def _is_contracted(infinitive: str) -> bool:
    return not infinitive.endswith("an") or infinitive.endswith("ēan")


def _present_stems(infinitive: str) -> Iterator[Stem]:
    if _is_contracted(infinitive):
        yield Stem(infinitive[:-1], "present-contracted")
        return
    stem = infinitive[:-2]
    yield Stem(stem, "present-long")
    if (single := _undouble(stem)) != stem:
        yield Stem(single, "present-short")


def _undouble(stem: str) -> str:
    """A stem as it stands where the j of the infinitive was missing: secg-, hebb- and fremm- give seg-, hef-, frem-."""
    return re.sub(r"(.)\1$", r"\1", re.sub("bb$", "f", re.sub("cg$", "g", stem))).removesuffix("i")


def _fuse(stem: str, rules: list[tuple[str, str]]) -> str:
    return next(re.sub(old, new, stem, count=1) for old, new in rules if re.search(old, stem))


def _short_present(stem: str) -> Iterator[Stem]:
    yield Stem(_fuse(stem, _SECOND), "Ind.Pres.Sing.2")
    yield Stem(_fuse(stem, _THIRD), "Ind.Pres.Sing.3")


def _strong_stems(infinitive: str, verb_class: str) -> Iterator[Stem]:
    yield from _present_stems(infinitive)
    if found := find_simplex(infinitive, "strong", verb_class):
        parts = [[found[0] + form for form in part.split("/")] for part in found[1].split()]
        parts[-1] += [] if _is_contracted(infinitive) else [_undouble(infinitive[:-2])]
    else:
        parts = _principal_parts(infinitive, verb_class)
    singulars, plurals, participles, mutated = parts
    yield from (Stem(stem, "past-singular") for stem in singulars)
    yield from (Stem(stem, "past-strong") for stem in plurals)
    for stem in participles:
        yield Stem(stem, "participle")
        yield Stem(syncopate(stem), "participle" + BEFORE_VOWEL)
    for stem in mutated:
        yield Stem(stem, "present-singular")
        yield from _short_present(stem)


def _principal_parts(infinitive: str, verb_class: str) -> list[list[str]]:
    root = infinitive[:-1] + "h" if _is_contracted(infinitive) else infinitive[:-2]
    vowel = last_vowel(root)
    grades = next(grades for pattern, grades in _ABLAUT[verb_class] if re.search(pattern, root))
    singular, plural, participle = (set_vowel(root, grade) for grade in grades.replace("=", vowel).split())
    participles = [participle, set_vowel(root, "æ")] if verb_class == "s6" else [participle]
    shifted = _VERNER.get(root[-1], root[-1]) if verb_class in ("s1", "s2", "s3", "s5") else root[-1]
    return [
        [singular],
        [plural[:-1] + shifted, plural],
        [stem + "en" for stem in (participle[:-1] + shifted, *participles)],
        [_undouble(set_vowel(root, _MUTATED.get(vowel, vowel))), _undouble(root)],
    ]


def _weak_stems(infinitive: str) -> Iterator[Stem]:
    if infinitive.endswith("ian"):
        yield Stem(infinitive[:-3], "verb-ian")
        if re.search("[ey]rian$", infinitive):
            yield Stem(infinitive[:-3], "present-short")
            yield Stem(infinitive[:-3] + "g", "present")
        return
    yield from _present_stems(infinitive)
    stem = infinitive[:-1] if _is_contracted(infinitive) else _undouble(infinitive[:-2])
    yield from _short_present(stem)
    if found := find_simplex(infinitive, "weak"):
        yield from (Stem(found[0] + past, "participle-weak") for past in found[1].split())
        return
    yield Stem(stem + "ed", "participle-weak")
    yield Stem(_fuse(stem, _PAST), "participle-weak")
    if stem.endswith(("c", "ð", "s")):
        yield Stem(stem[:-1] + {"c": "ht", "ð": "dd", "s": "st"}[stem[-1]], "participle-weak")
