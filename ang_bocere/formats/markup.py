"""Parse XML, without opening anything that a document names."""

import re
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from ang_bocere.errors import InputError
from ang_bocere.files import MAX_CHARACTERS, check_characters
from ang_bocere.lang.patterns import SPELLING

Element: TypeAlias = etree._Element

MAX_DEPTH = 200
_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][A-Za-z0-9]{0,30});")
_DECLARED = re.compile(rb"<!ENTITY\s+([^\s%]+)")
_EXTERNAL_SET = re.compile(rb"""<!ENTITY\s+%\s+([^\s%]+)\s+(?:SYSTEM|PUBLIC)\s""")
_WITH_MACRON = re.compile(r"([AEIOUYaeiouy]|ae|AE)macron")
_CHUNK = 2**20


def parse_xml(data: bytes, source: str) -> Element:
    data = _supply_entities(data)
    try:
        if len(data) > MAX_CHARACTERS:
            _measure(data, source)
        root = etree.fromstring(data, _parser())
    except etree.XMLSyntaxError as error:
        raise InputError(f"{source}:{error.lineno}: cannot be read as XML: {_explain(error.msg)}") from None
    check_depth(root, source)
    return root


def _parser(target: object = None) -> etree.XMLParser:
    # libxml2 expands internal entities under its own amplification limit. External ones stay undefined.
    return etree.XMLParser(resolve_entities="internal", no_network=True, huge_tree=True, target=target)


def _explain(message: str) -> str:
    problem = " ".join(message.split())
    if "encoding" in problem.lower():
        return f"its encoding is not the one that it declares ({problem}); save it as UTF-8"
    return f"{re.sub(r',? (?:use|try|see) [xX][mM][lL][^,]*', '', problem)}; mend the XML"


def check_depth(root: Element, source: str) -> None:
    if deep := root.xpath(f"({'/'.join('*' * MAX_DEPTH)})[1]"):
        raise InputError(f"{source}:{deep[0].sourceline}: nests more than {MAX_DEPTH} elements; close the open ones")


class _TextCounter:
    def __init__(self, source: str) -> None:
        self._source = source
        self._characters = 0

    def data(self, text: str) -> None:
        self._characters += len(text.strip())
        check_characters(self._characters, self._source)

    def close(self) -> None:
        return None


def _measure(data: bytes, source: str) -> None:
    """Refuse too much text before any tree is built."""
    parser = _parser(_TextCounter(source))
    for start in range(0, len(data), _CHUNK):
        parser.feed(data[start : start + _CHUNK])


def standard_entity(name: str) -> str | None:
    """What an entity means in the Dictionary of Old English, or in the ISO sets that HTML took over."""
    if letter := _WITH_MACRON.fullmatch(name):
        return SPELLING.escapes[f"[={letter[1]}]"]
    return SPELLING.escapes.get(f"&{name};") or html5.get(f"{name};")


def _supply_entities(data: bytes) -> bytes:
    """Put in the standard entities that a document takes from a DTD. No line moves."""
    for name in _EXTERNAL_SET.findall(data, 0, _CHUNK):
        data = data.replace(b"%" + name + b";", b"", 1)
    declared = set(_DECLARED.findall(data))

    def replace(match: re.Match[bytes]) -> bytes:
        letters = None if match[1] in declared else standard_entity(match[1].decode())
        return b"".join(b"&#%d;" % ord(letter) for letter in letters) if letters else match[0]

    return _ENTITY.sub(replace, data)


def local_name(element: Element | None) -> str:
    """Comments and processing instructions have none."""
    tag = None if element is None else element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def all_text(element: Element) -> str:
    """The text inside an element, a comment or a processing instruction."""
    return "".join(element.itertext()) if local_name(element) else element.text or ""
