"""What a search asks for. Grew's syntax and the command's options are both read into this."""

from dataclasses import dataclass, field
from typing import Literal

import regex

Operator = Literal["=", "<>", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Loose:
    """A value as a reader would type it: in any spelling or case, and with a relation's subtypes."""

    text: str


# A string is the exact value, and a pattern must match all of it.
Value = str | Loose | regex.Pattern[str]


@dataclass(frozen=True)
class Test:
    """A feature has one of `values`, or, if negated, has another. With no values it is there, or is not."""

    feature: str
    values: tuple[Value, ...] = ()
    negated: bool = False


@dataclass(frozen=True)
class Node:
    """The node passes every test of one of the alternatives."""

    name: str
    alternatives: tuple[tuple[Test, ...], ...] = ((),)


@dataclass(frozen=True)
class Parent:
    """The node has a dependent that passes the tests. The dependent is not bound."""

    name: str
    tests: tuple[Test, ...]


@dataclass(frozen=True)
class Edge:
    """`first` is the head of `second`, or stands anywhere above it."""

    first: str
    second: str
    transitive: bool = False


@dataclass(frozen=True)
class Distance:
    """Compares how far `second` stands after `first`."""

    first: str
    second: str
    operator: Operator
    number: int
    absolute: bool = False


@dataclass(frozen=True)
class Agreement:
    """Both nodes have their feature, with the same value or, if negated, with different ones."""

    first: str
    second: str
    features: tuple[str, str]
    negated: bool = False


Clause = Node | Parent | Edge | Distance | Agreement


@dataclass(frozen=True)
class Filter:
    """Keeps the matches that can be extended to meet the clauses or, if negated, those that cannot."""

    clauses: tuple[Clause, ...]
    negated: bool = False


@dataclass(frozen=True)
class Request:
    """`edges` gives the dependent of each named edge, and `metadata` tests the sentence.

    `focus` names the nodes that a hit is about, where the others are only conditions on them.
    """

    pattern: tuple[Clause, ...]
    filters: tuple[Filter, ...] = ()
    metadata: tuple[Test, ...] = ()
    edges: dict[str, Edge] = field(default_factory=dict)
    focus: tuple[str, ...] = ()

    @property
    def nodes(self) -> list[str]:
        return node_names(self.pattern)


def node_names(clauses: tuple[Clause, ...]) -> list[str]:
    """The nodes that the clauses speak of, in order."""
    pairs = ((c.name,) if isinstance(c, Node | Parent) else (c.first, c.second) for c in clauses)
    return list(dict.fromkeys(name for pair in pairs for name in pair))
