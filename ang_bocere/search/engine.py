"""Match a request, as joins in DuckDB between the nodes that pass each node's tests.

The SQL holds only numbers and names of its own making. No text of a query or of a corpus enters it.
"""

import threading
from collections.abc import Iterator
from itertools import combinations

import duckdb
import numpy as np

from ang_bocere.errors import InputError
from ang_bocere.search.column import Column, Mask, Positions
from ang_bocere.search.request import Agreement, Clause, Distance, Edge, Filter, Node, Parent, Request, node_names
from ang_bocere.search.selection import Selector
from ang_bocere.search.store import NO_HEAD

# A request may match a million times, and twice more for each node of the corpus.
MAX_MATCHES, MAX_MATCHES_PER_NODE = 1_000_000, 2
_ADVICE = "give its nodes more features, or tie them together with edges"

# The position of each node of the pattern, in each match.
Matches = dict[str, Positions]
Table = dict[str, Positions]


def match(request: Request, selector: Selector) -> Matches:
    """Every match, in the order of the text."""
    corpus = selector.corpus
    join = _Join(request.pattern, selector, corpus.is_searched & selector.in_sentences(request.metadata))
    limit = MAX_MATCHES + MAX_MATCHES_PER_NODE * len(corpus.heads)
    columns = join.run([f"{alias}.position" for alias in join.aliases.values()], limit=limit + 1)
    if len(columns[0]) > limit:
        raise InputError(f"the pattern matches more than the limit of {limit:,} times; {_ADVICE}")
    order = np.lexsort(columns[::-1])
    matches = {name: column[order] for name, column in zip(join.aliases, columns, strict=True)}
    for item in request.filters:
        kept = passes(matches, item, selector)
        matches = {name: positions[kept] for name, positions in matches.items()}
    return matches


def passes(matches: Matches, item: Filter, selector: Selector) -> Mask:
    """Which matches a filter keeps."""
    corpus = selector.corpus
    sentences = corpus.sentence_of[next(iter(matches.values()))]
    is_matched = np.zeros(len(corpus.anchors), bool)
    is_matched[sentences] = True
    join = _Join(item.clauses, selector, is_matched[corpus.sentence_of])
    join.extend(matches, sentences)
    extended = np.zeros(len(sentences), bool)
    extended[join.run(["DISTINCT matches.number"])[0]] = True
    return extended != item.negated


class _Join:
    """A table for each node, and the conditions between them."""

    def __init__(self, clauses: tuple[Clause, ...], selector: Selector, among: Mask) -> None:
        self._selector = selector
        self._corpus = selector.corpus
        self.aliases = {name: f"node{number}" for number, name in enumerate(node_names(clauses))}
        self._masks = {name: self._candidates(name, clauses, among) for name in self.aliases}
        self._tables = {alias: self._table(self._masks[name]) for name, alias in self.aliases.items()}
        self._conditions = ["true"]
        for first, second in combinations(self.aliases, 2):
            a, b = self.aliases[first], self.aliases[second]
            self._conditions.append(f"{a}.sentence = {b}.sentence")
            if _are_distinct(first, second):
                self._conditions.append(f"{a}.position <> {b}.position")
        for clause in clauses:
            if isinstance(clause, Edge | Distance | Agreement):
                self._conditions.append(self._condition(clause))

    def extend(self, matches: Matches, sentences: Positions) -> None:
        """Start from matches that are already made, whose nodes keep their words."""
        columns = {name: f"bound{number}" for number, name in enumerate(matches)}
        table = {"number": np.arange(len(sentences), dtype=np.int32), "sentence": sentences}
        self._tables["matches"] = table | {columns[name]: positions for name, positions in matches.items()}
        for name, alias in self.aliases.items():
            self._conditions.append(f"{alias}.sentence = matches.sentence")
            if name in matches:
                self._conditions.append(f"{alias}.position = matches.{columns[name]}")
            else:
                others = (column for other, column in columns.items() if _are_distinct(name, other))
                self._conditions += [f"{alias}.position <> matches.{column}" for column in others]

    def run(self, columns: list[str], limit: int | None = None) -> list[Positions]:
        selected = ", ".join(f"{column} AS column{number}" for number, column in enumerate(columns))
        query = f"SELECT {selected} FROM {', '.join(self._tables)} WHERE {' AND '.join(self._conditions)}"
        with self._corpus.store.connect() as cursor:
            for name, table in self._tables.items():
                cursor.register(name, table)
            alarm = threading.Timer(self._selector.seconds_left(), cursor.interrupt)
            alarm.start()
            try:
                found = cursor.execute(f"{query} LIMIT {limit}" if limit else query).fetchnumpy()
            except duckdb.InterruptException:
                raise self._selector.too_slow() from None
            except duckdb.OutOfMemoryException:
                raise InputError(f"the request needs too much memory; {_ADVICE}") from None
            finally:
                alarm.cancel()
        return [np.asarray(column, np.int32) for column in found.values()]

    def _candidates(self, name: str, clauses: tuple[Clause, ...], among: Mask) -> Mask:
        mask = among.copy()
        for clause in clauses:
            if isinstance(clause, Node) and clause.name == name:
                mask &= np.logical_or.reduce([self._selector.passing(tests) for tests in clause.alternatives])
            elif isinstance(clause, Parent) and clause.name == name:
                heads = self._corpus.heads[self._selector.passing(clause.tests)]
                is_parent = np.zeros_like(mask)
                is_parent[heads[heads != NO_HEAD]] = True
                mask &= is_parent
        return mask

    def _table(self, mask: Mask) -> Table:
        positions = np.flatnonzero(mask).astype(np.int32)
        return {"position": positions, "sentence": self._corpus.sentence_of[mask], "head": self._corpus.heads[mask]}

    def _condition(self, clause: Edge | Distance | Agreement) -> str:
        a, b = self.aliases[clause.first], self.aliases[clause.second]
        own = f"clause{len(self._conditions)}"
        match clause:
            case Edge(transitive=False):
                return f"{b}.head = {a}.position"
            case Edge():
                above, below = np.concatenate(list(self._ancestors(clause)), axis=1)
                self._tables[own] = {"above": above.copy(), "below": below.copy()}
                return f"{own}.above = {a}.position AND {own}.below = {b}.position"
            case Distance(absolute=True):
                return f"abs({b}.position - {a}.position) {clause.operator} {clause.number:d}"
            case Distance():
                return f"{b}.position {clause.operator} {a}.position + ({clause.number:d})"
            case Agreement():
                first, second = self._shared_codes(clause)
                self._tables[a][f"{own}a"], self._tables[b][f"{own}b"] = first, second
                return f"{a}.{own}a > 0 AND {b}.{own}b > 0 AND {a}.{own}a {'<>' if clause.negated else '='} {b}.{own}b"

    def _ancestors(self, edge: Edge) -> Iterator[Positions]:
        """Pairs of a node and one below it, a generation at a time: `(2, pairs)`."""
        heads = self._corpus.heads
        above = below = self._tables[self.aliases[edge.second]]["position"]
        yield np.empty((2, 0), np.int32)
        while len(below):
            # Only sentences that were made in Python can have a cycle, which is left where it closes.
            goes_on = (heads[above] != NO_HEAD) & (heads[above] != below)
            above, below = heads[above][goes_on], below[goes_on]
            yield np.array([above, below])[:, self._masks[edge.first][above]]
            self._selector.seconds_left()

    def _shared_codes(self, clause: Agreement) -> list[Positions]:
        """For both nodes' candidates, numbers that are equal where the values are, and 0 where there is none."""
        first, second = map(self._selector.defined_values, clause.features)
        shared = Column.of(["", *first.values, *second.values]).codes
        return [
            shared[1 + first.codes[self._masks[clause.first]]],
            shared[1 + len(first.values) + second.codes[self._masks[clause.second]]],
        ]


def _are_distinct(first: str, second: str) -> bool:
    """Two nodes are two words, unless a name ends in `$`."""
    return not first.endswith("$") and not second.endswith("$")
