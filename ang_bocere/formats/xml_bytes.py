"""Where the text of a parsed XML document stands in its bytes.

lxml keeps no offsets, and writing its tree out again would respell entities, quotes and line ends. So expat, which
reports offsets, reads the same bytes a second time.
"""

import codecs
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from ang_bocere.errors import InputError
from ang_bocere.formats.markup import Element, standard_entity

_UTF_16 = {b"\xff\xfe": "utf-16-le", b"<\0": "utf-16-le", b"\xfe\xff": "utf-16-be", b"\0<": "utf-16-be"}


class _Cut(NamedTuple):
    """A place in a text node where a tag may go. The characters of `literal` follow, spelt as themselves."""

    offset: int
    byte: int
    literal: str


@dataclass
class _Node:
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    cuts: list[_Cut] = field(default_factory=list)


class XmlBytes:
    """No tag can go inside an entity or a CDATA section, so a place there has no byte."""

    def __init__(self, data: bytes, root: Element, source: str) -> None:
        try:
            self.codec = _UTF_16.get(data[:2]) or codecs.lookup(root.getroottree().docinfo.encoding).name
            self._scan = _Scan(data, root, self.codec)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise InputError(f"{source}: cannot be tagged in place ({error}); save it as plain XML in UTF-8") from None
        # The parsers would have to disagree for this to drop a node. Its words then stay untagged.
        self._cuts = {
            key: node.cuts for key, node in self._scan.nodes.items() if "".join(node.pieces) == (getattr(*key) or "")
        }

    def at(self, element: Element, slot: str, offset: int) -> int | None:
        """The byte of an offset in an element's `text` or `tail`."""
        cuts = self._cuts.get((element, slot), [])
        if not (index := bisect_right(cuts, offset, key=lambda cut: cut.offset)):
            return None
        cut = cuts[index - 1]
        inside = offset - cut.offset
        return cut.byte + len(cut.literal[:inside].encode(self.codec)) if inside <= len(cut.literal) else None

    def before(self, element: Element) -> int | None:
        return self._scan.starts.get(element)

    def after(self, element: Element) -> int | None:
        return self.at(element, "tail", 0)


class _Scan:
    """Follows expat through the document, in step with lxml's tree."""

    def __init__(self, data: bytes, root: Element, codec: str) -> None:
        self.nodes: dict[tuple[Element, str], _Node] = {}
        self.starts: dict[Element, int] = {}
        self._data = data
        self._ampersand, self._empty_end = "&".encode(codec), "/>".encode(codec)
        self._codec = codec
        self._coming = root.iter()
        self._open: list[Element] = []
        self._node = _Node()
        self._last_byte = -1
        self._in_cdata = False

        parser = self._parser = expat.ParserCreate(None if codec.startswith("utf-16") else codec)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CommentHandler = parser.ProcessingInstructionHandler = self._aside
        parser.StartCdataSectionHandler, parser.EndCdataSectionHandler = self._start_cdata, self._end_cdata
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = lambda name, _: self._text(standard_entity(name) or "")
        # Every DTD counts as empty, so that nothing is opened and the standard entities are skipped, not refused.
        parser.UseForeignDTD(True)
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        parser.ExternalEntityRefHandler = lambda context, *_: parser.ExternalEntityParserCreate(context).Parse("", True)
        parser.Parse(data, True)

    def _cut(self, text: str = "") -> int:
        """Note the place of this event. Those from one entity share its byte, and only the first is outside it."""
        byte = self._parser.CurrentByteIndex
        if byte > self._last_byte and not self._in_cdata:
            is_literal = not self._is_entity(byte) and self._data.startswith(text.encode(self._codec, "replace"), byte)
            self._node.cuts.append(_Cut(self._node.length, byte, text * is_literal))
        self._last_byte = byte
        return byte

    def _is_entity(self, byte: int) -> bool:
        return self._data.startswith(self._ampersand, byte)

    def _enter(self, element: Element, slot: str) -> None:
        self._node = self.nodes[element, slot] = _Node()

    def _text(self, text: str) -> None:
        self._cut(text)
        self._node.pieces.append(text)
        self._node.length += len(text)

    def _start(self, *_: object) -> None:
        byte, element = self._cut(), next(self._coming)
        if not self._is_entity(byte):
            self.starts[element] = byte
        self._open.append(element)
        self._enter(element, "text")

    def _end(self, _: str) -> None:
        element = self._open.pop()
        # The end of `<lb/>` is reported at the next byte, which belongs to what follows.
        if len(element) or element.text or not self._data.endswith(self._empty_end, 0, self._parser.CurrentByteIndex):
            self._cut()
        self._enter(element, "tail")

    def _aside(self, *_: str) -> None:
        if self._open:
            self._cut()
            self._enter(next(self._coming), "tail")

    def _start_cdata(self) -> None:
        self._cut()
        self._in_cdata = True

    def _end_cdata(self) -> None:
        self._in_cdata = False
