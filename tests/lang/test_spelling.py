import pytest

from ang_bocere.analysis import parse_file
from ang_bocere.lang.patterns import SPELLING, stored_spelling
from support import analysis
from support.inputs import Reading, sample


@pytest.mark.parametrize(
    ("number", "norms"),
    [
        ("46", "ða com se cyning to ðære ceastre , and he geaf ðæm menn gold ."),
        ("47", "ða com se cyning - he wæs swiðe eald - to ðære byrig ."),
        ("48", "ða geseah se cyning ðæt his ðegnas wæron gode on dæg and nyht ."),
        ("49", "se cyning wæs on lande"),
    ],
)
def test_the_model_reads_typed_letters_and_runes(nlp, number, norms):
    (sentence,) = parse_file(nlp, sample(number))
    spelling = nlp.get_pipe("analyser").model.spelling
    assert [SPELLING.fold(form) for form in sentence.forms] == norms.split()
    assert [spelling.fold(form) for form in sentence.forms] == norms.split()


def test_a_double_hyphen_is_punctuation(nlp):
    (sentence,) = parse_file(nlp, sample("47"))
    assert [word.upos for word in sentence.words if word.form == "--"] == ["PUNCT", "PUNCT"]


def test_gutenberg_codes_get_the_analysis_of_the_letters(nlp, tmp_path):
    (tmp_path / "a.txt").write_text("Þā cōm sē cyning tō þǣre ċeastre, and hē ġeaf þǣm męnn gold.", encoding="utf-8")
    (typed,), (printed,) = parse_file(nlp, sample("46")), parse_file(nlp, tmp_path / "a.txt")
    assert analysis(typed.words) == analysis(printed.words)


@pytest.mark.parametrize(
    ("form", "marked"),
    [
        ("Þ[=a]", "ðā"),
        ("þ[=ae]re", "ðǣre"),
        ("ġód", "gód"),
        ("GO\u0304D", "gōd"),
        ("hûs", "hūs"),
        ("ƿ[ī]f", "wīf"),
        ("cum\u0304", "cum"),
        ("ónd", "and"),
    ],
)
def test_length_marks_can_be_kept(form, marked):
    assert SPELLING.marked(form) == marked


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "neƿolde NEWOLDE nēwolde ne[wolde] new+as nehæfþ neah",
            "ne ƿolde NE WOLDE nē wolde ne [wolde] ne w+as ne hæfþ neah",
        ),
        ("[=A]n [e,]nde h[=y]ran cyning--\nhe", "[=A]n [e,]nde h[=y]ran cyning -- he"),
        ("on dæ3 3if he hæfde 3 suna", "on dæ3 3if he hæfde 3 suna"),
        ("com he2 and sæt he3 þær", "com he and sæt he þær"),
        ("he w\ufffds god", "he w\ufffds god"),
    ],
)
def test_words(text, words):
    assert Reading(text).spaced == words


def test_an_older_models_table_gains_new_notations_and_another_languages_does_not():
    older = {name: section for name, section in SPELLING.table.items() if name != "runes"}
    assert (stored_spelling(older).fold("ᛋᛖ"), stored_spelling({}).fold("ᛋᛖ")) == ("se", "ᛋᛖ")
