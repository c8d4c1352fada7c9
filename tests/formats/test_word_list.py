import io

import pytest
import spacy
from openpyxl import Workbook

from ang_bocere.components import add_word_list
from ang_bocere.errors import InputError
from ang_bocere.formats.word_list import ListedWord, read_word_list
from ang_bocere.ud.conllu import read_conllu
from support import INPUTS

LIST = 'form,lemma,class,gloss\nsecg,secg,noun,"sword, blade"\nþæs,ðæs,,\n'
WORDS = [ListedWord("secg", "secg", ("NOUN",), "sword, blade"), ListedWord("þæs", "ðæs")]


def workbook():
    book, stream = Workbook(), io.BytesIO()
    for row in (["Form", "Lemma", "Class", "Gloss"], ["secg", "secg", "m.", "sword, blade"], ["þæs", "ðæs"]):
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        LIST.encode(),
        LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        "secg\tsecg\tNOUN\tsword, blade\nþæs\tðæs\n".encode("utf-16"),
        "My words;;;\n\nMeaning;Word;Headword;POS\nsword, blade;secg;secg;n.\n;þæs;ðæs;\n;;;\n".encode("cp1252"),
        workbook(),
    ],
    ids=["csv", "windows", "no-header", "title-and-order", "xlsx"],
)
def test_a_list_is_read_however_it_was_saved(data):
    assert [word for words in read_word_list(data, "words").by_norm.values() for word in words] == WORDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "words: lists no words"),
        ("form,gloss\nsecg,man", "words:1: the header has no column 'lemma'"),
        ("secg,secg\nwer,", "words:2: the row has no lemma"),
        ("secg,secg,sword", "words:1: 'sword' is not a word class"),
        ("for þam,forðǣm", "words:1: the form 'for þam' is more than one word"),
        ("god,g?d", "words:1: a letter of 'god' or 'g\\?d' was lost"),
        ("secg,secg,n,man\nsecg,secg,n,sword", "words:2: 'secg' has another lemma or gloss in line 1"),
    ],
)
def test_a_faulty_list_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read_word_list(text.encode(), "words")


def test_length_marks_tell_rows_apart():
    words = read_word_list("god,god,noun\ngōd,gōd,noun".encode(), "words")
    assert [[word.lemma for word in words.find(form)] for form in ("gōd", "god")] == [["gōd"], ["god", "gōd"]]


def test_the_list_wins_and_is_saved_with_the_pipeline(tmp_path):
    (tmp_path / "words.csv").write_text("cyning,Cyning,name,my own\n", encoding="utf-8")
    nlp = spacy.load("ang_bocere")
    add_word_list(nlp, tmp_path / "words.csv")
    nlp.to_disk(tmp_path / "model")
    for pipeline in (nlp, spacy.load(tmp_path / "model")):
        _, king, came, _ = pipeline("Se cyning com ham")
        assert (king.lemma_, king.pos_, king._.gloss, king._.lemma_source) == ("Cyning", "PROPN", "my own", "lexicon")
        assert came.lemma_ == "cuman"


def test_the_command_obeys_the_list_in_text_and_in_conllu(bocere, tmp_path):
    (words := tmp_path / "words.csv").write_text(LIST, encoding="utf-8")
    (text := tmp_path / "text.txt").write_text("Swylc sceolde secg wesan.", encoding="utf-8")
    for number, source in enumerate([[text], [INPUTS / "93_stale_gloss.conllu", "--overwrite"]]):
        assert bocere("parse", *source, "--lexicon", words, "-o", out := tmp_path / f"{number}.conllu")[0] == 0
        assert read_conllu(out)[0].words[2].get("Gloss") == "sword, blade"
    assert "sword, blade" in bocere("glossary", text, "--lexicon", words)[1]
    words.write_text("secg,hildemece", encoding="utf-8")
    assert (
        ",secg,wesan.,hildemece,"
        in bocere("search", text, "--lemma", "hildemece", "--format", "csv", "--lexicon", words)[1]
    )
