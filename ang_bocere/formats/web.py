"""Read the text that a saved web page shows."""

import re

from lxml import etree

from ang_bocere.errors import InputError, describe_lines, warn
from ang_bocere.formats.extracts import NEWLINE, PARAGRAPH, SPACE, Extract, ExtractBuilder
from ang_bocere.formats.markup import Element, all_text, local_name

LEFT_OUT = frozenset("title script style template noscript nav svg select textarea button iframe rt rp del".split())
# Each of these ends a sentence.
UNITS = frozenset("h1 h2 h3 h4 h5 h6 li dt dd td th caption figcaption header footer aside hr".split())
# These are paragraphs, as an empty line makes them in plain text. Verse may have one for each line.
PARAGRAPHS = frozenset("p pre blockquote section article main table tr ul ol dl figure address form details".split())
LINES = frozenset("br div center summary legend".split())
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# A browser shows what follows these, and libxml2 does not keep it.
_END_OF_PAGE = re.compile(r"</(?:body|html) *>|<\?xml[^>\n]*+>", re.IGNORECASE)


def read_web_page(text: str, source: str) -> Extract:
    parser = etree.HTMLParser(no_network=True, huge_tree=True, encoding="utf-8")
    root = etree.fromstring(_END_OF_PAGE.sub("", text).encode(), parser)
    for error in parser.error_log.filter_from_fatals():
        raise InputError(f"{source}:{error.line}: has too many open elements to be read; save the page as plain text")
    reader = _Reader()
    if root is not None:
        reader.read(root)
    if reader.note_lines:
        lines = describe_lines((line, line) for line in reader.note_lines)
        warn(f"{source}: {lines}: a raised letter is taken for a note mark, and left out")
    return reader.builder.finish()


class _Reader:
    def __init__(self) -> None:
        self.builder = ExtractBuilder()
        self.note_lines: list[int] = []
        self._open_pres = 0

    def read(self, root: Element) -> None:
        # Old pages leave hundreds of elements open, which recursion could not follow.
        walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walk:
            name = local_name(element)
            self._open_pres += (name == "pre") * (1 if event == "start" else -1)
            if event != "start":
                self._mark_edge(element, name, is_end=True)
                self._read_text(element.tail or "")
                continue
            self.builder.line = max(self.builder.line, element.sourceline or 0)
            self._mark_edge(element, name, is_end=False)
            if _is_left_out(element, name):
                walk.skip_subtree()
            elif name == "sup" and len(content := all_text(element).strip()) < 8:
                self._read_raised(content, element)
                walk.skip_subtree()
            else:
                self._read_text(element.text or "")

    def _read_raised(self, content: str, element: Element) -> None:
        number = content.strip("[]()")
        if raised := self.builder.read_raised(number if number.isdecimal() else content, element.tail or ""):
            self.builder.write(raised)
        elif content:
            self.note_lines.append(self.builder.line)
        if all_text(element)[-1:].isspace():
            self.builder.separate(SPACE)

    def _read_text(self, text: str) -> None:
        if self._open_pres:
            for line in text.splitlines(keepends=True):
                self.builder.write(line)
                self.builder.line += line.endswith("\n")
        else:
            self.builder.write_node(text)

    def _mark_edge(self, element: Element, name: str, *, is_end: bool) -> None:
        if name in UNITS:
            self.builder.end_sentence()
        elif name in PARAGRAPHS or (name == "br" and _follows(element, "br")):
            self.builder.separate(PARAGRAPH)
        elif name in LINES:
            self.builder.separate(NEWLINE)
        elif (
            not is_end
            and _is_styled_phrase(element)
            and _follows(element, name)
            and _is_styled_phrase(element.getprevious())
        ):
            self.builder.separate(SPACE)


def _is_left_out(element: Element, name: str) -> bool:
    return name in LEFT_OUT or element.get("hidden") is not None or bool(_HIDDEN.search(element.get("style", "")))


def _follows(element: Element, name: str) -> bool:
    previous = element.getprevious()
    return local_name(previous) == name and not (previous.tail or "").strip()


def _is_styled_phrase(element: Element) -> bool:
    """A style sheet may part what the markup does not, such as the halves of a line."""
    return element.get("class") is not None and len(all_text(element).split()) > 1
