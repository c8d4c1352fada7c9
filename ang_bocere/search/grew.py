"""Read a request in Grew's language."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import regex
from lark import Lark, Token, UnexpectedInput, UnexpectedToken, v_args
from lark.visitors import Interpreter

from ang_bocere.errors import InputError
from ang_bocere.search.request import (
    Agreement,
    Clause,
    Distance,
    Edge,
    Filter,
    Node,
    Parent,
    Request,
    Test,
    Value,
    node_names,
)

MAX_CHARACTERS = 5000
MAX_NODES = 12
# A pattern is unrolled as it is compiled, so repeats within repeats could fill the memory.
MAX_REPEATS = 1000
ORDERS = {"<": ("=", 1), "<<": (">", 0), ">": ("=", -1), ">>": ("<", 0)}
# The features of an edge are kept by its dependent.
EDGE_FEATURES = {"label": "deprel", "1": "1", "2": "2"}
# Why a request may have failed to parse, where the cause is not a slip: the sign of it, and what to say.
LEFT_OUT = {
    r"><|(?<![.\w])\w+\s*<>\s*\w+\s*[;}]\s*$": "comparing the positions of edges is not supported; compare their nodes",
    r"\b(commands|rule|package|strat)\b": "rewriting is not supported; give only pattern, with, without and global",
    r"-\[[^\]]*(@|\bE:|\b(deep|enhanced)\b)": "deep and enhanced relations are not supported",
    r"[“”‘’]|=\s*'": 'put a value between straight double quotes, as in [lemma="cyning"]',
    r"^\s*(?!pattern|with|global|%)\S": "a request looks like pattern { V -[obj]-> O }",
}
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_STR_PIECE = re.compile(r"\[\^?\]?[^\]]*\]|\\.|.", re.DOTALL)


def parse_request(text: str) -> Request:
    items = _parse(text, "request").children
    reader = _Reader()
    # The pattern goes first wherever it stands, since the filters use its names.
    pattern = reader.clauses(item.children[0] for item in items if item.data == "pattern")
    if not pattern:
        raise InputError("the request has no pattern; write it like pattern { V -[obj]-> O }")
    filters = [
        Filter(reader.inner().clauses(item.children), negated=item.data == "negative")
        for item in items
        if item.data in ("positive", "negative")
    ]
    metadata = [reader.visit(test) for item in items if item.data == "metadata" for test in item.children]
    for test in metadata:
        if test.feature.startswith("is_"):
            raise InputError(f"global {{ {test.feature} }} is not supported; global tests only a sentence's comments")
    return Request(pattern, tuple(filters), tuple(map(_on_sentence, metadata)), reader.edges)


def parse_filter(text: str, request: Request) -> Filter:
    """Clauses in braces, about the nodes of a request."""
    return Filter(_Reader(set(request.nodes), dict(request.edges)).clauses([_parse(text, "block")]))


@cache
def _parser() -> Lark:
    return Lark.open("grew.lark", __file__, parser="lalr", start=["request", "block"])


def _parse(text: str, start: str) -> Any:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the request has more than the limit of {MAX_CHARACTERS:,} characters")
    text = unicodedata.normalize("NFC", text)
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        raise InputError(_explain(text, error)) from None


def _explain(text: str, error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return "the request ends too soon; close each bracket and brace"
    start = error.pos_in_stream or 0
    clause = text[: start + len(re.match(r"[^;}]*.?", text[start:])[0])]  # type: ignore[index]
    reasons = (reason for sign, reason in LEFT_OUT.items() if re.search(sign, clause))
    advice = next(reasons, "write clauses like X [upos=VERB, Case=Dat|Gen]; X -[obj]-> Y; X << Y")
    place = f"line {error.line}, column {error.column}"
    return f"the request cannot be read at {place}, {' '.join(text[start : start + 20].split())!r}; {advice}"


def _on_sentence(test: Test) -> Test:
    """In Grew `text` is the sentence's own, where a count by `text` is by the work."""
    return Test("sentence", test.values, test.negated) if test.feature == "text" else test


@v_args(inline=True)
@dataclass
class _Reader(Interpreter[Token, Any]):
    """Each method is a rule of the grammar. Those for clauses return lists, since an edge also tests its label."""

    declared: set[str] = field(default_factory=set)
    edges: dict[str, Edge] = field(default_factory=dict)

    def inner(self) -> "_Reader":
        return _Reader(set(self.declared), dict(self.edges))

    def clauses(self, blocks: Iterable[Any]) -> tuple[Clause, ...]:
        trees = [tree for block in blocks for tree in block.children]
        # A comparison may stand before the edge that it names.
        trees.sort(key=lambda tree: tree.data == "comparison")
        clauses = tuple(clause for tree in trees for clause in self.visit(tree))
        for name in node_names(clauses):
            if name in self.edges:
                raise InputError(f"{name} is an edge, and its position is not supported; compare its nodes")
            if name not in self.declared:
                raise InputError(f"the node {name} is not declared; check its name, or add the clause {name} []")
        if len(self.declared) > MAX_NODES:
            raise InputError(f"the request has more than the limit of {MAX_NODES} nodes")
        return clauses

    def node(self, name: Token, *structures: Any) -> list[Clause]:
        self.declared.add(str(name))
        return [Node(str(name), tuple(tuple(map(self.visit, structure.children)) for structure in structures))]

    def edge(self, name: Token | None, head: Token, label: Any, dependent: Token) -> list[Clause]:
        edge = Edge(str(head), str(dependent))
        self.declared |= {edge.first, edge.second}
        if name and self.edges.setdefault(name.rstrip(": \t\n"), edge) != edge:
            raise InputError(f"two edges are named {name.rstrip(': ')}; rename one")
        return [edge, Node(edge.second, (self.visit(label),))]

    def dominance(self, above: Token, below: Token) -> list[Clause]:
        self.declared |= {str(above), str(below)}
        return [Edge(str(above), str(below), transitive=True)]

    def incoming(self, label: Any, name: Token) -> list[Clause]:
        return [Node(str(name), ((Test("deprel"), *self.visit(label)),))]

    def outgoing(self, name: Token, label: Any) -> list[Clause]:
        return [Parent(str(name), self.visit(label))]

    def order(self, first: Token, sign: Token, second: Token) -> list[Clause]:
        # In Grew the next word is at the end of an edge, and an edge declares its nodes.
        if sign in ("<", ">"):
            self.declared |= {str(first), str(second)}
        return [Distance(str(first), str(second), *ORDERS[sign])]  # type: ignore[arg-type]

    def distance(self, measure: Token, first: Token, second: Token, operator: Any, number: Token) -> list[Clause]:
        return [Distance(str(first), str(second), operator.value, int(number), measure.startswith("length"))]

    def comparison(self, left: Token, operator: Any, right: Token) -> list[Clause]:
        name, feature = self._field(left)
        other, other_feature = self._field(right) if right.type == "FIELD" else ("", "")
        if feature == other_feature == "__id__":
            return [Distance(other, name, operator.value, 0)]
        if operator not in ("=", "<>"):
            raise InputError(f"{left} {operator} {right}: comparing features as numbers is not supported; use = or <>")
        if other:
            return [Agreement(name, other, (feature, other_feature), negated=operator == "<>")]
        return [Node(name, ((Test(feature, (_value(right),), negated=operator == "<>"),),))]

    def _field(self, token: Token) -> tuple[str, str]:
        name, _, feature = token.partition(".")
        if name not in self.edges:
            return name, feature
        if feature not in EDGE_FEATURES:
            raise InputError(f"{token} is not supported; an edge has label, 1 and 2, and delta(X,Y) gives a distance")
        return self.edges[name].second, EDGE_FEATURES[feature]

    def any_label(self) -> tuple[Test, ...]:
        return ()

    def listed_label(self, relations: Any) -> tuple[Test, ...]:
        return (Test("deprel", _values(relations.children)),)

    def unlisted_label(self, relations: Any) -> tuple[Test, ...]:
        return (Test("deprel", _values(relations.children), negated=True),)

    def parted_label(self, *parts: Any) -> tuple[Test, ...]:
        return tuple(map(self.visit, parts))

    def present(self, feature: Token) -> Test:
        return Test(str(feature))

    def absent(self, feature: Token) -> Test:
        return Test(str(feature), negated=True)

    def equal(self, feature: Token, values: Any) -> Test:
        return Test(str(feature), _values(values.children))

    def unequal(self, feature: Token, values: Any) -> Test:
        return Test(str(feature), _values(values.children), negated=True)


def _values(tokens: Collection[Token]) -> tuple[Value, ...]:
    return tuple(map(_value, tokens))


def _value(token: Token) -> Value:
    match token.type:
        case "STRING":
            return _ESCAPED.sub(r"\1", token[1:-1])
        case "STR_PATTERN":
            return _compile(token, "".join(_from_str(piece, token) for piece in _STR_PIECE.findall(token[3:-1])))
        case "PCRE_PATTERN":
            return _compile(token, token[1 : token.rindex("/")], regex.IGNORECASE if token.endswith("i") else 0)
    return str(token)


def _from_str(piece: str, token: Token) -> str:
    """A piece of a pattern in the syntax of OCaml's Str, where a group or an alternative needs a backslash."""
    if piece in ("(", ")", "|", "{", "}"):
        raise InputError(f"in {token} Grew takes {piece} for a letter; write /{token[3:-1]}/, or else [{piece}]")
    if piece in (r"\(", r"\)", r"\|"):
        return piece[1]
    if piece.startswith("[") and len(piece) > 1:
        return piece.replace("\\", "\\\\")
    if piece.startswith("\\") and piece[1:].isalpha() and piece != r"\b":
        raise InputError(f"in {token} Grew has no {piece}; write the pattern between slashes")
    return piece


def _compile(token: Token, pattern: str, flags: int = 0) -> regex.Pattern[str]:
    repeats = 1
    for number in re.findall(r"\{\s*([0-9][0-9\s]*)", pattern):
        repeats *= max(1, int("".join(number.split())[:9]))
    if repeats > MAX_REPEATS:
        raise InputError(f"the pattern {token} repeats more than the limit of {MAX_REPEATS:,} times")
    try:
        return regex.compile(pattern, flags)
    except (regex.error, RecursionError, ValueError) as error:
        raise InputError(f"the pattern {token} cannot be read: {error}") from None
