import io
import zipfile
from difflib import SequenceMatcher

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ang_bocere.errors import InputError
from ang_bocere.files import MAX_BYTES, decode, read_bytes
from ang_bocere.formats import passages
from ang_bocere.formats.passages import read_passages
from dataset_builder.sources.pinned import fetch
from dataset_builder.sources.texts import folded_words
from support import BASE


def read(data, name):
    return list(read_passages(data.encode() if isinstance(data, str) else data, name)[1])


def text_of(data, name="a.xml"):
    return "".join(passage.text for passage in read(data, name))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<p>cy\n  <lb break="no"/>\n ning com<lb/>ham</p>', "cyning com\nham"),
        ("<p><w>wæp\n<lb/>nigan</w><w>we</w><pc>.</pc></p>", "wæpnigan we."),
        ("<p>bocu<choice>\n<am>~</am>\n<ex>m</ex>\n</choice></p>", "bocum"),
        ("<p><choice><sic>cyng</sic><corr>cyning</corr></choice> <abbr>ꝥ</abbr></p>", "cyning ꝥ"),
        ("<p><app><rdg>an</rdg><rdg>oþer</rdg></app> <app><rdg>x</rdg><lem>y</lem></app></p>", "an y"),
        ("<head>BE</head><lg><l>an<caesura/>twa</l>\n<l>þreo <gap/></l></lg>", "BE\n\nan    twa\nþreo …"),
        ("<p>an<!-- no --><?pi no?> twa<note>no<p>no</p></note></p>", "an twa"),
    ],
)
def test_tei_markup(body, text):
    assert text_of(f"<TEI><text><body>{body}</body></text></TEI>") == text


def test_tei_front_matter_is_read_if_it_is_old_english():
    assert (
        text_of('<TEI><text><front xml:lang="ang">ær</front><body><p>nu</p></body><back>Index</back></text></TEI>')
        == "ær\n\nnu"
    )


def test_tei_agrees_with_the_editors_plain_text(corpora):
    plain = {path.stem: path for path in fetch("echoe")}
    for path in fetch("echoe-tei"):
        lines = plain[path.stem].read_text(encoding="utf-8").splitlines()
        theirs = folded_words(" ".join(line.partition(": ")[2] for line in lines))
        ours = folded_words(text_of(path.read_bytes()))
        assert SequenceMatcher(None, ours, theirs, autojunk=False).ratio() > 0.98


def test_internal_entities_are_expanded():
    assert text_of('<!DOCTYPE TEI [<!ENTITY et "⁊">]><TEI><p>he &et; heo</p></TEI>') == "he ⁊ heo"


def test_external_entities_are_not_read(tmp_path):
    (tmp_path / "secret").write_text("secret")
    with pytest.raises(InputError, match="cannot be read as XML"):
        text_of(f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]><TEI><p>&x;</p></TEI>')


def test_entities_cannot_multiply_without_limit():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(InputError, match="amplification"):
        text_of(f'<!DOCTYPE TEI [<!ENTITY e0 "þa ">{entities}]><TEI><p>&e9;</p></TEI>')


def test_word_paragraphs_tables_and_footnote_marks():
    document, stream = docx.Document(), io.BytesIO()
    document.add_heading("Be cyninge")
    document.add_paragraph("Se cyning\ncom")
    document.add_paragraph("ham.").add_run("2").font.superscript = True
    document.add_table(1, 1).cell(0, 0).text = "He sæt."
    document.save(stream)
    (passage,) = read(stream.getvalue(), "-")
    assert passage.text.strip() == "Be cyninge\n\nSe cyning\ncom\nham.²\n\nHe sæt."
    assert [passage.citations.at(passage.text.index(word)).line for word in ("Be", "com", "ham", "sæt")] == [1, 2, 3, 4]


def test_a_zip_bomb_is_refused():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(129 * 2**20))
    with pytest.raises(InputError, match="limit of 128 MB"):
        read(stream.getvalue(), "a.docx")


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 512 MB"):
        read_bytes(tmp_path / "big.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["þa", "Ðæt wæs", "“þæt”", BASE, BASE * 500])
def test_encodings(text, encoding):
    assert text_of(text.encode(encoding), "a.txt") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")) | st.text("aeþðæꝥꞇꞃᵹƿȝǣā⁊·“ \u0304"))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize("separator", ["\n\n", "\n", " "])
def test_passages_keep_the_text_and_its_references(monkeypatch, separator):
    monkeypatch.setattr(passages, "PASSAGE_CHARACTERS", 300)
    text = "[f. 9v] " + separator.join([BASE] * 50)
    found = read(text, "a.txt")
    assert len(found) > 5
    assert "".join(passage.text for passage in found) == text
    assert found[-1].citations.places[-1][:2] == (text.count("\n") + 1, "9v")
