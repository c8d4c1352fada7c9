"""The edition's script, in a browser."""

import pytest
from playwright.sync_api import expect

from ang_bocere.views.reading.glossary import compile_glossary
from ang_bocere.views.reading.lines import set_out
from ang_bocere.views.reading.web import edition_page
from support.demo import chromium, open_page
from support.reading import poem


@pytest.fixture(scope="module")
def browser():
    with chromium() as instance:
        yield instance


@pytest.fixture
def page(browser, tmp_path):
    """The edition of the poem, on a phone."""
    path = tmp_path / "poem.html"
    path.write_text(edition_page(compile_glossary(set_out(poem()))), encoding="utf-8")
    page = open_page(browser, path.as_uri(), viewport={"width": 320, "height": 600}, has_touch=True)
    yield page
    assert not page.outside
    page.context.close()


def test_a_touch_shows_the_entry_and_the_grammar(page):
    card = page.locator("#card")
    page.locator(".word", has_text="secge").tap()
    for text in ("secg f.", "dative singular feminine", "adverbial with geseah", "The grammar is doubtful."):
        expect(card).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.keyboard.press("ArrowLeft")
    expect(card).to_contain_text("mid prep. with")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()


def test_a_word_leads_to_its_entry_and_on_to_its_other_uses(page):
    page.locator(".word").first.tap()
    page.get_by_text("In the glossary").tap()
    page.locator(".entries :target").get_by_text("12").tap()
    expect(page.locator("#card")).to_contain_text("subject of Wlonc")
    assert page.locator(".same").all_text_contents() == ["Secg", "secg"]
