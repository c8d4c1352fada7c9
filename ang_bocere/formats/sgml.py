"""Parse TEI in SGML, as the Dictionary of Old English Corpus has it, into the tree that XML would give."""

import re
from html.parser import HTMLParser

from lxml import etree

from ang_bocere.errors import describe_lines, warn
from ang_bocere.formats.markup import Element, check_depth, standard_entity
from ang_bocere.formats.tei_rules import KNOWN

# SGML has no mark for an element without content, and lets these go without an end tag.
EMPTY = frozenset("lb pb cb milestone gap space caesura ptr xptr anchor catref handshift".split())
CLOSED_BY_THE_NEXT = frozenset("p s l item cell row".split())
_NAMES = {name.lower(): name for name in KNOWN}
_PROLOG = re.compile(r"<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*+)?>", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&([A-Za-z][A-Za-z0-9]{0,30});")
_NOT_IN_A_NAME = re.compile(r"^(?=[^A-Za-z])|[^A-Za-z0-9.]")
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LAST_SETTABLE_LINE = 2**16 - 2


def parse_sgml(text: str, source: str) -> Element:
    text = _PROLOG.sub(lambda match: "\n" * match[0].count("\n"), _CONTROL.sub(" ", text), count=1)
    unknown: dict[str, int] = {}

    def replace(match: re.Match[str]) -> str:
        if letters := standard_entity(match[1]):
            return "".join(f"&#{ord(letter)};" for letter in letters)
        unknown.setdefault(match[0], match.start())
        return f"&amp;{match[1]};"

    parser = _TreeParser()
    parser.feed(_ENTITY.sub(replace, text))
    root = parser.finish()
    check_depth(root, source)
    if unknown:
        line = text.count("\n", 0, min(unknown.values())) + 1
        names = " ".join(list(unknown)[:10])
        warn(f"{source}: {describe_lines([(line, line)])}: unknown entities are kept as they are typed: {names}")
    return root


class _TreeParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._builder = etree.TreeBuilder()
        self._open: list[str] = []
        self._builder.start("teiCorpus", {})

    def finish(self) -> Element:
        self.close()
        self._close_from(0)
        self._builder.end("teiCorpus")
        return self._builder.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        name = _name(tag)
        if name in CLOSED_BY_THE_NEXT and self._open[-1:] == [name]:
            self.handle_endtag(tag)
        element = self._builder.start(name, {_name(key): value or "" for key, value in attrs})
        element.sourceline = min(self.getpos()[0], _LAST_SETTABLE_LINE)
        self._open.append(name)
        if tag in EMPTY:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        name = _name(tag)
        depth = next((depth for depth in reversed(range(len(self._open))[-500:]) if self._open[depth] == name), None)
        if depth is not None:
            self._close_from(depth)

    def handle_data(self, data: str) -> None:
        self._builder.data(_CONTROL.sub(" ", data))

    def unknown_decl(self, data: str) -> None:
        """A marked section, such as CDATA, holds text."""
        self.handle_data(data.partition("[")[2])

    def _close_from(self, depth: int) -> None:
        while len(self._open) > depth:
            self._builder.end(self._open.pop())


def _name(tag: str) -> str:
    """SGML's names have no case, and TEI's rules are in XML's."""
    return _NAMES.get(tag) or _NOT_IN_A_NAME.sub("_", tag)
