import csv
import io
import json

from lxml import etree

from ang_bocere.formats.writers import WRITERS
from ang_bocere.ud.sentence import Alternative, Sentence, Word
from support import sentence_of

FORMS = ["=1+1", "+Ta", "@x", "-", '<b>"&', "þā,\ufffe"]
SENTENCE = sentence_of(*(f"{form} {form} X {int(index > 0)} dep Case=Nom" for index, form in enumerate(FORMS)))


def test_csv_opens_in_a_spreadsheet_as_text():
    text = WRITERS["csv"]([SENTENCE], "=file")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufefffile,")
    assert [row["form"] for row in rows] == ["'=1+1", "'+Ta", "'@x", "'-", *FORMS[4:]]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_xml_is_well_formed():
    words = etree.fromstring(WRITERS["xml"]([SENTENCE], "a&b").encode()).findall(".//{*}s/{*}w")
    assert [word.text for word in words] == [*FORMS[:5], "þā,\ufffd"]
    assert dict(words[1].attrib) == {
        "n": "2",
        "head": "1",
        "lemma": "+Ta",
        "pos": "X",
        "msd": "Case=Nom",
        "deprel": "dep",
    }


def test_json_lines():
    first, second = map(json.loads, WRITERS["jsonl"]([SENTENCE, SENTENCE], "file").splitlines())
    assert first == second
    assert [(word["form"], word["feats"]) for word in first["words"]] == [(form, {"Case": "Nom"}) for form in FORMS]


def test_entries_names_offsets_and_alternatives():
    other = Alternative("secg", "NOUN", "sword", "secg.n2", 0.25)
    word = Word("Secg", "secg", misc="Entry=secg.n|NE=B-PERSON", start=0, end=4, alternatives=[other])
    sentences = [Sentence([word, Word("com")])]
    names = ("entry", "entity", "start", "end")

    rows = csv.DictReader(io.StringIO(WRITERS["csv"](sentences, "file")))
    assert [[row[name] for name in names] for row in rows] == [["secg.n", "B-PERSON", "0", "4"], [""] * 4]
    words = json.loads(WRITERS["jsonl"](sentences, "file"))["words"]
    assert [[word[name] for name in names] for word in words] == [["secg.n", "B-PERSON", 0, 4], [None] * 4]
    assert [word["alternatives"] for word in words] == [[other._asdict()], []]
    element = etree.fromstring(WRITERS["xml"](sentences, "file").encode()).find(".//{*}w")
    assert dict(element.attrib) == {"n": "1", "lemma": "secg", "entry": "secg.n", "entity": "B-PERSON"}
