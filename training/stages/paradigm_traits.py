"""Cut the dictionary down to the traits that the network reads."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.cells import count_clashes
from ang_bocere.dictionary.entry import NAME_TYPES, WORD_CLASSES
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.model.features import network_norm
from ang_bocere.model.paradigm_traits import ParadigmTraits

MAX_KNOWN = 60_000
MAX_PROMINENCE = 4
_NOUNS, _ADJECTIVES, _VERBS = ("n", "name"), ("adj", "pron", "num"), ("v",)
_CASES = {
    f"{case} {number}": f"Case={case}|Number={number}"
    for case in ("Nom", "Acc", "Gen", "Dat")
    for number in ("Sing", "Plur")
}
_GENDERS = {gender: f"Gender={gender}" for gender in ("Masc", "Fem", "Neut")}
_FINITE = {
    "imperative": "Mood=Imp",
    "first person": "Mood=Ind|Number=Sing|Person=1",
    "second person": "Mood=Ind|Number=Sing|Person=2",
    "third person": "Mood=Ind|Number=Sing|Person=3",
    "present": "Mood=Ind|Number=Sing|Tense=Pres",
    "past": "Mood=Ind|Number=Sing|Tense=Past",
    "present plural": "Mood=Ind|Number=Plur|Tense=Pres",
    "past plural": "Mood=Ind|Number=Plur|Tense=Past",
    "present subjunctive": "Mood=Sub|Tense=Pres",
    "past subjunctive": "Mood=Sub|Tense=Past",
}
# A trait that depends on the ending: the word classes that may have it, and FEATS that the form must be able to have.
PROBES = {
    **{f"noun {name}": (_NOUNS, feats) for name, feats in (_CASES | _GENDERS).items()},
    **{f"adjective {name}": (_ADJECTIVES, feats) for name, feats in (_CASES | _GENDERS).items()},
    **{name: (_VERBS, f"{feats}|VerbForm=Fin") for name, feats in _FINITE.items()},
    "infinitive": (_VERBS, "VerbForm=Inf"),
    "present participle": (_VERBS, "Tense=Pres|VerbForm=Part"),
    "past participle": (_VERBS, "Tense=Past|VerbForm=Part"),
}
NAMES = [*WORD_CLASSES, *NAME_TYPES, "strong", "poetic", "Cmp", "Sup", *PROBES]


def collect_paradigm_traits(dictionary: Dictionary, plain_forms: Iterable[str]) -> ParadigmTraits:
    """The commonest of `plain_forms` are looked up in advance."""
    numbers: dict[tuple[str, str, tuple[str, ...], int], int] = {}
    stems = {}
    for key in sorted(dictionary.index):
        costs: dict[tuple[int, str], int] = {}
        for number, table, _, plain, is_variant in dictionary.stems(key):
            entry = dictionary.at(number)
            kind = numbers.setdefault((table, entry.word_class, entry.genders, _of_entry(entry)), len(numbers))
            cost = 2 * is_variant + MAX_PROMINENCE - min(entry.prominence, MAX_PROMINENCE)
            listing = kind, "" if plain == key else plain
            costs[listing] = min(cost, costs.get(listing, cost))
        stems[key] = " ".join(f"{kind}/{cost}/{plain}" for (kind, plain), cost in costs.items())
    tables = [_tabulate(dictionary, *kind) for kind in numbers]
    participle = _bits(["v", "strong", "poetic", "past participle"])
    traits = ParadigmTraits(NAMES, dictionary.tables["variants"], stems, tables, participle, {}, [])

    answers: dict[tuple[int, int, int], int] = {}
    norms = sorted(norm for norm, _ in Counter(map(network_norm, plain_forms)).most_common(MAX_KNOWN))
    traits.known = {norm: answers.setdefault(traits.of(norm, SPELLING), len(answers)) for norm in norms}
    traits.answers = list(answers)
    return traits


def _bits(names: Iterable[str]) -> int:
    return sum(1 << NAMES.index(name) for name in set(names) if name in NAMES)


def _of_entry(entry: Entry) -> int:
    is_strong = entry.verb_class.startswith("s")
    return _bits([entry.word_class, entry.name_type, "strong" * is_strong, *entry.labels])


def _tabulate(
    dictionary: Dictionary, table: str, word_class: str, genders: tuple[str, ...], bits: int
) -> dict[str, int]:
    other_genders = _bits(f"noun {gender}" for gender in _GENDERS if gender not in genders)
    traits: dict[str, int] = {}
    for ending, cells in dictionary.endings.of(table).items():
        traits[ending] = bits | _of_cells(cells, word_class) & ~other_genders
        levelled = "~" + dictionary.variants.level(ending)
        traits[levelled] = traits.get(levelled, 0) | traits[ending]
    return traits


@cache
def _of_cells(cells: str, word_class: str) -> int:
    """A form whose cells are not known has none of these traits."""
    degrees = [degree for degree in ("Cmp", "Sup") if degree in cells]
    compared = f"|Degree={degrees[0]}" if degrees else ""
    probes = (name for name, (classes, feats) in PROBES.items() if word_class in classes and cells)
    return _bits([*degrees, *(name for name in probes if not count_clashes(cells, PROBES[name][1] + compared))])
