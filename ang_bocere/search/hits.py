"""The matches of a search, and what can be read off them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import overload

import numpy as np

from ang_bocere.errors import InputError
from ang_bocere.search.column import Positions
from ang_bocere.search.corpus import COMMENTS, TEXT_ATTRIBUTES, WORD_CELLS, Corpus
from ang_bocere.search.engine import Matches, passes
from ang_bocere.search.grew import EDGE_FEATURES, parse_filter
from ang_bocere.search.labels import MISC_KEYS, known_features, unknown
from ang_bocere.search.request import Request
from ang_bocere.search.selection import Selector
from ang_bocere.search.store import NO_HEAD
from ang_bocere.ud.sentence import Sentence, Word

CONTEXT_WORDS = 6
SENTENCE_ATTRIBUTES = (*TEXT_ATTRIBUTES, *COMMENTS)
# The keys in MISC that say where a word stands in its file and in the edition.
PLACES = {"line": "Line", "page": "Page", "reference": "Ref"}
_MEASURE = re.compile(r"(delta|length)\(\s*([^\s,]+)\s*,\s*([^\s)]+)\s*\)")


class Hits(Sequence["Hit"]):
    """The matches in the order of the text. `notes` say how the query was understood, and are meant to be shown."""

    def __init__(self, request: Request, matches: Matches, selector: Selector) -> None:
        self.request = request
        self.corpus: Corpus = selector.corpus
        self.matches = matches
        self.notes = selector.notes
        self._selector = selector
        self._columns: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return len(next(iter(self.matches.values())))

    @overload
    def __getitem__(self, index: int) -> "Hit": ...
    @overload
    def __getitem__(self, index: slice) -> "Hits": ...
    def __getitem__(self, index: int | slice) -> "Hit | Hits":
        if isinstance(index, slice):
            return Hits(self.request, {name: nodes[index] for name, nodes in self.matches.items()}, self._selector)
        return Hit(self, range(len(self))[index])

    @property
    def shown(self) -> list[str]:
        """The nodes that the hits are about."""
        return list(self.request.focus or self.matches)

    @cached_property
    def span(self) -> tuple[Positions, Positions]:
        """The first and the last word of each hit. An anchor is no word, but alone it stands for the first."""
        nodes = np.array([self.matches[name] for name in self.shown])
        is_word = self.corpus.is_word[nodes]
        last = np.maximum(nodes.max(axis=0), nodes.min(axis=0) + ~is_word.any(axis=0))
        return np.where(is_word, nodes, last).min(axis=0), last

    @property
    def sentences(self) -> Positions:
        """The number of each hit's sentence in the corpus."""
        return self.corpus.sentence_of[next(iter(self.matches.values()))]

    def column(self, name: str) -> list[str]:
        """A value for each hit. docs/search.md lists the names, such as `O.Case`, `head_lemma` and `V#O`."""
        if name not in self._columns:
            self._columns[name] = self._make_column(name)
        return self._columns[name]

    def _make_column(self, name: str) -> list[str]:
        if name in SENTENCE_ATTRIBUTES:
            return self.corpus.metadata(name).take(self.sentences)
        if name in PLACES:
            return self.corpus.values(PLACES[name], self.span[0])
        if name in ("left", "match", "right"):
            return self._context(name)
        if name == "citation":
            return list(map(_cite, *map(self.column, ("file", "text", "sent_id", *PLACES))))
        if name.startswith("{"):
            return self._whether(name)
        if measure := _MEASURE.fullmatch(name):
            distances = self._node(measure[3]) - self._node(measure[2])
            return list(map(str, (abs(distances) if measure[1] == "length" else distances).tolist()))
        if "#" in name:
            return self._order(name.split("#"))
        if "." in name:
            return self._of_node(*name.split(".", 1))
        if len(self.shown) > 1 and not self.request.focus:
            raise InputError(f"{name!r} could be any node's; name one, as in {self.shown[0]}.{name}")
        words = [self._of_words(self.matches[node], name) for node in self.shown]
        return words[0] if len(words) == 1 else list(map(" ".join, zip(*words, strict=True)))

    def _node(self, name: str) -> Positions:
        if name not in self.matches:
            raise unknown("node", name, [*self.matches, *self.request.edges])
        return self.matches[name]

    def _of_node(self, node: str, attribute: str) -> list[str]:
        if not (edge := self.request.edges.get(node)):
            return self._of_words(self._node(node), attribute)
        if attribute in ("delta", "length"):
            return self.column(f"{attribute}({edge.first},{edge.second})")
        if attribute not in EDGE_FEATURES:
            raise unknown("feature of an edge", attribute, [*EDGE_FEATURES, "delta", "length"])
        return self._of_words(self.matches[edge.second], EDGE_FEATURES[attribute])

    def _of_words(self, nodes: Positions, attribute: str) -> list[str]:
        corpus = self.corpus
        heads = corpus.heads[nodes]
        has_head = (heads != NO_HEAD) & corpus.is_word[heads]
        if attribute == "id":
            return list(map(str, (nodes - corpus.anchors[corpus.sentence_of[nodes]]).tolist()))
        if attribute == "order":
            return np.where(has_head, np.where(nodes < heads, "before", "after"), "").tolist()
        if attribute.startswith("head_"):
            values = self._of_words(np.where(has_head, heads, nodes), attribute.removeprefix("head_"))
            return [value if exists else "" for value, exists in zip(values, has_head.tolist(), strict=True)]
        try:
            return corpus.values(PLACES.get(attribute, attribute), nodes)
        except InputError:
            own = [*WORD_CELLS, "norm", *known_features(), *corpus.features(), *MISC_KEYS]
            names = [*own, *(f"head_{name}" for name in own), "id", "order", *PLACES, *SENTENCE_ATTRIBUTES]
            raise unknown("column", attribute, set(names) - {attribute}) from None

    def _order(self, names: list[str]) -> list[str]:
        ranks = np.argsort([self._node(name) for name in names], axis=0, kind="stable").T
        return [" << ".join(names[index] for index in row) for row in ranks.tolist()]

    def _whether(self, clauses: str) -> list[str]:
        selector = Selector(self.corpus, self._selector.seconds)
        selector.notes = self.notes
        return np.where(passes(self.matches, parse_filter(clauses, self.request), selector), "yes", "no").tolist()

    def _context(self, part: str) -> list[str]:
        first, last = self.span
        limits = np.append(self.corpus.anchors, len(self.corpus.heads))
        starts, ends = {
            "left": (np.maximum(limits[self.sentences] + 1, first - CONTEXT_WORDS), first),
            "match": (first, last + 1),
            "right": (last + 1, np.minimum(limits[self.sentences + 1], last + 1 + CONTEXT_WORDS)),
        }[part]
        return list(map(self._spell, starts.tolist(), ends.tolist()))

    @cached_property
    def _spell(self) -> Callable[[int, int], str]:
        forms, spacing = self.corpus.column("form"), self.corpus.spacing()
        # Each form is listed twice: with the space that follows it, and without.
        spelt = np.array([form + space for space in spacing.values for form in forms.values], object)
        return partial(_join, spelt, spacing.codes * len(forms.values) + forms.codes)


def _join(spelt: np.ndarray, codes: Positions, start: int, end: int) -> str:
    return "".join(spelt[codes[start:end]].tolist()).rstrip(" ")


def _cite(file: str, title: str, sent_id: str, line: str, page: str, reference: str) -> str:
    """The file and line, or the work's title, and the edition's own numbers. Without those, the sentence's id."""
    own = ", ".join(filter(None, (page, reference)))
    if title and not file:
        return f"{title} {own}" if own else f"{title} [{sent_id}]"
    place = f"{file}:{line}" if line else sent_id
    return f"{place} [{own}]" if own else place


@dataclass(frozen=True)
class Hit:
    """One match. `word` is its first word."""

    hits: Hits
    number: int

    def get(self, attribute: str) -> str:
        """This hit's value in one of the columns of `Hits.column`."""
        return self.hits.column(attribute)[self.number]

    @property
    def file(self) -> str:
        return self.get("file")

    @property
    def citation(self) -> str:
        return self.get("citation")

    @cached_property
    def sentence(self) -> Sentence:
        return self.hits.corpus.sentences(range(self._sentence_number, self._sentence_number + 1))[0]

    @property
    def index(self) -> int:
        return self._index_of(self.hits.span[0])

    @property
    def word(self) -> Word:
        return self.sentence.words[self.index]

    @property
    def indices(self) -> dict[str, int]:
        """Where each node's word is in `sentence.words`. A node that matched the anchor is left out."""
        indices = {name: self._index_of(nodes) for name, nodes in self.hits.matches.items()}
        return {name: index for name, index in indices.items() if index >= 0}

    @property
    def _sentence_number(self) -> int:
        return int(self.hits.corpus.sentence_of[self.hits.span[0][self.number]])

    def _index_of(self, nodes: Positions) -> int:
        return int(nodes[self.number] - self.hits.corpus.anchors[self._sentence_number]) - 1
