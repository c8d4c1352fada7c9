"""What the dictionary's paradigms say that a form could be. It is the network's copy, cut down to bit sets."""

from dataclasses import dataclass
from typing import Any

from ang_bocere.dictionary.compounds import MIN_PART
from ang_bocere.dictionary.lookup import GE, MAX_ENDING
from ang_bocere.dictionary.variants import Variants
from ang_bocere.lang.spelling import Spelling

# The costs of a near spelling and of a levelled ending, and how much dearer than the best a likely reading may be.
NEAR_COST, LEVELLED_COST, MARGIN = 2, 3, 2

# A reading's cost and its traits.
Match = tuple[int, int]


@dataclass
class ParadigmTraits:
    """Bit sets over `names`.

    `stems` lists, under a stem's key, `number in tables/cost/the stem if it is not the key`. A table gives the traits
    of each ending, and of each levelled ending after a `~`. `known` only saves time: it holds the number in `answers`
    of what frequent norms give.
    """

    names: list[str]
    variants: dict[str, Any]
    stems: dict[str, str]
    tables: list[dict[str, int]]
    # The traits that a form keeps when it has ge- before it, if it is a past participle.
    participle: int
    known: dict[str, int]
    answers: list[tuple[int, int, int]]

    def __post_init__(self) -> None:
        self._variants = Variants(self.variants)
        self._endings = frozenset(ending for table in self.tables for ending in table)

    def of(self, norm: str, spelling: Spelling) -> tuple[int, int, int]:
        """The traits of a norm's likely readings, of all its readings, and else of its last element."""
        if norm in self.known:
            return self.answers[self.known[norm]]
        if not norm.isalpha():
            return 0, 0, 0
        if matches := self._with_participles(norm):
            return _likely(matches), _all(matches), 0
        elements = (self._with_participles(norm[cut:]) for cut in range(1, len(norm) - MIN_PART + 1))
        return 0, _all(self._matches(norm, respelled=True)), _likely(next(filter(None, elements), []))

    def _with_participles(self, norm: str) -> list[Match]:
        matches = self._matches(norm)
        if GE.match(norm):
            mark = 1 << self.names.index("past participle")
            matches += [(cost, bits & self.participle) for cost, bits in self._matches(norm[2:]) if bits & mark]
        return matches

    def _matches(self, norm: str, *, respelled: bool = False) -> list[Match]:
        matches = []
        for cut in range(max(1, len(norm) - MAX_ENDING), len(norm) + 1):
            stem, ending = norm[:cut], norm[cut:]
            if (levelled := "~" + self._variants.level(ending)) not in self._endings:
                continue
            near = self._variants.key(stem)
            for key in self._variants.respell(near) if respelled else (near,):
                for listing in self.stems.get(key, "").split():
                    number, cost, plain = listing.split("/")
                    table, total = self.tables[int(number)], int(cost) + NEAR_COST * ((plain or key) != stem)
                    if ending in table:
                        matches.append((total, table[ending]))
                    if levelled in table:
                        matches.append((total + LEVELLED_COST, table[levelled]))
        return matches


def _all(matches: list[Match]) -> int:
    union = 0
    for _, bits in matches:
        union |= bits
    return union


def _likely(matches: list[Match]) -> int:
    least = min(matches, default=(0, 0))[0]
    return _all([match for match in matches if match[0] <= least + MARGIN])
