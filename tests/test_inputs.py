"""The right result for each file in `inputs/`. `test_editions` measures the kinds that are the model's judgement."""

import unicodedata
from pathlib import Path

import pytest

from ang_bocere.analysis import Options, parse_file
from ang_bocere.ud.conllu import format_conllu, read_conllu
from ang_bocere.ud.layers import clear
from ang_bocere.ud.sentence import parse_pairs
from support import INPUTS, analysis, assert_valid_ud
from support.inputs import sample


@pytest.fixture
def parse(nlp):
    return lambda number, **options: list(parse_file(nlp, sample(number), Options(**options)))


def misc(sentences, key):
    return {word.form: parse_pairs(word.misc).get(key) for sentence in sentences for word in sentence.words}


def test_the_base_sentence(parse):
    assert [len(sentence.words) for sentence in parse("00")] == [17]


@pytest.mark.parametrize(
    ("number", "count"),
    [*((number, 1) for number in "01 02 03 04 05 06 08 10 12 13 14 15 28".split()), ("07", 4), ("11", 2), ("16", 2)],
)
def test_respellings_get_the_base_analysis(parse, number, count):
    assert [analysis(sentence.words) for sentence in parse(number)] == [analysis(parse("00")[0].words)] * count


@pytest.mark.parametrize("number", "00 01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16 19 21 22 23 24 26".split())
def test_forms_keep_what_was_printed(parse, number):
    printed = unicodedata.normalize("NFC", sample(number).read_text(encoding="utf-8"))
    assert "".join(form for sentence in parse(number) for form in sentence.forms) == "".join(printed.split())


@pytest.mark.parametrize("number", ["18a", "18b", "18c"])
def test_encodings(parse, number):
    (sentence,), (base,) = parse(number), parse("00")
    assert sentence.forms == ["“", *base.forms, "”"]
    inner = [(w.lemma, w.upos, w.feats, w.head and w.head - 1, w.deprel) for w in sentence.words[1:-1]]
    assert inner == [(w.lemma, w.upos, w.feats, w.head, w.deprel) for w in base.words]


def test_the_tironian_sign(parse):
    assert {(sentence.words[10].upos, sentence.words[10].lemma) for sentence in parse("07")} == {("CCONJ", "and")}


def test_a_pointed_numeral(parse):
    (sentence,) = parse("09")
    assert (sentence.words[14].form, sentence.words[14].upos) == (".xii.", "NUM")


def test_a_broken_word(parse, nlp):
    text = sample("14").read_text(encoding="utf-8")
    assert nlp(text)[3].text == "cy-\nning"
    assert parse("14")[0].get("text").startswith("Þa geseah se cy-ning þæt")


@pytest.mark.parametrize("number", ["18d", "35"])
def test_other_languages_get_a_warning(bocere, number):
    status, out, err = bocere("parse", sample(number))
    assert (status, "\troot\t" in out, "does not look like Old English" in err) == (0, True, True)


def test_manuscript_pointing(parse):
    tags = {word.form: word.upos for sentence in parse("19") for word in sentence.words}
    assert [tags[form] for form in ("⹎", "·", ";", "·xii·")] == ["PUNCT", "PUNCT", "PUNCT", "NUM"]


def test_verse(parse):
    lines = misc(parse("20"), "Ref")
    assert [lines[form] for form in ("Gār-Dena", "þrym", "ellen", "Scyld", "monegum", "eorl[as]")] == list("123456")
    assert not any(form.isdigit() for form in lines)


def test_annals(parse):
    sentences = parse("21")
    assert [s.forms[:3] for s in sentences if s.forms[0] in ("7", "878") and s.forms[1] == "."] == [
        ["7", ".", "Her"],
        ["878", ".", "Her"],
    ]
    assert [word.upos for s in sentences for word in s.words if word.form in ("7", "878")] == [
        "NUM",
        "CCONJ",
        "NUM",
        "CCONJ",
    ]


def test_latin_quotations_are_marked_as_foreign(nlp):
    """Which words are Latin is the model's judgement, so the sample is measured with others of its kind."""
    frame = sample("22").read_text(encoding="utf-8")
    quotations = [
        "Ego sum pastor bonus",
        "In principio erat uerbum",
        "Beati pauperes spiritu",
        "Pax uobis",
        "Dominus regit me et nihil mihi deerit",
        "Uenite benedicti patris mei",
        "Fiat uoluntas tua",
        "Miserere mei deus",
        "Tu es Christus filius dei uiui",
        "Nolite timere",
    ]
    latin, english = [], []
    for quotation in quotations:
        start = frame.index(quotations[0])
        for token in nlp(frame.replace(quotations[0], quotation)):
            is_latin = start <= token.idx < start + len(quotation)
            (latin if is_latin else english).append("Foreign=Yes" in token.morph)
    assert sum(latin) / len(latin) >= 0.9
    assert not any(english)


def test_words_that_english_rules_split(parse):
    assert {"wed", "Nis", "nolde"} <= set(misc(parse("23"), "Line"))


def test_gaps(parse):
    (sentence,) = parse("24")
    assert sentence.text == "Þa geseah se ...... þæt his þeg... wæron * * * gode."


def test_a_heading_and_references(parse, nlp):
    heading, first, second = parse("25")
    assert [heading.text, first.text, second.text] == [
        "CAPITULUM II",
        "Þa geseah se cyning his þegnas.",
        "He geaf him hringas.",
    ]
    assert (misc([first], "Page")["Þa"], misc([first], "Ref")["Þa"], misc([second], "Ref")["He"]) == ("12r", "1", "2")
    assert misc([first], "Note")["."] == "1"
    assert [word.deprel for word in first.words] == [token.dep_.lower() for token in nlp(first.text)]


def test_a_crossing_arc_and_a_postposition(parse):
    relative, postposition = parse("26")
    assert (relative.words[8].head, relative.words[8].deprel) == (2, "acl:relcl")
    assert (postposition.words[3].head, postposition.words[3].deprel) == (3, "case")


def test_tei(parse):
    first, second = parse("27")
    assert (first.text, analysis(first.words)) == (parse("00")[0].text, analysis(parse("00")[0].words))
    assert second.text == "He cwæð: Pax uobis."
    assert [misc([second], key)["He"] for key in ("Line", "Page", "Ref")] == ["4", "12r", "2"]


@pytest.mark.parametrize("tokenised", [True, False])
def test_a_sentence_a_line(parse, tokenised):
    assert [len(sentence.words) for sentence in parse("30", sentence_per_line=True, tokenised=tokenised)] == [6, 4]


def test_partly_annotated_conllu(parse):
    (before,), (after,) = read_conllu(sample("31")), parse("31")
    assert (after.comments, after.extras, after.forms) == (before.comments, before.extras, before.forms)
    assert [word.misc for word in clear(after).words] == [word.misc for word in before.words]
    assert after.words[1].lemma == "cyning"
    assert all(word.head is not None and "_" not in (word.lemma, word.upos, word.deprel) for word in after.words)


def test_seven_faults(bocere):
    status, out, _ = bocere("check", sample("32"))
    places = [line.removeprefix(f"{sample('32')}:").split(": ")[:2] for line in out.splitlines()]
    expected = {9: "cycle", 16: "typo", 22: "feat-twice", 25: "ok", 34: "spaces", 40: "gloss", 46: "head-range"}
    assert (status, places) == (1, [[str(line), f"sentence {name}"] for line, name in expected.items()])


def test_conllu_from_a_spreadsheet():
    assert format_conllu(read_conllu(sample("33"))) == (INPUTS / "00_base.gold.conllu").read_text(encoding="utf-8")


def test_only_white_space(bocere):
    assert bocere("parse", sample("34")) == (
        0,
        "",
        f"bocere: {sample('34')}: holds no text, so there are no sentences\n",
    )


def test_every_output_is_valid(bocere, tmp_path):
    files = [path for path in sorted(INPUTS.glob("[0-9]*")) if path.name[:2] not in ("32", "33", "52", "53", "91")]
    status, _, err = bocere("parse", *files, "-o", tmp_path / "all.conllu")
    warned = [Path(line.split(": ")[2]).name[:2] for line in err.splitlines() if "warning" in line]
    assert (status, warned) == (0, "18 35 50 51 66 69 70 84".split())
    assert_valid_ud(tmp_path / "all.conllu")
