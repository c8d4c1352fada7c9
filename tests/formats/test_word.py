import io
import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ang_bocere.analysis import parse_file
from ang_bocere.errors import InputError
from support.inputs import Reading, sample, word_file

pytestmark = pytest.mark.filterwarnings("ignore::ang_bocere.errors.InputWarning")
STYLES = """
    <style w:styleId="Kop"><name w:val="heading 2"/></style>
    <style w:styleId="Mine"><name w:val="Rubric"/><basedOn w:val="Kop"/></style>
    <style w:styleId="Heading9"><name w:val="Verse"/><basedOn w:val="Heading9"/></style>
    <style w:styleId="Secret"><name w:val="Secret"/><rPr><vanish/></rPr></style>
"""


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def read(body):
    return Reading(word_file(body, STYLES), "a.docx")


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("80", "Se cyning ⁊ se biscop cwædon þæt ."),
        ("81", "Se cyning com to lande and wunode ."),
        ("82", "Se cyning com ham to lande ."),
    ],
)
def test_samples(number, words):
    assert Reading.of_sample(number).spaced == words


def test_a_heading_in_another_language(nlp):
    assert [sentence.text for sentence in parse_file(nlp, sample("83"))] == [
        "Be þam cyninge",
        "Se cyning com to lande.",
    ]


def test_list_items_and_cells(nlp):
    sentences = list(parse_file(nlp, sample("84")))[-7:]
    assert [(sentence.text, sentence.words[0].upos == "X") for sentence in sentences] == [
        ("Se biscop com", False),
        ("Se cyning for", False),
        ("Se cyning com to lande", False),
        ("The king came to land", True),
        ("and wunode þær.", False),
        ("and lived there.", True),
        ("Gar-Dena cyning ricsode xiie gear.", False),
    ]


def test_paragraphs_tables_and_footnote_marks():
    document, stream = docx.Document(), io.BytesIO()
    document.add_heading("Be cyninge")
    document.add_paragraph("Se cyning\ncom")
    document.add_paragraph("ham.").add_run("2").font.superscript = True
    document.add_table(1, 1).cell(0, 0).text = "He sæt."
    document.save(stream)
    (passage,) = Reading(stream.getvalue(), "-").passages
    assert passage.text == "Be cyninge\n\nSe cyning\ncom\nham.²\n\nHe sæt."
    assert [passage.citations.at(passage.text.index(word)).line for word in ("Be", "com", "ham", "sæt")] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("properties", "text"),
    [
        ('<pStyle w:val="Mine"/>', "H\n\nwæt"),
        ('<outlineLvl w:val="0"/>', "H\n\nwæt"),
        ('<pStyle w:val="Heading9"/>', "H\nwæt"),
        ('<framePr w:dropCap="drop"/>', "Hwæt"),
        ('<pStyle w:val="Secret"/>', "wæt"),
    ],
)
def test_paragraph_formats(properties, text):
    assert read(f"<p><pPr>{properties}</pPr>{run('H')}</p><p>{run('wæt')}</p>").text == text


def test_typed_numbers_are_references():
    assert (
        read(f"<p>{run('1 Se cyning com.')}</p><p>{run('2 He sæt.')}</p>").cited == "{1} Se cyning com . {2} He sæt ."
    )


@pytest.mark.parametrize(
    ("xml", "words", "warning"),
    [
        (f"<r><drawing><txbxContent><p>{run('xx')}</p></txbxContent></drawing></r>", "he", "a text box is left out"),
        ('<r><sym w:font="Wingdings" w:char="F0FE"/></r>', "he […]", "a symbol of the font Wingdings"),
        ('<r><sym w:font="Junicode" w:char="0000"/></r>', "he […]", "a symbol of the font Junicode"),
    ],
)
def test_what_cannot_be_read_is_reported(xml, words, warning):
    reading = read(f"<p>{run('he ')}{xml}</p>")
    assert (reading.spaced, f"paragraph 1: {warning}" in reading.warnings[0]) == (words, True)


def test_strict_documents_are_read():
    data = word_file(
        f"<p>{run('þa')}{run('xx', '<vanish/>')}</p>", namespace="http://purl.oclc.org/ooxml/wordprocessingml/main"
    )
    assert Reading(data, "a.docx").text == "þa"


def test_a_zip_bomb_is_refused():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(129 * 2**20))
    with pytest.raises(InputError, match="limit of 128 MB"):
        Reading(stream.getvalue(), "a.docx")


PIECES = [
    run("{}"),
    run("{}", '<vanish w:val="0"/>'),
    f"<ins>{run('{}')}</ins><del><r><delText>xx</delText></r></del>",
    f"<hyperlink>{run('{}')}</hyperlink>",
    f"<sdt><sdtContent><smartTag>{run('{}')}</smartTag></sdtContent></sdt>",
    f"<unheardOf>{run('{}')}</unheardOf>",
    run("xx", "<vanish/>") + run("{}"),
    run("xx", '<rStyle w:val="Secret"/>') + run("{}"),
    "<r><instrText>xx</instrText></r><r><softHyphen/><lastRenderedPageBreak/><t>{}</t></r>",
    f"<r><ruby><rt>{run('xx')}</rt><rubyBase>{run('{}')}</rubyBase></ruby></r>",
    f"<AlternateContent><Choice>{run('{}')}</Choice><Fallback>{run('xx')}</Fallback></AlternateContent>",
]
BETWEEN = [run(" "), "<r><tab/></r>", '<r><br w:type="page"/></r>', "<r><cr/></r>", "</p><p>", "</p><p/><p>"]
BLOCKS = ["<p>{}</p>", "<tbl><tr><tc><p>{}</p></tc></tr></tbl>", "<sdt><sdtContent><p>{}</p></sdtContent></sdt>"]


@given(st.lists(st.lists(st.text("abcþðæ", min_size=2, max_size=6), min_size=1, max_size=4), max_size=4), st.data())
def test_every_word_is_read_once(blocks, data):
    def choose(templates, text=""):
        return data.draw(st.sampled_from(templates)).format(text)

    def write(words):
        return choose(BETWEEN).join(choose(PIECES, word[0]) + choose(PIECES, word[1:]) for word in words)

    assert read("".join(choose(BLOCKS, write(words)) for words in blocks)).words == sum(blocks, [])  # noqa: RUF017
