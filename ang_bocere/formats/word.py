"""Read the text of a Word document, with its tracked changes accepted."""

import io
import zipfile
import zlib

import docx
from docx.oxml.text.paragraph import CT_P
from lxml import etree

from ang_bocere.errors import InputError
from ang_bocere.files import check_size

MAX_UNPACKED_BYTES = 128 * 2**20
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_STOPS = tuple(".;:?!·\"'”’»")
_IS_SHOWN = "not(ancestor::w:del | ancestor::w:moveFrom | ancestor::w:txbxContent)"


def read_word(data: bytes, source: str) -> tuple[str, list[int]]:
    """The text, and the number of the paragraph that each of its lines is in."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never yields more than a member declares.
            check_size(sum(member.file_size for member in archive.infolist()), source, MAX_UNPACKED_BYTES)
        body = docx.Document(io.BytesIO(data)).element.body
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, ValueError, RuntimeError, AttributeError):
        raise InputError(f"{source}: is not a Word document; save it as .docx or as plain text") from None

    lines: list[str] = []
    paragraphs: list[int] = []
    for number, paragraph in enumerate(body.xpath(f".//w:p[{_IS_SHOWN}]"), start=1):
        text = _text(paragraph)
        # Verse has a paragraph for each line, so only a stop or a heading's style closes a sentence.
        is_heading = (paragraph.style or "").startswith(("Heading", "Title"))
        parts = (
            [""] * is_heading + text.split("\n") + [""] * (is_heading or text.rstrip(" \t⁰¹²³⁴⁵⁶⁷⁸⁹").endswith(_STOPS))
        )
        lines += parts
        paragraphs += [number] * len(parts)
    return "\n".join(lines), paragraphs or [1]


def _text(paragraph: CT_P) -> str:
    pieces = []
    for run in paragraph.xpath(f".//w:r[{_IS_SHOWN}]"):
        is_raised = run.rPr is not None and run.rPr.superscript
        pieces.append(run.text.translate(_SUPERSCRIPTS) if is_raised else run.text)
    return "".join(pieces)
