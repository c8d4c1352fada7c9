"""The labels that a query may name though no word has them, and the error for any other."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from ang_bocere import WEIGHTS
from ang_bocere.errors import InputError
from ang_bocere.ud.layers import REMARKS
from ang_bocere.ud.sentence import parse_pairs
from ang_bocere.ud.universal import UD_RELATIONS, UD_TAGS, UD_VALUES

MISC_KEYS = frozenset([*REMARKS, "Line", "Page", "Ref", "Note", "SpaceAfter", "SpacesAfter"])
KINDS = {"upos": "tag", "xpos": "XPOS", "deprel": "relation", "1": "relation", "2": "subtype"}
MAX_LISTED = 20
MAX_OFFERED = 3
MIN_LIKENESS = 0.59


@cache
def known_labels() -> dict[str, set[str]]:
    """UD's labels and the released model's, for each column and feature whose values form a closed list."""
    model = json.loads((WEIGHTS / "analyser" / "labels.json").read_text(encoding="utf-8"))
    labels = defaultdict(set, {feature: set(values) for feature, values in UD_VALUES.items()})
    for cell in model["feats"]:
        for feature, value in parse_pairs(cell).items():
            labels[feature] |= {value, *value.split(",")}
    relations = {*UD_RELATIONS, *model["deprel"]}
    subtypes = {relation.partition(":")[2] for relation in relations}
    columns = {"upos": set(UD_TAGS), "xpos": set(model["xpos"]), "deprel": relations, "1": set(UD_RELATIONS)}
    return labels | columns | {"2": subtypes}


def known_features() -> list[str]:
    return [name for name in known_labels() if name not in KINDS]


def nearest(word: str, others: Iterable[str]) -> list[str]:
    """The few that differ least from a word. Of two that differ as much, the one that begins alike goes first."""
    found = process.extract(word, list(others), scorer=OSA.normalized_similarity, score_cutoff=MIN_LIKENESS, limit=None)
    found.sort(key=lambda item: (-item[1], -Prefix.similarity(word, item[0])))
    return [other for other, _, _ in found[:MAX_OFFERED]]


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest that are."""
    by_key = {label.lower(): label for label in sorted(known) if label}
    key = name.lower()
    started = [label for label in by_key if len(label) > 2 and key.startswith(label)]
    if near := [key] if key in by_key else list(dict.fromkeys(started + nearest(key, by_key))):
        advice = f"did you mean {' or '.join(by_key[label] for label in near[:MAX_OFFERED])}?"
    elif by_key:
        advice = f"there are {', '.join(list(by_key.values())[:MAX_LISTED])}{' and more' * (len(by_key) > MAX_LISTED)}"
    else:
        advice = "these texts have none"
    return InputError(f"the {kind} {name!r} is unknown; {advice}")
