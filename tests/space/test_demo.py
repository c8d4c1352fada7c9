import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from gradio_client import Client
from lxml import etree
from playwright.sync_api import expect

from ang_bocere.ud.conllu import read_conllu
from ang_bocere.ud.marks import is_checked
from support import BASE, INPUTS, ROOT
from support.demo import analyse, chromium, download, open_page, running_demo

PATIENCE_SECONDS = 60
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@pytest.fixture(scope="module")
def url():
    with running_demo(sys.executable, ROOT / "space" / "app.py") as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium() as instance:
        yield instance


@pytest.fixture
def page(browser, url):
    page = open_page(browser, url)
    yield page
    page.context.close()


def client_of(url):
    return Client(url, verbose=False, httpx_kwargs={"timeout": PATIENCE_SECONDS})


def upload(page, path):
    page.get_by_text("Upload a file").click()
    page.locator("input[type=file]").set_input_files(path)


def correct(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Enter")


def test_typing_a_sentence_shows_its_tree(page):
    page.get_by_label("Old English").fill("Se cyning cw")
    for letter in "æð":
        page.get_by_role("button", name=letter, exact=True).click()
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator("#reading svg")).to_contain_text("cwæð")
    expect(page.locator("#reading")).to_contain_text("nominative singular masculine")
    expect(page.get_by_role("link", name="cyning")).to_have_attribute(
        "href", "https://bosworthtoller.com/search?q=cyning"
    )
    assert "nsubj" in etree.parse(download(page, "Save the tree")).xpath("string()")
    assert json.loads(download(page, "Download .jsonl").read_text(encoding="utf-8"))["text"] == "Se cyning cwæð"
    assert page.outside == []


def test_markup_stays_text(page):
    markup = ["<script>window.ran=1</script>", "<img/src=x/onerror=window.ran=1>", "${window.ran=1}", "{{x}}"]
    page.get_by_text("Upload a file").click()
    page.get_by_label("Already tokenised").check()
    analyse(page, " ".join(markup))
    for tab, panel in (("Read", "#reading"), ("Words", "#words"), ("CoNLL-U", "#conllu")):
        page.get_by_role("tab", name=tab).click()
        for text in markup:
            expect(page.locator(panel)).to_contain_text(text)
    assert page.evaluate("window.ran") is None


def test_upload_search_correct_and_download(page, browser, url, bocere, tmp_path):
    upload(page, INPUTS / "36_search.txt")
    expect(page.locator("#status")).to_contain_text("Sentences: 5")
    page.get_by_role("tab", name="Search").click()
    page.get_by_label("Word lemma").fill("cyning")
    page.get_by_role("button", name="Find").click()
    expect(page.locator("#hits tbody tr")).to_have_count(5)

    page.get_by_role("tab", name="Correct").click()
    correct(page, "lemma of word 1", "ǣrest")
    expect(page.locator("#correction")).to_contain_text("checked")
    head = page.get_by_label("head of word 1", exact=True).input_value()
    correct(page, "head of word 1", "1")
    expect(page.locator("#correction")).to_contain_text("cycle")

    # Neither the saved edit nor the refused one is lost on the way to another sentence or tab.
    page.get_by_role("button", name="Next sentence").click()
    expect(page.locator("#correction")).to_contain_text("2 of 5")
    expect(page.get_by_label("lemma of word 1", exact=True)).not_to_have_value("ǣrest")
    page.get_by_role("tab", name="Read").click()
    expect(page.locator("#reading")).to_contain_text("ǣrest")
    page.get_by_role("tab", name="Correct").click()
    page.get_by_role("button", name="Previous sentence").click()
    expect(page.get_by_label("lemma of word 1", exact=True)).to_have_value("ǣrest")
    expect(page.get_by_label("head of word 1", exact=True)).to_have_value("1")
    correct(page, "head of word 1", head)
    correct(page, "deprel of word 1", "dislocated")
    expect(page.locator("#correction svg")).to_contain_text("dislocated")

    analyse(page, BASE)
    expect(page.locator("#status")).to_contain_text("not downloaded")
    # An edit still being typed when Download is pressed is in the file.
    page.get_by_label("xpos of word 1", exact=True).fill("mine")
    saved = download(page, "Download .conllu").rename(tmp_path / "corrected.conllu")
    assert bocere("check", saved)[0] == 0
    (checked,) = filter(is_checked, read_conllu(saved))
    assert (checked.words[0].lemma, checked.words[0].xpos, checked.words[0].deprel) == ("ǣrest", "mine", "dislocated")

    later = open_page(browser, url)
    later.get_by_role("button", name="Download .conllu").click()
    expect(later.get_by_text("Analyse a text first").first).to_be_visible()
    upload(later, saved)
    expect(later.locator("#reading")).to_contain_text("ǣrest")
    assert download(later, "Download .conllu").read_bytes() == saved.read_bytes()


def correct_slowly(page, label, value):
    """Make an edit whose own request stays on its way until the returned function lets it go on."""
    held = []
    page.route("**/queue/join*", lambda route: held.append(route), times=1)
    correct(page, label, value)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not held:
        assert time.monotonic() < deadline, "the edit was not sent"
        page.wait_for_timeout(20)
    return held[0].continue_


@pytest.fixture
def editing(page):
    analyse(page, BASE)
    expect(page.locator("#status")).to_contain_text("Sentences: 1")
    with page.expect_response("**/queue/join*"):
        page.get_by_role("tab", name="Correct").click()
    return page


def test_a_download_that_overtakes_an_edit_holds_it(editing):
    correct_slowly(editing, "lemma of word 1", "ǣrest")
    assert "\tǣrest\t" in download(editing, "Download .conllu").read_text(encoding="utf-8")


def test_a_search_that_overtakes_an_edit_finds_it(editing):
    correct_slowly(editing, "lemma of word 1", "ǣrest")
    editing.get_by_role("tab", name="Search").click()
    editing.get_by_label("Word lemma").fill("ǣrest")
    editing.get_by_role("button", name="Find").click()
    expect(editing.locator("#hits tbody tr")).to_have_count(1)


def test_a_new_text_that_overtakes_an_edit_does_not_discard_it(editing):
    correct_slowly(editing, "lemma of word 1", "ǣrest")
    analyse(editing, "He com ham.")
    expect(editing.locator("#status")).to_contain_text("not downloaded")


def test_a_late_edit_does_not_undo_a_newer_one(editing):
    arrive = correct_slowly(editing, "lemma of word 1", "ǣrest")
    correct(editing, "lemma of word 1", "siððan")
    expect(editing.locator("#correction")).to_contain_text("checked")
    with editing.expect_response("**/queue/join*"):
        arrive()
    assert "\tsiððan\t" in download(editing, "Download .conllu").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["27_tei.xml", "28_word.docx", "18c_utf16.txt", "33_excel_saved.conllu"])
def test_uploads_in_each_format(page, name):
    upload(page, INPUTS / name)
    expect(page.locator("#reading svg").first).to_contain_text("þegnas")


def test_a_phone_needs_no_sideways_scrolling(browser, url):
    page = open_page(browser, url, viewport={"width": 375, "height": 700})
    analyse(page, BASE)
    expect(page.locator("#reading svg")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_twenty_visitors_each_get_their_own_answer(url):
    names = [f"Wulf{letter}ric" for letter in "abcdefghiklmnoprstuw"]

    def visit(name):
        client = client_of(url)
        client.predict(f"{name} com ham.", [], api_name="/analyse")
        return client.predict(api_name="/download_conllu")["content"]

    with ThreadPoolExecutor(len(names)) as pool:
        answers = list(pool.map(visit, names))
    assert [[name for name in names if name in answer] for answer in answers] == [[name] for name in names]


def test_oversized_input_is_refused(url):
    status, *_ = client_of(url).predict("þa " * 100_001, [], api_name="/analyse")
    assert "limit of 300,000 characters" in status
