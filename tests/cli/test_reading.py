"""The reading edition, the glossary and annotate, through the command."""

import csv
import io
import re

import docx
import pytest
from lxml import etree, html

from support import INPUTS
from support.reading import POEM

VERSE = INPUTS / "20_verse.txt"


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_the_edition_keeps_the_lines_of_a_poem(bocere):
    status, out, _ = bocere("parse", VERSE, "--format", "html")
    lines = html.fromstring(out).find_class("verse")
    assert status == 0
    assert [line.get("data-reference") for line in lines] == list("123456")
    assert [len(line) for line in lines] == [2, 2, 2, 2, 2, 1]
    assert [half.text_content().strip() for half in lines[4]] == ["monegum mǣgþum", "meodosetla oftēah,"]


def test_a_corrected_file_gives_a_corrected_edition(bocere, tmp_path):
    text, parsed = INPUTS / "21_annals.txt", tmp_path / "21_annals.conllu"
    bocere("parse", text, "-o", parsed)
    assert bocere("parse", parsed, "--format", "html")[1] == bocere("parse", text, "--format", "html")[1]

    parsed.write_text(re.sub(r"\tscipum\t[^\t]+", "\tscipum\tnaca", parsed.read_text("utf-8")), "utf-8")
    page = html.fromstring(bocere("parse", parsed, "--format", "html")[1])
    (word,) = page.xpath("//*[@data-headword='naca']")
    assert word.text == "scipum"
    assert re.match(r"\*?naca .* scipum 7", page.get_element_by_id(word.get("data-entry")).text_content())


def test_a_text_beside_its_analysis_is_glossed_once(bocere, tmp_path):
    (tmp_path / "poem.txt").write_text("Secg geseah Offan.", "utf-8")
    (tmp_path / "poem.conllu").write_text(POEM, "utf-8")
    (tmp_path / "Ælfred's annal.txt").write_text("878. Her com se secg.\n\n879. Her for se here.", "utf-8")
    status, out, err = bocere("glossary", tmp_path)
    references = {row["form"]: row["references"].replace("?", "") for row in table(out)}
    assert (status, references["geseah"], references["her"]) == (0, "A poem 11", "Ælfred's annal 878, 879")
    assert "poem.txt is left out" in err


def test_the_suffix_chooses_the_glossarys_format(bocere, tmp_path):
    assert bocere("glossary", VERSE, "-o", tmp_path / "g.docx")[0] == 0
    assert docx.Document(str(tmp_path / "g.docx")).paragraphs[0].text == "Glossary: 20 verse"
    assert bocere("glossary", VERSE, "-o", tmp_path / "g.docx")[0] == 0
    assert "add --force" in bocere("glossary", INPUTS / "00_base.txt", "-o", tmp_path / "g.docx")[2]


def test_no_glossary_is_written_with_a_text_missing(bocere, tmp_path):
    status, _, err = bocere("glossary", VERSE, tmp_path / "absent.txt", "-o", tmp_path / "g.csv")
    assert status == 1 and "absent.txt" in err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", [("glossary", "--format", "html"), ("parse", "--format", "html"), ("glossary",)])
def test_an_empty_file_is_no_error(bocere, command):
    status, _, err = bocere(*command, INPUTS / "34_empty.txt")
    assert status == 0 and "holds no text" in err


def test_annotate_only_adds_tags(bocere, tmp_path):
    edition, output = INPUTS / "27_tei.xml", tmp_path / "tagged.xml"
    assert bocere("annotate", edition, "-o", output)[0] == 0
    assert re.sub(rb"</?w(?: [^>]*)?>", b"", output.read_bytes()) == edition.read_bytes()
    (king,) = etree.parse(output).xpath("//*[@lemma='cyning']")
    assert (king.text, king.get("pos"), king.get("part")) == ("cy", "NOUN", "I")
    assert "Case=Nom" in king.get("msd")


def test_annotate_refuses_its_own_input_and_what_is_not_tei(bocere, tmp_path):
    edition = tmp_path / "edition.xml"
    edition.write_bytes((INPUTS / "27_tei.xml").read_bytes())
    assert "is also an input" in bocere("annotate", edition, "-o", edition, "--force")[2]
    assert "is not XML, and annotate needs TEI" in bocere("annotate", VERSE)[2]
