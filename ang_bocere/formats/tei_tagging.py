"""Put `<w lemma pos msd>` round the words of a TEI document. Bytes are only added, and none is changed."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from ang_bocere.errors import describe_lines, warn
from ang_bocere.formats.markup import Element, all_text, local_name
from ang_bocere.formats.tei import Edition, Origin
from ang_bocere.formats.writers import xml_text
from ang_bocere.formats.xml_bytes import XmlBytes
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from ang_bocere.ud.universal import PUNCT

# TEI allows no <w> inside these, so it goes round them.
BELOW_WORDS = frozenset("am c ex g m pc".split())


class _Part(NamedTuple):
    """The bytes of a stretch of a word, all directly inside `parent`."""

    start: int
    end: int
    parent: Element


def tag_words(data: bytes, root: Element, edition: Edition, sentences: Iterable[Sentence], source: str) -> bytes:
    """`root` was parsed from `data`, `edition` was read from it, and `sentences` are the analysis of that text."""
    tagger = _Tagger(root, XmlBytes(data, root, source))
    words = [(word, edition.origins_of(word.start or 0, word.end or 0)) for word in _taggable(sentences)]
    holders = [_existing_word(origins) for _, origins in words]
    missed = []
    for index, (word, origins) in enumerate(words):
        holder = holders[index]
        is_its_own = holder is not None and holders[max(0, index - 1) : index + 2].count(holder) == 1
        if not (tagger.extend(holder, word) if is_its_own else tagger.wrap(origins, word)):
            missed.append(edition.extract.citations.at(word.start or 0).line)
    if missed:
        problem = "a word is not tagged, as no tag can go inside an entity or a CDATA section, or divide a glyph"
        warn(f"{source}: {describe_lines((line, line) for line in missed)}: {problem}")
    return tagger.insert_into(data)


def _taggable(sentences: Iterable[Sentence]) -> Iterator[Word]:
    return (word for sentence in sentences for word in sentence.words if word.upos != PUNCT and not word.is_foreign)


def _container(origin: Origin) -> Element:
    return origin.element if origin.slot == "text" else origin.element.getparent()


def _existing_word(origins: list[Origin]) -> Element | None:
    """The innermost `<w>` of the editor's that a word begins in, if all of it lies in such elements."""
    holders = []
    for container in map(_container, origins):
        holders.append(container if local_name(container) == "w" else next(container.iterancestors("{*}w"), None))
    return None if None in holders else next(iter(holders), None)


def _analysis(word: Word) -> dict[str, str]:
    values = {"lemma": word.lemma, "pos": word.upos, "msd": word.feats}
    return {name: value for name, value in values.items() if value != BLANK}


def _format_attributes(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{xml_text(value)}"' for name, value in attributes.items())


def _qualified(name: str, prefix: str | None) -> str:
    return f"{prefix}:{name}" if prefix else name


class _Tagger:
    def __init__(self, root: Element, places: XmlBytes) -> None:
        self._places = places
        self._namespace = root.nsmap.get(root.prefix)
        taken = set(root.xpath("//@xml:id | //@id"))
        self._ids = (name for number in count(1) if (name := f"w{number}") not in taken)
        # At one byte, tags go in the order in which they were added, which is that of the text.
        self._insertions: dict[int, str] = {}
        self._wrapped_to = 0

    def extend(self, element: Element, word: Word) -> bool:
        """Give an existing `<w>` the attributes that it lacks. Those that it has are the editor's, and stay."""
        missing = {name: value for name, value in _analysis(word).items() if element.get(name) is None}
        start = self._places.before(element)
        if start is not None:
            opening = f"<{_qualified('w', element.prefix)}".encode(self._places.codec)
            self._add(start + len(opening), _format_attributes(missing))
        return start is not None or not missing

    def wrap(self, origins: list[Origin], word: Word) -> bool:
        """Tag a word, in linked parts if markup divides it. The first part has the analysis."""
        parts = self._parts(origins)
        if not parts or parts[0].start < self._wrapped_to:
            return False
        self._wrapped_to = parts[-1].end
        for index, (part, links) in enumerate(zip(parts, self._links(len(parts)), strict=True)):
            prefixes = [prefix for prefix, name in part.parent.nsmap.items() if name == self._namespace]
            name = _qualified("w", None if None in prefixes else next(iter(prefixes), None))
            declaration = {"xmlns": self._namespace or ""} if not prefixes and None in part.parent.nsmap else {}
            attributes = ({} if index else _analysis(word)) | links | declaration
            self._add(part.start, f"<{name}{_format_attributes(attributes)}>")
            self._add(part.end, f"</{name}>")
        return True

    def insert_into(self, data: bytes) -> bytes:
        pieces, done = [], 0
        for byte, tags in sorted(self._insertions.items()):
            pieces += [data[done:byte], tags.encode(self._places.codec, "xmlcharrefreplace")]
            done = byte
        return b"".join([*pieces, data[done:]])

    def _add(self, byte: int, text: str) -> None:
        self._insertions[byte] = self._insertions.get(byte, "") + text

    def _links(self, length: int) -> Iterator[dict[str, str]]:
        ids = [next(self._ids) for _ in range(length)] if length > 1 else []
        for index in range(length):
            links = {"prev": f"#{ids[index - 1]}"} if index else {}
            links |= {"next": f"#{ids[index + 1]}"} if index + 1 < length else {}
            part = "M" if len(links) == 2 else "F" if index else "I"
            yield {"xml:id": ids[index], "part": part} | links if links else {}

    def _parts(self, origins: list[Origin]) -> list[_Part]:
        """Empty if any stretch has no bytes of its own."""
        parts: list[_Part] = []
        for origin in origins:
            start, end, parent = self._locate(origin)
            if start is None or end is None:
                return []
            if parts and start <= parts[-1].end:
                parts[-1] = parts[-1]._replace(end=end)
            else:
                parts.append(_Part(start, end, parent))
        return parts

    def _locate(self, origin: Origin) -> tuple[int | None, int | None, Element]:
        element, slot, start, end = origin
        whole = element if slot == "element" else None
        parent = _container(origin)
        while local_name(parent) in BELOW_WORDS and len(all_text(parent).split()) < 2:
            whole, parent = parent, parent.getparent()
        if whole is None:
            return self._places.at(element, slot, start), self._places.at(element, slot, end), parent
        return self._places.before(whole), self._places.after(whole), parent
