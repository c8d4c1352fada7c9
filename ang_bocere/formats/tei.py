"""Read the text of a TEI edition: what the editor means us to read, without the apparatus."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ang_bocere.errors import InputError, describe_lines, warn
from ang_bocere.formats import tei_rules as rules
from ang_bocere.formats.extracts import CAESURA, NEWLINE, SPACE, Extract, ExtractBuilder, as_label
from ang_bocere.formats.markup import Element, all_text, local_name
from ang_bocere.formats.tei_references import NUMBERED, References
from ang_bocere.lang.spelling import GAP

Slot = Literal["text", "tail", "element"]

# The types of a glyph's mappings, with the one to read first.
MAPPINGS = ["normalized", "normalised", "standard", "standardized", "simplified", "Unicode", "diplomatic"]
PAGE_UNITS = ("page", "folio", "leaf")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


class Origin(NamedTuple):
    """Where characters were read: `element.text[start:end]` or `element.tail[start:end]`.

    In the slot `element` they stand for the whole element, as a glyph's letter or a gap's sign does.
    """

    element: Element
    slot: Slot
    start: int
    end: int


@dataclass
class Edition:
    """The text of a document, with the origin of the characters from each of the `offsets` on."""

    extract: Extract
    offsets: list[int]
    origins: list[Origin]

    def origins_of(self, start: int, end: int) -> list[Origin]:
        """The origins of `extract.text[start:end]`, in order. White space that the reader chose has none."""
        found = []
        for index in range(max(0, bisect_right(self.offsets, start) - 1), bisect_left(self.offsets, end)):
            origin, offset = self.origins[index], self.offsets[index]
            first, last = max(0, start - offset), min(origin.end - origin.start, end - offset)
            if first < last:
                found.append(origin._replace(start=origin.start + first, end=origin.start + last))
        return found


def read_tei(root: Element, source: str) -> Edition:
    """Read a parsed document, and warn of whatever in it may not have been read as its editor meant."""
    reader = _Reader(root, skips_translations=True)
    if reader.translations and not reader.offsets:
        # A document that is all in one modern language is no translation of itself.
        reader = _Reader(root, skips_translations=False)
    extract = reader.builder.finish()
    _refuse_words_in_attributes(root, source, extract.text)
    for problem, lines in reader.doubts.items():
        warn(f"{source}: {describe_lines((line, line) for line in lines)}: {problem}")
    return Edition(extract, reader.offsets, reader.origins)


def text_of(element: Element) -> str:
    return _Reader(element, skips_translations=False).builder.finish().text


def _refuse_words_in_attributes(root: Element, source: str, text: str) -> None:
    """Other XML is read by TEI's rules, unless its empty elements hold more words than its text does."""
    is_tei = local_name(root) in rules.BLOCKS
    empty = (element for element in root.iter("{*}w" if is_tei else "{*}*") if not len(element) and not element.text)
    names = Counter(name for element in empty for name, value in element.items() if value.isalpha())
    for name, count in names.most_common(1):
        if count > len(text.split(maxsplit=count)):
            raise InputError(f"{source}: keeps its words in the attribute {name}, as TEI does not; save it as text")


def _glyphs(root: Element) -> dict[str, str]:
    """The letters that each declared glyph stands for."""
    ranks = {kind: rank for rank, kind in enumerate(MAPPINGS)}
    mappings = [mapping for mapping in root.iter("{*}mapping") if (mapping.text or "").strip()]
    mappings.sort(key=lambda m: (bool(_PRIVATE_USE.search(m.text)), ranks.get(m.get("type"), len(ranks))), reverse=True)
    return {f"#{mapping.getparent().get(rules.XML_ID)}": _code_points(mapping.text.strip()) for mapping in mappings}


def _code_points(mapping: str) -> str:
    return re.sub(r"U\+([0-9A-CE-F][0-9A-F]{3})\s*", lambda match: chr(int(match[1], 16)), mapping)


class _Reader:
    def __init__(self, root: Element, *, skips_translations: bool) -> None:
        self.builder = ExtractBuilder()
        self.offsets: list[int] = []
        self.origins: list[Origin] = []
        self.doubts: dict[str, list[int]] = {}
        self.translations = 0
        self._skips_translations = skips_translations
        self._glyphs = _glyphs(root)
        self._references = References(root)
        self._open_words = 0
        # The element of whole words that was closed last, if only punctuation has been written since.
        self._last_phrase: Element | None = None
        self._read(root)

    def _read(self, element: Element) -> None:
        name = local_name(element)
        self.builder.line = max(self.builder.line, element.sourceline or 0)
        if rules.is_left_out(element, name):
            self._skip(element, name)
        elif self._skips_translations and element.attrib and rules.is_translation(element, name):
            self.translations += 1
            self._doubt("a translation is left out")
            self._skip(element, name)
        elif name in ("front", "back"):
            self._read_matter(element)
        elif name in ("lb", "pb", "cb", "milestone"):
            self._read_milestone(element, name)
        elif name in ("caesura", "space"):
            self._separate(CAESURA if name == "caesura" else SPACE)
            self._read_children(element, name)
        elif name == "gap":
            self._write(GAP, element)
        elif name == "g":
            self._read_glyph(element)
        elif rules.is_note_mark(element, name) or (rules.is_raised(element, name) and not len(element)):
            self._read_raised(element, name)
        elif name in NUMBERED:
            with self._references.inside(element, name):
                self.builder.reference = self._references.current
                self._read_content(element, name)
            self.builder.reference = self._references.current
        else:
            self._read_content(element, name)

    def _skip(self, element: Element, name: str) -> None:
        self.builder.line += all_text(element).count("\n")
        self._mark_edge(name)

    def _read_matter(self, element: Element) -> None:
        """Front and back matter are the editor's, but for the parts that are in Old English."""
        has_parts = any(local_name(child) in rules.BLOCKS for child in element)
        if rules.language(element) == "ang" or (not has_parts and rules.is_old_english(element)):
            self._read_content(element, "div")
            return
        for child in element if has_parts else ():
            if (name := local_name(child)) and not rules.is_left_out(child, name):
                self.builder.line = max(self.builder.line, child.sourceline or 0)
                self._read_matter(child)

    def _read_milestone(self, element: Element, name: str) -> None:
        if name == "pb" or element.get("unit") in PAGE_UNITS:
            self.builder.page = as_label(element.get("n"))
        elif name == "lb":
            self._references.pass_line_break(element)
        elif name == "milestone":
            self._references.pass_milestone(element)
        self.builder.reference = self._references.current
        if element.get("break") == "no" or element.get("type") in ("inWord", "worddiv"):
            self.builder.join()
        elif name != "milestone" or element.get("unit") == "line":
            self._separate(NEWLINE)
        elif element.get("unit") not in PAGE_UNITS and (element.get("n") or element.get("break") == "yes"):
            self._separate(SPACE)
        self._read_children(element, name)

    def _read_glyph(self, element: Element) -> None:
        content, mapping = all_text(element).strip(), self._glyphs.get(element.get("ref", ""))
        if content and not (mapping and _PRIVATE_USE.search(content)):
            self._read_children(element, "g")
            return
        if not mapping:
            self._doubt(f"the glyph {element.get('ref', '<g>')} has no mapping in a <charDecl>, so it is read as a gap")
        self._write(mapping or f"[{GAP}]", element)

    def _read_raised(self, element: Element, name: str) -> None:
        text = all_text(element).strip()
        number = text.strip("[]()") if name == "ref" else text
        raised = self.builder.read_raised(number, element.tail or "") if number.isdecimal() or name == "hi" else ""
        if raised == text:
            self._read_content(element, name)
            return
        if all_text(element)[:1].isspace():
            self._separate(SPACE)
        if raised:
            self._write(raised, element)
        elif name == "hi":
            self._doubt("a raised letter is taken for a note mark, and left out")
        if all_text(element)[-1:].isspace() or (name == "ref" and not raised and (element.tail or "")[:1].isalpha()):
            self._separate(SPACE)

    def _read_content(self, element: Element, name: str) -> None:
        if name == "include":
            self._doubt(f"the included file {element.get('href', '')} is not read; give it to bocere as a file too")
        is_unknown = name not in rules.KNOWN and bool(all_text(element).strip())
        if is_unknown:
            self._doubt(f"<{name}> is unknown, so its text is read with the rest")
        # An unknown element may be inside a word only if it has no space and its parent has text.
        is_apart = is_unknown and (len(all_text(element).split()) > 1 or not _has_own_text(element.getparent()))
        is_phrase = (name in rules.PHRASES or is_unknown) and not self._open_words
        self._mark_edge("l" if is_apart else name)
        if is_phrase:
            self._follow_phrase(element)
        self._open_words += name == "w"
        self._read_children(element, name)
        self._open_words -= name == "w"
        if is_phrase and (name == "w" or self._last_phrase is None):
            self._last_phrase = element
        if name == "pc" and element.get("join") in ("right", "both"):
            self._last_phrase = None
        self._mark_edge("l" if is_apart else name)

    def _follow_phrase(self, element: Element) -> None:
        last = self._last_phrase
        if last is None:
            return
        has_letters = all_text(element).strip() or element.find(".//{*}g") is not None
        if last.get("part") in ("I", "M") and element.get("part") in ("M", "F") and has_letters:
            self.builder.join()
        elif not rules.are_joined(last, element):
            self.builder.separate(SPACE)

    def _read_children(self, element: Element, name: str) -> None:
        chosen = rules.preferred_children(element) if name in rules.ALTERNATIVES else None
        if element.text:
            self._read_text(element.text, element, "text", name)
        for child in element:
            if chosen is None or child in chosen:
                self._read(child)
            else:
                self._skip(child, "")
            if child.tail:
                self._read_text(child.tail, child, "tail", name)

    def _read_text(self, text: str, element: Element, slot: Slot, parent: str) -> None:
        length = self.builder.length
        space = "" if self._open_words or parent in rules.CONTAINERS else SPACE
        for start, end in self.builder.phrases(text, space):
            self.offsets.append(self.builder.write(text[start:end]))
            self.origins.append(Origin(element, slot, start, end))
            # Punctuation that is set close to a word does not part it from the next.
            if parent != "pc" or self.offsets[-1] > length:
                self._last_phrase = None

    def _write(self, text: str, element: Element) -> None:
        self.offsets.append(self.builder.write(text))
        self.origins.append(Origin(element, "element", 0, len(text)))

    def _mark_edge(self, name: str) -> None:
        if name in rules.BLOCKS and not self._open_words:
            self.builder.end_sentence()
        elif name in rules.LINES:
            self._separate(NEWLINE)
        elif name in ("gloss", "figure"):
            self._separate(SPACE)

    def _separate(self, separator: str) -> None:
        if not self._open_words:
            self.builder.separate(separator)

    def _doubt(self, problem: str) -> None:
        self.doubts.setdefault(problem, []).append(self.builder.line)


def _has_own_text(element: Element | None) -> bool:
    return element is not None and bool(element.xpath("text()[normalize-space()][1]"))
