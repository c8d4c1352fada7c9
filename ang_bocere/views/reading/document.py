"""A glossary as a Word document. Named styles give it all its look, so that a publisher's template can replace them."""

import io
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph

from ang_bocere.formats.writers import xml_characters
from ang_bocere.views.reading.glossary import Article, CrossReference, Glossary
from ang_bocere.views.reading.key import credit, explain, list_abbreviations

ENTRY, HEADWORD, SENSE, GRAMMAR = "Glossary Entry", "Glossary Headword", "Glossary Sense", "Glossary Grammar"
# Word ships it everywhere, and it has ǣ and ȳ.
FONT = "Times New Roman"
MAX_PROPERTY_CHARACTERS = 255


def glossary_document(glossary: Glossary) -> bytes:
    document = docx.Document()
    _define_styles(document)
    title = xml_characters(f"Glossary: {glossary.title}" if glossary.title else "Glossary")
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title[:MAX_PROPERTY_CHARACTERS], "", ""
    document.add_heading(title, 1)
    for note in filter(None, [explain(glossary), list_abbreviations(glossary), credit(glossary)]):
        document.add_paragraph(note)
    writer = _EntryWriter(document)
    for letter, items in glossary.by_letter():
        document.add_heading(xml_characters(letter), 2)
        for item in items:
            writer.write(item)
    if glossary.names:
        document.add_heading("Names", 1)
    for name in glossary.names:
        writer.write(name)
    stream = io.BytesIO()
    document.save(stream)
    return _undated(stream)


def _undated(package: io.BytesIO) -> bytes:
    """The package without the time of writing, so that the same glossary is the same file."""
    stream = io.BytesIO()
    with ZipFile(package) as old, ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(ZipInfo(name), old.read(name), ZIP_DEFLATED)
    return stream.getvalue()


def _define_styles(document: Document) -> None:
    styles = document.styles
    styles["Normal"].font.name, styles["Normal"].font.size = FONT, Pt(10.5)
    for name in ("Heading 1", "Heading 2"):
        styles[name].font.color.rgb = RGBColor(0, 0, 0)
    entry = styles.add_style(ENTRY, WD_STYLE_TYPE.PARAGRAPH)
    entry.base_style = styles["Normal"]
    # A modern spelling checker would underline every word.
    entry.font.no_proof = True
    shape = entry.paragraph_format
    shape.left_indent, shape.first_line_indent, shape.space_after, shape.line_spacing = Pt(14), Pt(-14), Pt(2), 1
    styles.add_style(HEADWORD, WD_STYLE_TYPE.CHARACTER).font.bold = True
    styles.add_style(SENSE, WD_STYLE_TYPE.CHARACTER).font.italic = True
    styles.add_style(GRAMMAR, WD_STYLE_TYPE.CHARACTER).font.size = Pt(9.5)


class _EntryWriter:
    def __init__(self, document: Document) -> None:
        self._document = document
        # python-docx searches all the styles whenever it is given one, which would take most of the time.
        self._ids = {name: document.styles[name].style_id for name in (ENTRY, HEADWORD, SENSE, GRAMMAR)}

    def write(self, item: Article | CrossReference) -> None:
        paragraph = self._document.add_paragraph()
        paragraph._p.style = self._ids[ENTRY]
        if isinstance(item, CrossReference):
            self._add(paragraph, f"{item.headword}, see ")
            self._add(paragraph, ", ".join(dict.fromkeys(article.headword for article in item.articles)), HEADWORD)
            return
        self._add(paragraph, "*" * item.is_guess + item.headword, HEADWORD)
        self._add(paragraph, item.label and f" {item.label}", GRAMMAR)
        self._add(paragraph, item.sense and f" {item.sense}", SENSE)
        for index, form in enumerate(item.forms):
            self._add(paragraph, "; " if index else ": ")
            self._add(paragraph, form.grammar and f"{form.grammar} ", GRAMMAR)
            self._add(paragraph, f"{form.printed} {', '.join(text for text, _ in form.cite())}{form.rest}")

    def _add(self, paragraph: Paragraph, text: str, style: str | None = None) -> None:
        if text:
            run = paragraph.add_run(xml_characters(text))
            if style:
                run._r.style = self._ids[style]
