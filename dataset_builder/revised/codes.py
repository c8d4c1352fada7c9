"""Short codes for features, such as `dsm` and `3s.past`. A code changes the features that it names, and no others."""

import re

from ang_bocere.ud.sentence import BLANK, format_pairs, parse_pairs

CASES = {"n": "Nom", "a": "Acc", "g": "Gen", "d": "Dat", "i": "Ins"}
NUMBERS = {"s": "Sing", "p": "Plur", "d": "Dual"}
GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut", "-": ""}
_NOMINAL = re.compile(r"([nagdi])(?:([spd])([mfn-])?)?")
_FINITE = "VerbForm=Fin|Case|Gender|Degree"
_NOT_FINITE = "Mood|Person|Case|Gender|Number"
_VERBAL = ("VerbForm", "Mood", "Tense", "Person")
# A feature without a value is removed.
VERB_CODES = {
    "1s": f"{_FINITE}|Mood=Ind|Number=Sing|Person=1",
    "2s": f"{_FINITE}|Mood=Ind|Number=Sing|Person=2",
    "3s": f"{_FINITE}|Mood=Ind|Number=Sing|Person=3",
    "pl": f"{_FINITE}|Mood=Ind|Number=Plur|Person",
    "subs": f"{_FINITE}|Mood=Sub|Number=Sing|Person",
    "subp": f"{_FINITE}|Mood=Sub|Number=Plur|Person",
    "imps": f"{_FINITE}|Mood=Imp|Number=Sing|Person|Tense",
    "impp": f"{_FINITE}|Mood=Imp|Number=Plur|Person|Tense",
    "inf": f"{_NOT_FINITE}|VerbForm=Inf|Tense",
    "pp": f"{_NOT_FINITE}|VerbForm=Part|Tense=Past",
    "prp": f"{_NOT_FINITE}|VerbForm=Part|Tense=Pres",
}
OTHER_CODES = {
    "pres": "Tense=Pres",
    "past": "Tense=Past",
    "cmp": "Degree=Cmp",
    "sup": "Degree=Sup",
    "pos": "Degree",
    "rel": "PronType=Rel",
    "indef": "PronType=Ind",
    "usual": "PronType",
    "latin": "Foreign=Yes",
    "-": "Case|Number|Gender",
}
_CODES = {code: parse_pairs(cell) for code, cell in (VERB_CODES | OTHER_CODES).items()}


def is_code(text: str) -> bool:
    return all(code in _CODES or _NOMINAL.fullmatch(code) for code in text.split("."))


def is_verbal(text: str) -> bool:
    return not VERB_CODES.keys().isdisjoint(text.split("."))


def apply_code(text: str, feats: str) -> str:
    features = parse_pairs(feats)
    for code in text.split("."):
        if match := _NOMINAL.fullmatch(code):
            parts = zip(("Case", "Number", "Gender"), (CASES, NUMBERS, GENDERS), match.groups(), strict=True)
            features |= {name: values[letter] for name, values, letter in parts if letter}
        else:
            features |= _CODES[code]
    return format_pairs({name: value for name, value in features.items() if value})


def without_verbal(feats: str) -> str:
    """The features of a word that is no verb. An adjective may be a participle."""
    features = parse_pairs(feats)
    if "VerbForm" not in features or (features["VerbForm"] == "Part" and "Tense" in features):
        return feats
    return format_pairs({name: value for name, value in features.items() if name not in _VERBAL})


def to_code(feats: str) -> str:
    """The features that a reviser decides. `?` stands for one that is missing or has two values."""
    features = parse_pairs(feats)
    verbal = next((code for code in VERB_CODES if _holds(code, features)), "?") if "VerbForm" in features else ""
    shown = ["cmp", "sup", "rel", "indef", "latin"]
    if features.get("VerbForm") == "Fin":
        return ".".join([verbal, *(code for code in ("pres", "past") if _holds(code, features))])
    nominal = ""
    if not features.keys().isdisjoint(("Case", "Number", "Gender")):
        nominal = _letter(CASES, features.get("Case")) + _letter(NUMBERS, features.get("Number"))
        nominal += _letter(GENDERS, features["Gender"]) if "Gender" in features else ""
    return ".".join(filter(None, [verbal, nominal, *(code for code in shown if _holds(code, features))])) or BLANK


def _holds(code: str, features: dict[str, str]) -> bool:
    return all(features.get(name) == value for name, value in _CODES[code].items() if value)


def _letter(values: dict[str, str], value: str | None) -> str:
    return next((letter for letter, known in values.items() if known == value), "?")
