"""Counts of hits, with the totals that percentages and rates need."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ang_bocere.search.hits import Hits

Values = tuple[str, ...]
# A count by one of these alone has each part's own words behind its rate.
_PARTS = ("text", "work", "genre")
# A name may hold commas inside its braces or parentheses.
_NAME = re.compile(r'(?:\{(?:"[^"]*"|[^}])*\}|\([^)]*\)|[^,])+')


@dataclass(frozen=True)
class Group:
    """The hits in one text, one genre or the whole corpus. `words` leaves punctuation out."""

    name: str
    counts: Counter[Values]
    words: int

    @property
    def total(self) -> int:
        return self.counts.total()

    def percent(self, count: int) -> float | None:
        return 100 * count / self.total if self.total else None

    def per_thousand(self, count: int) -> float | None:
        return 1000 * count / self.words if self.words else None


@dataclass(frozen=True)
class Counts:
    """`groups` has one for each value of `by`, with hits or without, in the corpus's order."""

    columns: tuple[str, ...]
    whole: Group
    by: str | None
    groups: list[Group]

    @cached_property
    def values(self) -> list[Values]:
        """Each combination of the columns' values that occurs, commonest first."""
        return [values for values, _ in self.whole.counts.most_common()]


def tabulate(hits: Hits, columns: Sequence[str] = (), by: str | None = None) -> Counts:
    """Count hits by some of their columns, crossed by a property of their sentences, such as `text` or `genre`."""
    corpus = hits.corpus
    if not by and len(columns) == 1 and columns[0] in _PARTS:
        return tabulate(hits, by=columns[0])
    rows: list[Values] = list(zip(*map(hits.column, columns), strict=True)) if columns else [()] * len(hits)
    whole = Group("Total", Counter(rows), int(corpus.is_counted.sum()))
    if not by:
        return Counts(tuple(columns), whole, None, [])
    groups = {name: Group(name, Counter(), words) for name, words in corpus.count_words(by).items()}
    for name, values in zip(corpus.metadata(by).take(hits.sentences), rows, strict=True):
        groups[name].counts[values] += 1
    return Counts(tuple(columns), whole, by, list(groups.values()))


def split_names(text: str) -> list[str]:
    """The columns in a list such as `O.Case, delta(V,O)`."""
    return [name.strip() for name in _NAME.findall(text) if name.strip()]
