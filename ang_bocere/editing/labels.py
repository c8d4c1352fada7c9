"""The labels that a person may choose from, and what is wrong with one that was typed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

from ang_bocere.errors import InputError
from ang_bocere.model.labels import Labels
from ang_bocere.search.labels import unknown
from ang_bocere.ud.sentence import BLANK, format_pairs, parse_pairs
from ang_bocere.ud.universal import UD_RELATIONS, UD_TAGS, UD_VALUES

# UD's features besides those of inflection. `bocere check` lets any name pass, but here a new name is a slip.
LEXICAL_VALUES = {
    "Abbr": ["Yes"],
    "Animacy": "Anim Hum Inan Nhum".split(),
    "Aspect": "Hab Imp Iter Perf Prog Prosp".split(),
    "Definite": "Com Cons Def Ind Spec".split(),
    "ExtPos": sorted(UD_TAGS),
    "Foreign": ["Yes"],
    "NumForm": "Combi Digit Roman Word".split(),
    "NumType": "Card Dist Frac Mult Ord Range Sets".split(),
    "Polarity": "Neg Pos".split(),
    "Poss": ["Yes"],
    "PronType": "Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot".split(),
    "Reflex": ["Yes"],
    "Typo": ["Yes"],
    "Voice": "Act Mid Pass".split(),
}
_FEATURE = re.compile(r"([^=]+)=([^=]*[^=,][^=]*)")


def list_choices(labels: Labels) -> dict[str, Any]:
    """For each column, the labels to offer: UD's tags and relations, and the model's own."""
    return {
        "upos": sorted(UD_TAGS),
        "xpos": sorted(set(labels.xpos) - {BLANK}),
        "feats": {name: sorted(values) for name, values in sorted(_values_in(labels.feats).items())},
        "deprel": sorted({*UD_RELATIONS, *labels.deprel}),
        "entity": sorted(label for label in labels.entity if "-" in label),
    }


def tidy(cell: str) -> str:
    return normalize("NFC", " ".join(cell.split())) or BLANK


def read_features(typed: str, known_cells: Iterable[str]) -> str:
    """FEATS in UD's order. A feature must be UD's, or stand in one of the `known_cells`."""
    known = _values_in(known_cells)
    for name, values in (UD_VALUES | LEXICAL_VALUES).items():
        known[name].update(values)
    features: dict[str, str] = {}
    for part in filter(None, re.split(r"[|\s]", re.sub(r"\s*([=,])\s*", r"\1", "" if typed == BLANK else typed))):
        if not (feature := _FEATURE.fullmatch(part)):
            raise InputError(f"the feature {part!r} is malformed; write it like Case=Nom, with | between features")
        name, listed = feature[1], set(filter(None, feature[2].split(",")))
        if name not in known:
            raise unknown("feature", name, known)
        if name in features:
            raise InputError(f"{name} is given twice; keep one, or list the values like Case=Acc,Nom")
        allowed = {single for value in known[name] for single in value.split(",")}
        if strange := sorted(listed - allowed):
            raise unknown(f"value of {name}", strange[0], allowed)
        features[name] = ",".join(sorted(listed, key=str.lower))
    return format_pairs(features)


def _values_in(cells: Iterable[str]) -> defaultdict[str, set[str]]:
    values = defaultdict(set)
    for cell in cells:
        for name, value in parse_pairs(cell).items():
            values[name].add(value)
    return values
