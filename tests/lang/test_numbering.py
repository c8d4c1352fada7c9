"""Which figures are the editor's, and which are words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import Reading

LINES = (
    "{1} Þa se cyning com to ceastre , {2} beornas bædon beaga bryttan {3} þæt he him gold gifan wolde . "
    "{4} Eorlas eodon ut of healle , {5} scipu sohton be sæs ofre , {6} wind wæs on wætere ."
)


def test_seven_among_verse_numbers():
    assert Reading.of_sample("40").cited == (
        "{5} Se cyning com to lande . {6} Þa eode Petrus 7 Iohannes to ðam temple . {7} Hi cwædon þæt . "
        "{8} Þa ferdon hi ."
    )


def test_figures_that_count_something():
    reading = Reading.of_sample("41")
    assert [word for word in reading.words if word.isdecimal()] == ["350", "80", "15", "12", "871"]
    assert reading.cited == reading.spaced


def test_a_line_number_inside_a_broken_word(blank):
    reading = Reading.of_sample("43")
    assert reading.cited.startswith("{4} Þa geseah se cyning þæt his þeg-nas {5} wæron gode . He cwæð to ðam {6} ")
    assert blank(reading.text)[6].norm_ == "ðegnas"


@pytest.mark.parametrize("number", ["44", "65"])
def test_lines_are_counted(number):
    assert Reading.of_sample(number).cited == LINES


def test_a_year_is_a_word_and_the_reference_of_its_annal():
    reading = Reading.of_sample("45")
    second = reading.words.index("755")
    assert reading.words[0] == "754"
    assert [place.reference for place in reading.places] == ["754"] * second + ["755"] * (len(reading.words) - second)


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("6 Þa com Petrus 7 Iohannes. 8 Þa sæt he.", "{6} Þa com Petrus 7 Iohannes . {8} Þa sæt he ."),
        ("5 He com. 6 He sæt. 7 he cwæð.", "{5} He com . {6} He sæt . 7 he cwæð ."),
        ("6 He com. 7 7 he sæt. 8 He eode.", "{6} He com . {7} 7 he sæt . {8} He eode ."),
        ("7 He com 7 sæt. 8 He eode.", "{7} He com 7 sæt . {8} He eode ."),
        (
            "5 se cyning\nse eorl\n7 se þegn\nse ceorl\nse mann\n10 se biscop",
            "{5} se cyning {6} se eorl {7} 7 se þegn {8} se ceorl {9} se mann {10} se biscop",
        ),
        ("4 He hæfde 5 suna. 5 Þa sæt he.", "{4} He hæfde 5 suna . {5} Þa sæt he ."),
        ("He hæfde 2 suna, 3 dohtra, 4 hors.", "He hæfde 2 suna , 3 dohtra , 4 hors ."),
        ("He com. 350 Deniscra feollon.", "He com . 350 Deniscra feollon ."),
        ("mid 1,000 manna and 10.000 horsa, 12-15 dagas", "mid 1 , 000 manna and 10.000 horsa , 12 - 15 dagas"),
        ('He cwæð: "12 menn comon,7 eodon."', 'He cwæð : " 12 menn comon , 7 eodon . "'),
        ("an\ntwa\nþreo\nfeower\nfif\n5\nsix", "{1} an {2} twa {3} þreo {4} feower {5} fif {6} six"),
        ("his þeg-     5\nnas comon", "{5} his þeg-nas {6} comon"),
        ("his þeg-\n[f. 3r] nas and his cy[f. 3v]ning[f. 4r] com", "his þeg-nas and his cyning com"),
        ("6 his þeg-\n7 nas comon\n8 to lande", "{6} his þeg-nas {7} comon {8} to lande"),
        ("on norð-\n7 suðdæle", "on norð - 7 suðdæle"),
        (
            "AN. 871. Her com se here.\n\n872 On þissum geare",
            "AN . {871} 871 . Her com se here . {872} 872 On þissum geare",
        ),
        ("1. Se cyning com.\n2. He sæt.", "{1} 1 . Se cyning com . {2} 2 . He sæt ."),
        ("¹Se cyning com.³ ²He sæt.", "{1} Se cyning com . {2} He sæt ."),
        ("1Se cyning com. 2He sæt. 3and he eode. 4Þa", "{1} Se cyning com . {2} He sæt . {3} and he eode . {4} Þa"),
    ],
)
def test_numbers(text, cited):
    assert Reading(text).cited == cited


WORDS = st.sampled_from("se cyning com to þære byrig Petrus Iohannes Deniscra scipum wintra".split())
FIGURES = st.sampled_from("7 7 7 7 12 80 350 871".split())
# Every figure stands between two words, as one that counts something or means "and" does.
CLAUSES = st.lists(st.tuples(WORDS, st.lists(FIGURES, max_size=1), WORDS), min_size=1, max_size=4).map(
    lambda groups: [word for first, figure, last in groups for word in (first, *figure, last)]
)


@given(
    st.integers(1, 9),
    st.lists(st.tuples(st.sampled_from(["Þa", "He", "Soðlice"]), CLAUSES), min_size=3, max_size=6),
    st.sampled_from([" ", "\n", "\n\n"]),
)
def test_numbered_verses_keep_every_word(first, verses, between):
    numbered = [(number, " ".join([opening, *words])) for number, (opening, words) in enumerate(verses, first)]
    reading = Reading(between.join(f"{number} {verse}." for number, verse in numbered))
    assert reading.cited == " ".join(f"{{{number}}} {verse} ." for number, verse in numbered)


@given(
    st.lists(st.tuples(st.booleans(), CLAUSES), min_size=10, max_size=16),
    st.sampled_from(
        ["{number} {line}", "{number}\t{line}", "{line} {number}", "{line}     {number}", "{number}\n{line}"]
    ),
    st.sampled_from(["\n", "\n\n", "\r\n"]),
    st.sampled_from([1, 101]),
)
def test_numbered_lines_keep_every_word(lines, layout, between, first):
    texts = {number: " ".join(["7"] * has_sign + words) for number, (has_sign, words) in enumerate(lines, first)}
    printed = [line if number % 5 else layout.format(number=number, line=line) for number, line in texts.items()]
    assert Reading(between.join(printed)).cited == " ".join(f"{{{number}}} {line}" for number, line in texts.items())
