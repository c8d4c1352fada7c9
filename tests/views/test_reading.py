"""The layout, the glossary and the pages, from sentences that are analysed here and not by a model."""

import csv
import io
import re

import docx
import pytest
from lxml import html

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.ud.sentence import Sentence, Word, escape_spaces
from ang_bocere.views.reading.alphabet import dictionary_order, split_prefix
from ang_bocere.views.reading.document import glossary_document
from ang_bocere.views.reading.glossary import compile_glossary
from ang_bocere.views.reading.lines import set_out, titled
from ang_bocere.views.reading.spreadsheet import glossary_spreadsheet
from ang_bocere.views.reading.web import edition_page, glossary_page, render_text
from support.reading import poem

DICTIONARY = Dictionary.from_entries(
    [
        Entry("secg.n", "secg", "n", "man", ("Masc",)),
        Entry("secg.n2", "secg", "n", "sword", ("Fem",)),
        Entry("win.n", "wīn", "n", "wine", ("Neut",)),
        Entry("wine.n", "wine", "n", "friend", ("Masc",)),
        Entry("geseon.v", "gesēon", "v", "see", verb_class="s5"),
    ]
)


def typed(text):
    """Unanalysed sentences that end at each full stop. `{5}` before a word gives the reference from there on."""
    sentences, reference = [Sentence([])], None
    for mark, form, space in re.findall(r"(?:\{(\w+)\})?(\w+|[^\w\s])(\s*)", text):
        reference = mark or reference
        word = Word(form)
        word.set("Ref", reference)
        word.set("SpacesAfter", escape_spaces(space) if space.strip(" ") or len(space) > 1 else None)
        word.set("SpaceAfter", None if space else "No")
        sentences[-1].words.append(word)
        if form == "." or (form.isupper() and "\n" in space):
            sentences.append(Sentence([]))
    return [sentence for sentence in sentences if sentence.words]


def shown(work):
    """Each line's class, number and halves, as the page has them."""
    lines = html.fromstring(render_text(work))
    return [
        (
            line.get("class").removesuffix(" minor"),
            line.get("data-reference"),
            " | ".join(h.text_content().strip() for h in line),
        )
        for line in lines
    ]


def rows(sentences, dictionary=DICTIONARY):
    text = glossary_spreadsheet(compile_glossary(set_out(sentences), dictionary))
    return [tuple(row) for row in csv.reader(io.StringIO(text.removeprefix("\ufeff")))][1:]


PROSE = "and se cyning ferde mid eallum his þegnum to þære miclan byrig on norðdæle"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "LEOÐ\nIc seah secg    on siðe,\nwine wlancne.\tHe wæs god.\n\nÞa com niht  ofer land.",
            [
                ("heading opening", "", "LEOÐ"),
                ("verse", "1", "Ic seah secg | on siðe,"),
                ("verse", "2", "wine wlancne. | He wæs god."),
                ("verse opening", "3", "Þa com niht | ofer land."),
            ],
            id="an unnumbered poem",
        ),
        pytest.param(
            "{14}Ic seah secg on siðe\n\n{15}wine wlancne to wige\n\n{16}ridan ofer land.",
            [
                ("verse opening", "14", "Ic seah secg on siðe"),
                ("verse", "15", "wine wlancne to wige"),
                ("verse", "16", "ridan ofer land."),
            ],
            id="double spacing and no caesuras",
        ),
        pytest.param(
            "{A3}Ic seah    secg\nwine    wlancne.",
            [("verse opening", "1", "Ic seah | secg"), ("verse", "2", "wine | wlancne.")],
            id="one id for the whole poem",
        ),
        pytest.param(
            "{a}" + "ic    seah\n" * 4 + "{b}ic    for.",
            [("verse opening", "a.1", "ic | seah")]
            + [("verse", f"a.{number}", "ic | seah") for number in (2, 3, 4)]
            + [("verse", "b", "ic | for.")],
            id="an id for each poem",
        ),
        pytest.param(
            f"{PROSE}\n{PROSE}.\n{PROSE}.",
            [("prose opening", "1", f"{PROSE} {PROSE}. {PROSE}.")],
            id="wrapped prose flows",
        ),
        pytest.param(
            "{877}877.  Her com se here.\n{878}878\tHer for se here.",
            [("prose opening", "", "877. Her com se here."), ("prose", "", "878 Her for se here.")],
            id="annals print their own numbers",
        ),
        pytest.param(
            "{1}He com.\n{2}He for.\n{1}He sæt.",
            [("prose opening", "1", "He com."), ("prose", "2", "He for."), ("prose", "1[2]", "He sæt.")],
            id="numbers that start again",
        ),
    ],
)
def test_the_layout_is_kept(text, expected):
    (work,) = set_out(typed(text))
    assert shown(work) == expected


def test_an_excerpt_keeps_its_place_in_the_whole():
    (work,) = set_out(typed("Ic seah secg    on siðe,\nwine wlancne.    He wæs god."))
    assert shown(work.excerpt(range(1, 2))) == [("verse", "2", "He wæs god.")]


def test_a_token_of_several_words_is_printed_once():
    sentence = Sentence([Word("ne"), Word("is"), Word("her")], extras={"1-2": Word("nis")})
    assert shown(set_out([sentence])[0]) == [("prose opening", "1", "nis her")]


def test_dictionary_order():
    ordered = "ād æfter af geāscian bēn gebēn geendian geard god gōd gold sēon gesēon tȳn þanc ðēod ufan".split()
    backwards = ordered[::-1]
    assert sorted(backwards, key=dictionary_order) == ordered


@pytest.mark.parametrize(
    "word", "gēar geard gearu gegnum geldan genge geoc geofon geond geong georn gest Gefwulf".split()
)
def test_a_root_in_ge_is_no_prefix(word):
    assert split_prefix(word) == ("", word)


@pytest.mark.parametrize(
    "word", "geǣmtian geandwyrdan geearnian gehwā geopenian gesceaft geðanc gewrit ġeċēosan".split()
)
def test_the_prefix_is_found(word):
    assert split_prefix(word) == (word[:2], word[2:])


def test_the_glossary_of_a_poem():
    assert rows(poem()) == [
        ("bēon", "verb", "", "", "be", "", "wæs", "past ind. 3 sg.", "1", "12"),
        ("mid", "preposition", "", "", "with", "", "mid", "", "1", "11"),
        ("secg", "noun", "m.", "", "man", "", "secg", "nom. sg.", "2", "11, 12"),
        ("secg", "noun", "f.", "", "sword", "", "secge", "dat. sg.", "1", "11?"),
        ("gesēon", "verb", "", "strong 5", "see", "", "geseah", "past ind. 3 sg.", "1", "11"),
        ("wlanc", "adjective", "", "", "", "yes", "wlonc", "nom. sg. m.", "1", "12?"),
        ("Offa", "name", "m.", "person", "", "", "Offan", "acc. sg.", "1", "11"),
    ]


def test_ids_part_homographs_without_a_dictionary():
    assert [row[:3] for row in rows(poem(), None) if row[0] == "secg"] == [
        ("secg", "noun", "m."),
        ("secg", "noun", "f."),
    ]


@pytest.mark.parametrize(
    ("lemma", "gloss", "expected"),
    [
        ("wine", "wine", ("wine", "noun", "m.", "", "friend")),
        ("wine", "lord", ("wine", "noun", "m.", "", "lord")),
        ("winn", "wine", ("winn", "noun", "", "", "")),
    ],
)
def test_a_corrected_lemma_leaves_the_old_entry_behind(lemma, gloss, expected):
    word = Word("wine", lemma, "NOUN", misc=f"Entry=win.n|Gloss={gloss}|LemmaConf=0.40")
    assert rows([Sentence([word])]) == [(*expected, "", "wine", "", "1", "1")]


def test_a_checked_sentence_has_no_doubts():
    sentences = poem()
    for sentence in sentences:
        sentence.set("checked", "yes")
    page = html.fromstring(edition_page(compile_glossary(set_out(sentences))))
    assert not page.xpath("//*[@data-doubt]")
    assert "Every sentence is marked as checked" in page.findtext(".//footer")


def test_references_name_their_works_and_count_repeats():
    texts = {"Alpha": "{3}ic ic.\n{4}ic.", "Beta": "{8}ic."}
    sentences = [sentence for title, text in texts.items() for sentence in titled(typed(text), title)]
    assert rows(sentences)[0][-2:] == ("4", "Alpha 3? (2×), 4?, Beta 8?")


def test_print_cites_a_common_form_ten_times():
    glossary = compile_glossary(set_out(typed("ic. " * 12)))
    assert (
        html.fromstring(glossary_page(glossary))
        .get_element_by_id("e1")
        .text_content()
        .endswith("10?, etc. (12 in all)")
    )
    assert "12?" in glossary_spreadsheet(glossary)


def test_the_page_and_the_document_say_the_same():
    glossary = compile_glossary(set_out(poem()), DICTIONARY)
    page = [
        " ".join(p.text_content().split())
        for p in html.fromstring(glossary_page(glossary)).xpath("//*[@class='entries']/p")
    ]
    paragraphs = docx.Document(io.BytesIO(glossary_document(glossary))).paragraphs
    assert page == [paragraph.text for paragraph in paragraphs if paragraph.style.name == "Glossary Entry"]
    assert page[-4:] == [
        "gesēon verb, strong 5 see: past ind. 3 sg. geseah 11",
        "wæs, see bēon",
        "*wlanc adj.: nom. sg. m. wlonc 12?",
        "Offa m., person: acc. sg. Offan 11",
    ]


def test_the_edition_is_one_file_whose_links_all_lead_somewhere():
    page = html.fromstring(edition_page(compile_glossary(set_out(poem()), DICTIONARY)))
    assert not page.xpath("//@src | //link") and "url(" not in page.findtext(".//style")
    targets = {link[1:] for link in page.xpath("//@href") if link.startswith("#") and link != "#"}
    assert {*targets, *page.xpath("//@data-entry | //@data-head")} <= set(page.xpath("//@id"))


def test_text_stays_text():
    markup = '="></title></script><img src=x>{{1}}\x0b'
    misc = "|".join(f"{key}={markup}" for key in ("Gloss", "Ref", "Page", "NE"))
    words = [
        Word(markup, markup, markup, feats=f"Case={markup}", head=head, deprel="obj", misc=misc) for head in (0, 1)
    ]
    glossary = compile_glossary(set_out([Sentence(words, [f"# title = {markup}"])]))
    for page in (edition_page(glossary), glossary_page(glossary)):
        assert "<img" not in page and "{{1}}" in page
    assert markup[:-1] in docx.Document(io.BytesIO(glossary_document(glossary))).paragraphs[-1].text
    assert not any(
        cell.startswith("=") for row in csv.reader(io.StringIO(glossary_spreadsheet(glossary))) for cell in row
    )
