from lxml import html

from ang_bocere.convert import to_sentences
from ang_bocere.ud.positions import word_positions
from ang_bocere.views import pages
from ang_bocere.views.pages import make_outline, render_page

VERSES = "Se cyning com    to þære byrig\nmid his þegnum,    and þær sæt.\n\n"


def test_a_later_page_is_numbered_as_in_the_whole(nlp, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_WORDS", 20)
    sentences = list(to_sentences(nlp(VERSES * 4)))
    outline = make_outline(sentences)
    start = word_positions(sentences[:2])[-1]
    assert outline.pages == [0, start]
    assert [landmark.label for landmark in outline.landmarks] == [f"Line {number}" for number in range(1, 9)]
    page = html.fromstring(render_page(sentences[2:], start, outline.landmarks))
    assert page.xpath("//*[contains(@class, 'verse')]/@data-reference") == ["5", "6", "7", "8"]


def test_the_editions_own_numbers_are_the_landmarks(nlp):
    outline = make_outline(list(to_sentences(nlp("11 He com ham.\n12 Þa cwæð he."))))
    assert [(landmark.position, landmark.label) for landmark in outline.landmarks] == [(0, "11"), (9, "12")]
