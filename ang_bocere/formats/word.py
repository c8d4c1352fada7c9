"""Read the text that a Word document shows, with its tracked changes accepted.

Elements are found by their local names, which Word's Transitional and Strict formats share.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator

from ang_bocere.errors import InputError, warn
from ang_bocere.files import check_size
from ang_bocere.formats.extracts import NEWLINE, PARAGRAPH, Extract, ExtractBuilder
from ang_bocere.formats.markup import Element, all_text, local_name, parse_xml
from ang_bocere.formats.word_styles import Styles, value_of
from ang_bocere.lang.spelling import GAP

MAX_UNPACKED_BYTES = 128 * 2**20
# Deletions, the codes behind fields, glosses over a word, and the older copy of what Word stores twice.
LEFT_OUT = frozenset("del moveFrom instrText delText delInstrText rt Fallback pPr rPr sdtPr sectPr".split())
# What is left out with a warning, since it may be part of the text.
REPORTED = {"txbxContent": "a text box", "altChunk": "an embedded file", "subDoc": "a subdocument"}
DRAWINGS = frozenset({"drawing", "pict", "object"})
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Fonts whose characters are not the letters of their codes.
PICTURE_FONTS = ("Symbol", "Wingdings", "Webdings")
# Word keeps the 256 characters of an older font from here on.
_OLD_FONT = range(0xF020, 0xF100)
_CODE = re.compile("(?!00[01]|D[89A-F])[0-9A-F]{4}", re.IGNORECASE)
_ENDS_IN_A_STOP = re.compile(r"""[.;:?!·"'”’»][\s⁰¹²³⁴-⁹]*$""")


def read_word(data: bytes, source: str) -> Extract:
    """The lines of the citations are the numbers of the paragraphs."""
    document, styles = _open(data, source)
    reader = _Reader(Styles(styles))
    reader.read(document)
    for problem, paragraphs in reader.doubts.items():
        others = f" and {len(paragraphs) - 1:,} more places" if len(paragraphs) > 1 else ""
        warn(f"{source}: paragraph {paragraphs[0]}{others}: {problem}")
    return reader.builder.finish()


def _open(data: bytes, source: str) -> tuple[Element, Element | None]:
    not_word = InputError(f"{source}: is not a Word document, or is damaged; save it as .docx or as plain text")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never yields more than a member declares.
            check_size(sum(member.file_size for member in archive.infolist()), source, MAX_UNPACKED_BYTES)
            main = _related(archive, "", "officeDocument", source) or ""
            document = parse_xml(archive.read(main), source)
            styles = _related(archive, main, "styles", source)
            if local_name(document) != "document":
                raise not_word
            return document, parse_xml(archive.read(styles), source) if styles else None
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        raise not_word from None


def _related(archive: zipfile.ZipFile, part: str, kind: str, source: str) -> str | None:
    """The name of the part that another points to. The package itself is the part `""`."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    for relation in parse_xml(archive.read(listing), source).iter("{*}*") if listing in archive.namelist() else ():
        if relation.get("Type", "").endswith(f"/{kind}"):
            return posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/")
    return None


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self.builder = ExtractBuilder()
        self.doubts: dict[str, list[int]] = {}
        self._styles = styles
        self._paragraphs = 0

    def read(self, element: Element) -> None:
        for found in self._shown(element, ("p", "tc")):
            if local_name(found) == "p":
                self._read_paragraph(found)
            else:
                self.builder.end_sentence()
                self.read(found)
                self.builder.end_sentence()

    def _shown(self, element: Element, names: tuple[str, ...]) -> Iterator[Element]:
        """The outermost elements of these names, inside whatever else wraps them."""
        for child in element:
            name = local_name(child)
            if name in names:
                yield child
            elif name in REPORTED:
                self._doubt(f"{REPORTED[name]} is left out")
            elif name not in LEFT_OUT:
                yield from self._shown(child, names)

    def _read_paragraph(self, paragraph: Element) -> None:
        self._paragraphs += 1
        self.builder.line = self._paragraphs
        text = self._text(paragraph)
        is_unit = self._styles.is_heading(paragraph) or self._styles.is_list_item(paragraph)
        if is_unit:
            self.builder.end_sentence()
        if not text.strip():
            self.builder.separate(PARAGRAPH)
            return
        self.builder.write(text)
        if is_unit:
            self.builder.end_sentence()
        elif not self._styles.is_drop_cap(paragraph):
            # Verse has a paragraph for each line, so only a stop closes a sentence.
            self.builder.separate(PARAGRAPH if _ENDS_IN_A_STOP.search(text[-20:]) else NEWLINE)

    def _text(self, paragraph: Element) -> str:
        runs = [run for run in self._shown(paragraph, ("r",)) if not self._styles.is_hidden(run, paragraph)]
        texts = ["".join(self._characters(run)) for run in runs]
        for index, run in enumerate(runs):
            if texts[index] and self._styles.is_raised(run, paragraph):
                texts[index] = self.builder.read_raised(texts[index], "".join(texts[index + 1 : index + 3]))
                if not texts[index]:
                    self._doubt("a raised letter is taken for a note mark, and left out")
        return "".join(texts)

    def _characters(self, run: Element) -> Iterator[str]:
        for element in self._shown(run, ("t", "sym", *CHARACTERS, *DRAWINGS)):
            name = local_name(element)
            if name in DRAWINGS:
                if any(all_text(text).strip() for text in element.iter("{*}t")):
                    self._doubt("a text box is left out")
            elif name == "sym":
                yield self._symbol(element)
            else:
                yield CHARACTERS.get(name, element.text or "")

    def _symbol(self, element: Element) -> str:
        code, font = value_of(element, "char") or "", value_of(element, "font") or ""
        if not _CODE.fullmatch(code) or font.startswith(PICTURE_FONTS):
            self._doubt(f"a symbol of the font {font} is read as a gap")
            return f"[{GAP}]"
        number = int(code, 16)
        return bytes([number % 256]).decode("cp1252", "replace") if number in _OLD_FONT else chr(number)

    def _doubt(self, problem: str) -> None:
        self.doubts.setdefault(problem, []).append(max(1, self._paragraphs))
