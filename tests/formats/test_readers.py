"""Encodings, limits and passages."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ang_bocere.errors import InputError
from ang_bocere.files import MAX_BYTES, decode, read_bytes
from ang_bocere.formats import passages
from support import BASE
from support.inputs import Reading, sample


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "big.txt").open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 512 MB"):
        read_bytes(tmp_path / "big.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["þa", "Ðæt wæs", "“þæt”", BASE, BASE * 500])
def test_encodings(text, encoding):
    assert Reading(text.encode(encoding)).text == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")) | st.text("aeþðæꝥꞇꞃᵹƿȝǣā⁊·“ \u0304"))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize("separator", ["\n\n", "\n", " "])
def test_passages_keep_the_text_and_its_references(monkeypatch, separator):
    monkeypatch.setattr(passages, "PASSAGE_CHARACTERS", 300)
    text = "[f. 9v] " + separator.join([BASE] * 50)
    found = Reading(text).passages
    assert len(found) > 5
    assert "".join(passage.text for passage in found) == text
    assert found[-1].citations.places[-1][:2] == (text.count("\n") + 1, "9v")


@pytest.mark.parametrize("command", [["parse"], ["check"], ["search", "--form", "se"]])
@pytest.mark.parametrize(("number", "message"), [("52", ":4: mixes encodings"), ("53", ":1: its encoding is not")])
def test_garbled_letters_are_refused(bocere, command, number, message):
    status, out, err = bocere(*command, sample(number))
    assert (status, "cyning" in out, f"{sample(number)}{message}" in out + err) == (1, False, True)


@pytest.mark.parametrize("encoding", ["mac_iceland", "cp850", "cp861"])
def test_other_old_encodings_are_refused(encoding):
    with pytest.raises(InputError, match="encoding"):
        Reading(BASE.encode(encoding))


def test_a_lost_letter_is_reported_and_gives_valid_conllu(bocere, tmp_path):
    (tmp_path / "a.txt").write_text("Se cyning\nw\ufffds god.", encoding="utf-8")
    _, out, err = bocere("parse", tmp_path / "a.txt")
    assert ("\tw&#xFFFD;s\t" in out, "\ufffd" in out, "line 2: U+FFFD" in err) == (True, False, True)


def test_a_pile_of_accents_is_refused():
    with pytest.raises(InputError, match=r"a\.txt:2: a letter has more than the limit of 30"):
        Reading("se\na" + "\u0304\u0328" * 100_000)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04 mimetypeapplication/vnd.oasis.opendocument.text", "is an OpenDocument file"),
        (b"PK\x03\x04 cut short", "is not a Word document, or is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "its encoding is not"),
    ],
)
def test_other_files_are_refused(data, message):
    with pytest.raises(InputError, match=message):
        Reading(data)
