"""Read the text of a TEI edition: what the editor means us to read, without the apparatus."""

import re
from typing import TypeAlias

from lxml import etree

from ang_bocere.errors import InputError
from ang_bocere.formats.citations import Citations, Place
from ang_bocere.lang.spelling import GAP

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
LEFT_OUT = frozenset(
    """teiHeader facsimile standOff note del surplus am fw bibl listBibl desc figure witDetail wit
    metamark certainty interp interpGrp""".split()
)
# An element that holds alternatives, and those that give way to another if there is one.
ALTERNATIVES = frozenset({"choice", "app", "rdgGrp"})
SECOND_BEST = frozenset({"abbr", "am", "sic", "orig", "rdg", "rdgGrp"})
# White space directly inside these only lays out the XML.
CONTAINERS = ALTERNATIVES | {"subst"}
BLOCKS = frozenset("p ab head s div div1 div2 div3 item cell sp speaker trailer closer opener text".split())
NUMBERED = frozenset("p ab s l lg div div1 div2 div3".split())
_SPACE = re.compile(r"[ \t\r\n]+")

Element: TypeAlias = etree._Element


def read_tei(data: bytes, source: str) -> tuple[str, Citations]:
    reader = _Reader()
    reader.read(parse_xml(data, source))
    return "".join(reader.pieces), reader.citations


def text_of(element: Element) -> str:
    reader = _Reader()
    reader.read(element)
    return "".join(reader.pieces)


def parse_xml(data: bytes, source: str) -> Element:
    # libxml2 expands internal entities under its own amplification limit. External ones stay undefined.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        problem = " ".join(error.msg.split())
        raise InputError(f"{source}:{error.lineno}: cannot be read as XML: {problem}; mend the XML") from None


def local_name(element: Element) -> str:
    """Comments and processing instructions have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def preferred_children(element: Element) -> list[Element]:
    """All of an element's children or, of alternatives, the one to read."""
    if local_name(element) not in ALTERNATIVES:
        return list(element)
    children = [child for child in element if local_name(child)]
    return sorted(children, key=lambda child: local_name(child) in SECOND_BEST | LEFT_OUT)[:1]


def are_joined(first: Element, second: Element) -> bool:
    """Whether either of two tokens says that no space parts them."""
    return first.get("join") in ("right", "both") or second.get("join") in ("left", "both")


def _is_left_out(element: Element, name: str) -> bool:
    if name in ("front", "back"):
        # These are the editor's, unless they are in the language of the text.
        return not element.xpath("lang('ang')")
    return not name or name in LEFT_OUT


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.citations = Citations([0], [Place(1)])
        self._length = 0
        self._line = 1
        self._page = ""
        self._reference = ""
        self._numbers: list[str] = []
        self._open_words = 0
        # White space waits until the next text, so that a later element can widen or cancel it.
        self._separator = ""
        self._is_joining = False

    def read(self, element: Element) -> None:
        name = local_name(element)
        self._line = max(self._line, element.sourceline or 0)
        if _is_left_out(element, name):
            self._line += "".join(element.itertext() if name else [element.text or ""]).count("\n")
        elif name in ("lb", "pb", "cb"):
            self._page = _label(element.get("n")) if name == "pb" else self._page
            if element.get("break") == "no":
                self._separator, self._is_joining = "", True
            else:
                self._separate("\n")
        elif name == "gap":
            self._write(GAP)
        elif name in ("caesura", "space"):
            self._separate(" ")
        else:
            self._read_content(element, name)

    def _read_content(self, element: Element, name: str) -> None:
        edge = "\n\n" if name in BLOCKS else "\n" if name in ("l", "line") else ""
        outer = self._reference, self._numbers
        if name in NUMBERED and (number := _label(element.get("n"))):
            self._numbers = [*self._numbers, number]
            self._reference = ".".join(self._numbers)
        elif name in NUMBERED and (xml_id := element.get(XML_ID)):
            self._reference = xml_id
        previous = element.getprevious()
        follows_word = name == "w" and previous is not None and local_name(previous) == "w"
        self._separate(" " if follows_word and not are_joined(previous, element) else edge)
        self._open_words += name == "w"

        chosen = set(preferred_children(element))
        self._add_text(element.text, name)
        for child in element:
            if child in chosen:
                self.read(child)
            self._add_text(child.tail, name)

        self._open_words -= name == "w"
        self._separate(edge)
        self._reference, self._numbers = outer

    def _add_text(self, text: str | None, parent: str) -> None:
        for number, line in enumerate((text or "").split("\n")):
            self._line += number > 0
            for position, word in enumerate(_SPACE.split(line)):
                if (number or position) and parent not in CONTAINERS:
                    self._separate(" ")
                if word:
                    self._write(word)

    def _separate(self, separator: str) -> None:
        if not self._open_words and not (self._is_joining and len(separator) == 1):
            self._separator = max(self._separator, separator, key=lambda space: (len(space), space != " "))

    def _write(self, text: str) -> None:
        separator = self._separator if self.pieces else ""
        place = Place(self._line, self._page, self._reference)
        if place != self.citations.places[-1]:
            self.citations.offsets.append(self._length + len(separator))
            self.citations.places.append(place)
        self.pieces.append(separator + text)
        self._length += len(separator) + len(text)
        self._separator, self._is_joining = "", False


def _label(value: str | None) -> str:
    """An attribute as a MISC value."""
    return "_".join((value or "").replace("|", " ").split())
