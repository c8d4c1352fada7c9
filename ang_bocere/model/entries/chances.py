"""From the scores of a word's options to the probabilities of its entries, and to its alternatives."""

from collections import Counter
from collections.abc import Iterable
from math import exp

from ang_bocere.dictionary import Entry
from ang_bocere.dictionary.entry import OWN_CLASSES, USUAL_TAGS
from ang_bocere.model.entries.lengths import Lengths, length_cost
from ang_bocere.model.entries.options import Option, label_of
from ang_bocere.model.scores import Analysis
from ang_bocere.ud.sentence import Alternative

MAX_ALTERNATIVES = 3
MIN_PROBABILITY = 0.01
# A tagger is too sure of itself, so this much of the probability follows the form alone. A reading with
# `MIN_SHARE` of that is an alternative wherever the form occurs.
DOUBT, MIN_SHARE = 0.02, 0.03

# The probability of each label, and its entry.
Chances = dict[str, tuple[float, Entry]]


def normalise(options: list[Option], odds: list[float], none: float) -> Chances:
    """The likeliest first. `none` is the odds that no option is right."""
    total = sum(odds) + none
    chances: Chances = {}
    for option, share in zip(options, odds, strict=True):
        chance, entry = chances.get(option.label, (0.0, option.entry))
        chances[option.label] = chance + share / total, entry
    if len(chances) == 1:
        return chances
    ranked = sorted(chances.items(), key=lambda item: -item[1][0])
    return dict(ranked[:1] + [item for item in ranked[1:] if item[1][0] >= MIN_PROBABILITY])


def share_out(options: list[Option], analyses: Iterable[Analysis], lengths: Lengths) -> Chances:
    """How likely each entry is from the form alone: by its uses in the treebanks, and one more by the dictionary."""
    counts: Counter[str] = Counter()
    for label, _, _, count in analyses:
        counts[label] += count
    fits: dict[str, float] = {}
    for option in options:
        fits[option.label] = max(exp(-length_cost(option.longs, lengths)), fits.get(option.label, 0.0))
    chances = normalise(options, [exp(option.score) for option in options], 0.0)
    odds = {label: (counts[label] + chance) * fits[label] for label, (chance, _) in chances.items()}
    total = sum(odds.values())
    return {label: (share / total, chances[label][1]) for label, share in odds.items() if share >= MIN_SHARE * total}


def list_alternatives(
    chosen: Entry, readings: list[tuple[str, float, Chances]], shares: Chances
) -> tuple[Alternative, ...]:
    """`readings` are the tags, each with its probability and the entries' chances under it."""
    found: dict[str, tuple[float, Entry, str]] = {}
    for upos, weight, chances in (*readings, ("", DOUBT, shares)):
        for label, (chance, entry) in chances.items() if weight else ():
            is_own = entry.word_class in OWN_CLASSES.get(upos, ())
            probability, _, tag = found.get(label, (0.0, entry, upos if is_own else USUAL_TAGS[entry.word_class]))
            found[label] = probability + weight * chance, entry, tag
    del found[label_of(chosen)]
    alternatives = [
        Alternative(entry.headword, tag, entry.gloss, entry.id, round(probability, 4))
        for label, (probability, entry, tag) in found.items()
        if probability >= MIN_PROBABILITY or (label in shares and entry.headword != chosen.headword)
        if entry.id or entry.headword != chosen.headword
    ]
    return tuple(sorted(alternatives, key=lambda alternative: -alternative.probability)[:MAX_ALTERNATIVES])
