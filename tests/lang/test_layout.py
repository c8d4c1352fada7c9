import pytest

from ang_bocere.convert import to_sentences
from support import analysis
from support.inputs import sample


def references(doc):
    return [(span.text, span.label_) for span in doc.spans.get("references", [])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[f. 12r] Þa com {28} he [13v] ham", [("[f. 12r]", "page"), ("{28}", "page"), ("[13v]", "page")]),
        ("3:16 Þa com he. 17 He sæt.", [("3:16", "section"), ("17", "section")]),
        ("com he.¹ Þa[2] sæt he3 þær", [("¹", "note"), ("[2]", "note"), ("3", "note")]),
        ("6 se cyning\n7 se eorl\n8 se þegn", [("6", "line"), ("7", "line"), ("8", "line")]),
        ("6 He com. 7 He sæt. 8 He eode.", [("6", "section"), ("7", "section"), ("8", "section")]),
        ("se cyning\n7 se eorl\n7 se þegn", []),
        ("878. Her com he.\n879 Her sæt he.", []),
        ("he geaf him 12 hringas", []),
    ],
)
def test_references(blank, text, expected):
    assert references(blank(text)) == expected


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("he com\n\nhe sæt", ["he com", "he sæt"]),
        ("And he com.\nAnd he sæt.\n\n878.\nHer com he.", ["And he com.", "And he sæt.", "878. Her com he."]),
        ("BE ÞAM CYNINGE\nSe cyning com ham.", ["BE ÞAM CYNINGE", "Se cyning com ham."]),
        ("HER ONGINNEÐ SEO\nhalige boc.", ["HER ONGINNEÐ SEO halige boc."]),
        ("[f. 3r]\n\nSe cyning com.\n\n[f. 3v]\n", ["Se cyning com."]),
        ("“Se cyning com ham.”\n\n“Gað ut!”", ["“Se cyning com ham.”", "“Gað ut!”"]),
    ],
)
def test_layout_decides_sentences(nlp, text, sentences):
    doc = nlp(text)
    assert [sentence.text for sentence in to_sentences(doc)] == sentences
    assert len(list(doc.sents)) == len(sentences)


def test_lines_are_counted_from_the_printed_numbers(blank):
    doc = blank("an\ntwa\n\nþreo     10\nfeower")
    places = {token.text: token._.place for token in doc if token.is_alpha}
    assert {word: (place.line, place.reference) for word, place in places.items()} == {
        "an": (1, "8"),
        "twa": (2, "9"),
        "þreo": (4, "10"),
        "feower": (5, "11"),
    }


@pytest.mark.parametrize("spacing", ["\n\n", "\r\n\r\n", "\n \n", "\n\n\n"])
@pytest.mark.parametrize("caesura", ["     ", " "])
def test_double_spacing_changes_nothing(nlp, spacing, caesura):
    lines = sample("42").read_text(encoding="utf-8").replace("     ", caesura).split("\n\n")
    double, single = (to_sentences(nlp(between.join(lines))) for between in (spacing, "\n"))
    assert [analysis(sentence.words) for sentence in double] == [analysis(sentence.words) for sentence in single]


@pytest.mark.parametrize("spacing", ["\n\n", "\r\n\r\n", "\n \n"])
def test_a_word_is_rejoined_across_double_spacing(nlp, spacing):
    lines = [
        "1 Þa geaf se cyning his þegnum twelf hrin-",
        "2 gas, and hi eodon ut of þære",
        "3 healle to heora scipum.",
    ]
    (double,), (single,) = (to_sentences(nlp(between.join(lines))) for between in (spacing, "\n"))
    assert analysis(double.words) == analysis(single.words)
    assert (double.words[7].lemma, double.words[-2].get("Ref")) == ("hring", "3")


def test_a_hyphen_does_not_join_a_paragraph_that_opens_with_a_capital(blank):
    assert [token.text for token in blank("Be þam norð-\n\nHer com se here.")[2:6]] == ["norð", "-", "\n\n", "Her"]


def test_a_wider_gap_parts_double_spaced_stanzas(blank):
    stanza = "oft se cyning     his ceorlum geaf\n\nhringas on healle     hearde mecas"
    assert [token.i for token in blank(f"{stanza}\n\n\n\n{stanza}") if token.is_sent_start] == [0, 15]
