"""The demo in a browser. The tests stand in one file, since they share one server and one browser."""

import csv
import gzip
import json
import os
import re
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from gradio_client import Client
from lxml import etree
from playwright.sync_api import expect

from ang_bocere.analysis import number_sentences
from ang_bocere.convert import to_sentences
from ang_bocere.formats.rows import to_rows
from ang_bocere.search.dataset import CORPUS_FILE
from ang_bocere.ud.check import check
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.marks import is_checked
from experiments.benchmarks.browser import running_demo
from support import BASE, INPUTS, ROOT
from support.demo import PATIENCE_SECONDS, analyse, chromium, download, open_page, press, upload, visit
from support.searched import TEXT

expect.set_options(timeout=1000 * PATIENCE_SECONDS)

# A fixed analysis, so that no test rests on what the model makes of it.
KINGS = format_conllu(TEXT).encode()
POEM = "Se secg com    to þære byrig\nmid his þegnum,    and þær sæt.\nÞa cwæð se cyning    to þam secge."
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, nlp):
    folder = tmp_path_factory.mktemp("demo")
    works = {("poem", "The Poem", "verse"): POEM, ("tale", "The Tale", "prose"): BASE}
    rows = [
        row | {"work": work, "title": title, "genre": genre}
        for (work, title, genre), text in works.items()
        for row in to_rows(list(number_sentences(to_sentences(nlp(text)), work)))
    ]
    (folder / CORPUS_FILE).parent.mkdir()
    pq.write_table(pa.Table.from_pylist(rows), folder / CORPUS_FILE)
    return folder


@pytest.fixture(scope="module")
def demo(folder):
    variables = os.environ | {"BOCERE_CORPUS": str(folder), "HOLD": str(folder / "hold"), "PYTHONPATH": str(ROOT)}
    with running_demo(sys.executable, ROOT / "tests" / "support" / "rigged_demo.py", variables) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as instance:
        yield instance


@pytest.fixture
def visitor(browser, demo):
    pages = []

    def arrive(**options):
        pages.append(open_page(browser, demo.url, **options))
        return pages[-1]

    yield arrive
    for page in pages:
        page.context.close()
        assert (page.errors, page.outside) == ([], [])


@pytest.fixture
def page(visitor):
    return visitor()


@pytest.fixture
def kings(page):
    return correcting(page)


def reading(page, data=KINGS, name="kings.conllu"):
    upload(page, name, data)
    expect(page.locator("#reading .edition").first).to_be_visible()
    return page


def correcting(page, data=KINGS):
    visit(reading(page, data), "Correct")
    expect(page.locator("#correct-tree svg")).to_be_visible()
    return page


def cell(page, column, word):
    return page.get_by_label(f"{column} of word {word}", exact=True)


def enter(page, column, word, value):
    cell(page, column, word).fill(value)
    page.keyboard.press("Enter")


def set_lemma(page, word, lemma):
    enter(page, "Lemma", word, lemma)
    expect(page.locator("#conllu")).to_contain_text(f"\t{lemma}\t")


def saved(page):
    visit(page, "Download")
    sentences, faults = check(download(page, "CoNLL-U").read_text(encoding="utf-8"), "the download")
    assert faults == []
    return sentences


def table(page, button):
    return list(csv.DictReader(download(page, button).read_text(encoding="utf-8-sig").splitlines()))


def wait_until(page, condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


# Keeping the work


def test_an_edit_survives_a_reload_and_back_even_half_typed(kings):
    set_lemma(kings, 2, "ǣrest")
    cell(kings, "Lemma", 5).clear()
    kings.keyboard.type("half")
    expect(kings.locator("#sentence-state")).to_contain_text("1 edit waiting")
    expect(kings.locator("#saving")).to_have_text("Saved in this browser")
    kings.reload()
    expect(kings.locator("#conllu")).to_contain_text(re.compile(r"ǣrest.*\shalf\s", re.DOTALL))
    kings.goto("about:blank")
    kings.go_back()
    expect(cell(kings, "Lemma", 2)).to_have_value("ǣrest")
    visit(kings, "Texts")
    expect(kings.locator("#recent li")).to_contain_text(["kings.conllu"])


def test_edits_wait_out_a_network_cut(kings):
    kings.context.set_offline(True)
    enter(kings, "Lemma", 2, "ǣrest")
    expect(kings.locator("#notices")).to_contain_text("cannot be reached")
    press(kings, "Next sentence")
    enter(kings, "Lemma", 2, "siððan")
    assert saved(kings)[0].words[1].lemma == "cyning"
    expect(kings.locator("#notices")).to_contain_text("Not in a download: 2 edits")
    kings.context.set_offline(False)
    expect(kings.locator("#notices")).to_be_empty()
    assert [sentence.words[1].lemma for sentence in saved(kings)[:2]] == ["ǣrest", "siððan"]


def test_edits_survive_a_restart_of_the_server(kings, demo):
    set_lemma(kings, 2, "ǣrest")
    demo.stop()
    enter(kings, "Lemma", 5, "siððan")
    demo.start()
    expect(kings.locator("#conllu")).to_contain_text(re.compile(r"ǣrest.*siððan", re.DOTALL))


def test_a_slow_answer_undoes_no_later_edit(kings):
    held = []
    kings.route("**/answers/correct", lambda route: held.append(route), times=1)
    enter(kings, "Lemma", 2, "ǣrest")
    wait_until(kings, lambda: held)
    enter(kings, "Lemma", 2, "siððan")
    held[0].continue_()
    assert saved(kings)[0].words[1].lemma == "siððan"


@pytest.mark.parametrize("hears", [True, False])
def test_two_tabs_share_their_edits(kings, hears):
    other = kings.context.new_page()
    if not hears:
        other.add_init_script("BroadcastChannel = class { postMessage() {} }")
    other.goto(kings.url)
    expect(cell(other, "Lemma", 2)).to_have_value("cyning")
    set_lemma(kings, 2, "ǣrest")
    set_lemma(other, 5, "siððan")
    expect(cell(other, "Lemma", 2)).to_have_value("ǣrest")
    if not hears:
        kings.reload()
    expect(cell(kings, "Lemma", 5)).to_have_value("siððan")
    expect(cell(kings, "Lemma", 2)).to_have_value("ǣrest")


def test_a_full_store_is_reported_and_catches_up(page, demo):
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": demo.url, "quotaSize": 1})
    set_lemma(correcting(page), 2, "ǣrest")
    expect(page.locator("#notices")).to_contain_text("Not saved. This browser’s store is full")
    expect(page.locator("#saving")).to_have_text("Not saved")
    session.send("Storage.overrideQuotaForOrigin", {"origin": demo.url})
    set_lemma(page, 5, "siððan")
    expect(page.locator("#notices")).not_to_contain_text("Not saved")
    expect(page.locator("#saving")).to_have_text("Saved in this browser")
    page.reload()
    expect(cell(page, "Lemma", 2)).to_have_value("ǣrest")


def test_a_refused_store_is_reported_and_the_work_can_be_downloaded(visitor):
    page = visitor(script="indexedDB.open = () => { throw new DOMException('denied', 'SecurityError') }")
    expect(page.locator("#notices")).to_contain_text("Not saved. This browser refuses")
    set_lemma(correcting(page), 2, "ǣrest")
    assert saved(page)[0].words[1].lemma == "ǣrest"


def test_visitors_share_nothing_and_wait_for_no_download(kings, visitor, folder):
    hold = folder / "hold"
    set_lemma(kings, 2, "ǣrest")
    visit(kings, "Download")
    press(kings, "Held")
    wait_until(kings, hold.exists)
    other = visitor()
    other.goto(kings.url)
    expect(other.locator("#notices")).to_contain_text("not in this browser")
    set_lemma(correcting(other), 5, "siððan")
    visit(other, "Download")
    lemmas = {row["lemma"] for row in table(other, "CSV")}
    assert "siððan" in lemmas and "ǣrest" not in lemmas
    with kings.expect_download():
        hold.unlink()


def test_no_new_text_replaces_another(kings):
    set_lemma(kings, 2, "ǣrest")
    visit(kings, "Texts")
    kings.locator("#typed").fill("A certain man had two sons.")
    press(kings, "An annal")
    expect(kings.locator("#reading")).to_contain_text("Cippanhamme")
    kings.reload()
    visit(kings, "Texts")
    expect(kings.locator("#typed")).to_have_value("A certain man had two sons.")
    kings.get_by_role("button", name="Analyse").dblclick()
    expect(kings.locator("#warnings")).to_contain_text("does not look like Old English")
    visit(kings, "Texts")
    expect(kings.locator("#recent a")).to_have_text(["A certain man had two sons.", "An annal", "kings.conllu"])
    kings.once("dialog", lambda dialog: dialog.accept())
    press(kings, "Delete An annal")
    expect(kings.locator("#recent a")).to_have_count(2)
    kings.get_by_role("link", name="kings.conllu").click()
    assert saved(kings)[0].words[1].lemma == "ǣrest"


def test_an_edit_sends_and_stores_only_its_sentence(kings):
    kings.evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        window.stored = [];
        IDBObjectStore.prototype.put = function (value, key) { stored.push(value); return put.call(this, value, key) };
    }""")
    sent = []
    kings.on("request", lambda request: sent.append(request.post_data or ""))
    set_lemma(kings, 5, "ǣrest")
    for data in (json.dumps(kings.evaluate("stored")), "".join(sent)):
        assert set(re.findall(r"sent_id = (kings-\d)", data)) == {"kings-1"}


# Correcting


def test_sentences_and_words_are_split_and_joined_and_undone(kings):
    set_lemma(kings, 5, "ǣrest")
    press(kings, "Join to the next sentence")
    expect(kings.locator("#status")).to_contain_text("4 sentences")
    for word, action, result in (
        ("geseah", "ge | seah", "cyning geseah"),
        ("Se", "Join to the next word: “Secyning”", "Secyning"),
        ("geaf", "Start a new sentence at “geaf”", re.compile("cyninge$")),
    ):
        press(kings, word)
        with kings.expect_response("**/answers/show_tree"):
            press(kings, action)
        expect(kings.locator("#sentence-text")).to_contain_text(result)
    first, second, *_ = saved(kings)
    assert first.forms[:3] == ["Secyning", "ge", "seah"] and first.words[4].lemma == "ǣrest"
    assert second.forms[0] == "geaf"
    visit(kings, "Correct")
    kings.reload()
    for _ in range(5):
        press(kings, "Undo")
    expect(kings.locator("#undo")).to_be_disabled()
    press(kings, "Redo")
    expect(cell(kings, "Lemma", 5)).to_have_value("ǣrest")
    assert [sentence.forms for sentence in saved(kings)] == [sentence.forms for sentence in TEXT]


def test_heads_are_set_in_the_tree_and_labels_from_lists(kings):
    def click_word(number):
        kings.locator(f'#correct-tree .node[data-word="{number}"]').click()

    click_word(4)
    click_word(2)
    expect(kings.locator('#correct-tree .arc[data-word="4"]')).to_have_attribute("data-head", "2")
    click_word(5)
    press(kings, "Make it the root")
    expect(cell(kings, "Head", 3)).to_have_value("5")
    cell(kings, "UPOS", 1).select_option("PRON")
    cell(kings, "Relation", 1).select_option("appos")
    press(kings, "Choose: Features of word 2")
    kings.locator("#chooser [name=Number]").select_option("Plur")
    press(kings, "Use these features")
    expect(kings.locator("#correct-tree")).to_contain_text("appos")
    picture = etree.parse(download(kings, "Save the tree as SVG"))
    assert picture.find("{*}rect").get("fill") == "#fff" and "6" in picture.xpath("//text()")
    words = saved(kings)[0].words
    assert (words[0].upos, words[1].feats, words[4].head) == ("PRON", "Case=Nom|Number=Plur", 0)


def test_a_lemma_is_chosen_and_given_throughout(page):
    def add_alternative(route):
        answer = route.fetch().json()
        answer["sentences"][0]["alternatives"][1] = [["cynn", "PROPN", "kin", "", 0.25]]
        route.fulfill(json=answer)

    page.route("**/answers/analyse", add_alternative)
    correcting(page)
    press(page, "Choose: Lemma of word 2")
    press(page, "cynn PROPN, 25% kin")
    expect(page.locator("#conllu")).to_contain_text("cynn\tPROPN")
    press(page, "Choose: Lemma of word 5")
    page.get_by_label("In the dictionary").fill("secgum")
    press(page, "secg noun sword")
    expect(page.locator("#notices")).to_contain_text("another lemma in 2 places")
    press(page, "Use “secg” there too")
    expect(page.locator("#notices")).to_contain_text("2 more words")
    bishops = [word for sentence in saved(page) for word in sentence.words if word.form == "biscop"]
    assert [(word.lemma, word.get("Entry"), word.get("Gloss")) for word in bishops] == [
        ("secg", "secg.n2", "sword")
    ] * 3


def test_a_refused_edit_is_marked_at_its_cell_and_holds_up_no_other(kings):
    enter(kings, "Features", 2, "Cse=Dat")
    enter(kings, "Lemma", 1, "")
    expect(kings.locator('td[data-word="2"][data-column=feats]')).to_contain_text("did you mean Case?")
    expect(cell(kings, "Lemma", 1)).to_have_attribute("aria-invalid", "true")
    kings.get_by_label("Checked").click()
    expect(kings.locator("#notices")).to_contain_text("is not checked")
    kings.get_by_role("button", name="Take back").first.click()
    expect(cell(kings, "Lemma", 1)).to_have_value("se")
    # An edit that is still being typed is in the file.
    cell(kings, "Lemma", 5).fill("ǣrest")
    first = saved(kings)[0]
    assert (first.words[1].feats, first.words[4].lemma, is_checked(first)) == ("Case=Nom", "ǣrest", False)
    expect(kings.locator("#notices")).to_contain_text("Not in a download: 1 edit, refused")


def test_checking_is_a_choice_and_has_an_order(page):
    doubtful = KINGS.replace(b"Case=Gen\t5\tnmod:poss\t_\t_", b"Case=Gen\t5\tnmod:poss\t_\tHeadConf=0.10")
    correcting(page, doubtful)
    set_lemma(page, 2, "ǣrest")
    expect(page.locator("#progress")).to_have_text("0 of 5 checked")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#progress")).to_have_text("1 of 5 checked")
    expect(page.locator("#sentence-place")).to_have_text("Sentence 2")
    page.get_by_label("Order", exact=True).select_option("doubt")
    expect(page.locator("#sentence-place")).to_have_text("Sentence 4")
    for is_marked, doubts in ((True, 0), (False, 1)):
        page.get_by_label("Checked").set_checked(is_marked)
        expect(page.locator("#cells .doubted")).to_have_count(doubts)
    press(page, "Next sentence")
    expect(page.locator("#sentence-place")).to_have_text("Sentence 2")
    assert list(map(is_checked, saved(page))) == [True, False, False, False, False]


# Reading and searching


def test_a_long_text_is_read_by_its_references(page):
    analyse(page, "\n".join(f"{verse} {BASE}" for verse in range(11, 81)))
    expect(page.locator("#page-number")).to_have_text("Page 1 of 3")
    page.locator("#read").get_by_label("Go to").fill("75")
    page.keyboard.press("Enter")
    expect(page.locator('#reading [data-reference="75"]')).to_be_in_viewport()
    visit(page, "Correct")
    expect(page.locator("#sentence-place")).to_have_text("75")
    page.go_back()
    press(page, "Previous page")
    expect(page.locator("#page-number")).to_have_text("Page 2 of 3")
    expect(page.locator("#reading .word").first).to_be_in_viewport()


def test_a_word_leads_to_its_tree_its_correction_and_its_uses(page):
    reading(page).locator("#reading").focus()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#card")).to_contain_text("cyning: noun, nominative; subject of geseah")
    expect(page.get_by_role("link", name="Bosworth-Toller")).to_have_attribute("href", re.compile("q=cyning$"))
    press(page, "Tree")
    expect(page.locator("#card .node.chosen")).to_contain_text("cyning")
    page.get_by_role("link", name="Correct this word").click()
    expect(cell(page, "Lemma", 2)).to_be_focused()
    page.go_back()
    page.get_by_role("link", name="Other uses").click()
    expect(page.locator("#hits .match")).to_have_text(["cyning", "cyninge", "kyning", "cyninges", "cyng"])
    page.locator("#hits summary").last.click()
    expect(page.locator("#hits .node.chosen")).to_contain_text("cyng")
    press(page, "Correct it")
    expect(cell(page, "Lemma", 5)).to_be_focused()
    set_lemma(page, 5, "ǣrest")
    page.go_back()
    expect(page.locator("#hits li")).to_have_count(4)


def test_hits_go_with_their_query_and_their_text(kings):
    other = kings.context.new_page()
    other.goto(kings.url)
    visit(kings, "Search")
    kings.get_by_label("Relation", exact=True).select_option("obj")
    kings.get_by_label("Count by").fill("lemma")
    press(kings, "Find")
    expect(kings.locator(".chart .track")).to_have_text(["40.0 (2)", "20.0 (1)", "20.0 (1)", "20.0 (1)"])
    assert [row["form"] for row in table(kings, "Download the hits")] == kings.locator("#hits .match").all_inner_texts()
    assert table(kings, "Download the counts")[0]["lemma"] == "bisceop"
    kings.get_by_label("Features", exact=True).fill("Cse=Dat")
    expect(kings.locator("#results")).to_be_empty()
    press(kings, "Find")
    expect(kings.locator("#results")).to_contain_text("did you mean Case?")
    kings.get_by_label("Search with").select_option("request")
    kings.locator("[name=request]").fill("pattern { V -[obj]-> O; O << V }")
    kings.get_by_label("Count by").fill("")
    press(kings, "Find")
    expect(kings.locator("#hits .match")).to_have_text(["biscop gesawe"])
    set_lemma(other, 2, "ǣrest")
    expect(kings.locator("#results")).to_have_text(re.compile("^The text has changed"))


def test_the_corpus_is_searched_and_read(page):
    visit(page, "Search")
    for example in page.locator("#example-queries button").all():
        with page.expect_response("**/answers/find") as answer:
            example.click()
        assert answer.value.ok
    press(page, "Clear")
    page.get_by_label("Form", exact=True).fill("cyning")
    page.get_by_label("Compare").select_option("genre")
    press(page, "Find")
    expect(page.locator(".chart .label")).to_have_text(["prose", "verse"])
    page.locator("#hits summary").first.click()
    press(page, "Read it in its text")
    expect(page.locator("#reading .chosen")).to_have_text("cyning")
    expect(page.locator("#reading .verse .half")).to_have_count(6)
    visit(page, "Texts")
    page.get_by_label("Find a work").fill("prose")
    expect(page.locator("#works li:visible")).to_have_count(1)
    press(page, "The Tale")
    expect(page.locator("#reading")).to_contain_text("twelf hringas")


def test_without_a_corpus_a_search_before_any_text_says_so(page):
    page.route("**/answers/describe", lambda route: route.fulfill(json=route.fetch().json() | {"works": []}))
    page.reload()
    visit(page, "Search")
    press(page, "A phrase")
    expect(page.locator("#results")).to_contain_text("no text to search yet")


def test_letters_are_typed_where_the_cursor_is_and_can_be_undone(page):
    page.locator("#typed").fill("Se cyning cw")
    press(page, "æ")
    expect(page.locator("#typed")).to_have_value("Se cyning cwæ")
    page.keyboard.press("Control+z")
    expect(page.locator("#typed")).not_to_have_value(re.compile("æ"))
    cell(correcting(page), "Lemma", 2).fill("r")
    press(page, "ǣ")
    page.keyboard.type("d\n")
    expect(page.locator("#conllu")).to_contain_text("\trǣd\t")


def test_only_conllu_is_uploaded_to_go_on(kings):
    expect(kings.locator("#heading")).to_contain_text(re.compile(r"kings.conllu\s+5 sentences, 30 words"))
    set_lemma(kings, 2, "ǣrest")
    visit(kings, "Download")
    others = ["TEI XML", "Reading edition", "CSV", "JSON Lines", "Glossary as CSV", "Glossary as a page"]
    files = {name: download(kings, name).read_bytes() for name in ["CoNLL-U", "Glossary for Word", *others]}
    assert all("ǣrest".encode() in files[name] for name in others) and files["Glossary for Word"].startswith(b"PK")
    visit(kings, "Texts")
    refused = {f"{name}.xml": (files[name], "upload the .conllu") for name in others} | {
        "a.pdf": (b"%PDF-1.7", "is a PDF, which bocere cannot read; save it as"),
        "a.doc": (b"\xd0\xcf\x11\xe0", "Word file, which bocere cannot read; save it as"),
        "empty.txt": (b"", "no text to analyse"),
        "long.txt": ("þa ".encode() * 200_001, "limit of 600,000 characters"),
    }
    for name, (data, advice) in refused.items():
        upload(kings, name, data)
        expect(kings.locator("#new-text-message")).to_have_text(re.compile(f"^{name}: .*{advice}"))
    visit(reading(kings, files["CoNLL-U"]), "Download")
    assert download(kings, "CoNLL-U").read_bytes() == files["CoNLL-U"]


def test_uploads_in_each_format(page):
    for name in ("27_tei.xml", "28_word.docx", "18c_utf16.txt", "33_excel_saved.conllu"):
        upload(page, name, (INPUTS / name).read_bytes())
        expect(page.locator("#title")).to_have_text(name)
        expect(page.locator("#reading")).to_contain_text("þegnas")
        visit(page, "Texts")


def test_a_faulty_sentence_is_reported_and_kept_as_it_is(page):
    faulty = KINGS.replace(b"\tcyning\tcyning\tNOUN\t", b"\tcyning\tNOUN\t")
    correcting(page, faulty)
    expect(page.locator("#warnings")).to_contain_text("1 of 5 sentences is faulty")
    expect(page.locator("#sentence-fault")).to_contain_text("9 columns")
    visit(page, "Download")
    assert download(page, "CoNLL-U").read_bytes().startswith(faulty.partition(b"\n\n")[0])


def test_the_users_word_list_wins_and_is_theirs_alone(page, visitor):
    def choose(rows):
        page.locator("#word-list").set_input_files({"name": "my.csv", "mimeType": "text/csv", "buffer": rows.encode()})

    page.locator("#new-text summary").click()
    choose("form,lemma,class,gloss\nhringas,,noun,torque")
    expect(page.locator("#new-text-message")).to_contain_text("my.csv:2: the row has no lemma")
    choose("form,lemma,class,gloss\nhringas,bēag,noun,torque")
    expect(page.locator("#word-list-name")).to_have_text("my.csv")
    page.reload()
    other = visitor()
    for each in (page, other):
        analyse(each, BASE)
    expect(page.locator('[data-headword="bēag"]')).to_have_attribute("data-sense", "torque")
    expect(other.locator('[data-headword="bēag"]')).to_have_count(0)


def test_a_corrected_lemma_shows_no_stale_gloss(page):
    (path,) = INPUTS.glob("93_*")
    correcting(page, path.read_bytes())
    expect(cell(page, "Lemma", 3)).to_have_value("secg")
    assert "ocean" not in page.content()


def test_markup_stays_text(page):
    markup = '"><img/src=x/onerror=window.ran=1>'
    row = f"1\t{markup}\t{markup}\tNOUN\t{markup}\t_\t0\troot\t_\tRef={markup}|Gloss={markup}"
    reading(page, f"# sent_id = {markup}\n{row}\n\n".encode(), "<img src=x>.conllu")
    page.locator("#reading .word").click()
    press(page, "Tree")
    expect(page.locator("#card svg")).to_contain_text(markup)
    page.get_by_role("link", name="Other uses").click()
    page.get_by_label("Count by").fill("W.lemma")
    press(page, "Find")
    expect(page.locator(".chart")).to_contain_text(markup)
    expect(page.locator("#hits")).to_contain_text(markup)
    visit(page, "Correct")
    expect(page.locator("#correct-tree")).to_contain_text(markup)
    expect(cell(page, "Lemma", 1)).to_have_value(markup)
    visit(page, "Texts")
    expect(page.locator("#recent")).to_contain_text("<img src=x>")
    assert page.locator("img").count() == 0 and page.evaluate("window.ran") is None


def test_a_phone_needs_no_sideways_scrolling(visitor):
    page = visitor(viewport=PHONE)
    widths = [page.evaluate("document.documentElement.scrollWidth")]
    widths.append(correcting(page).evaluate("document.documentElement.scrollWidth"))
    visit(page, "Search")
    page.get_by_label("Form", exact=True).fill("gesawe")
    press(page, "Find")
    expect(page.locator("#hits .match")).to_be_in_viewport(ratio=1)
    assert max(*widths, page.evaluate("document.documentElement.scrollWidth")) <= PHONE["width"]
    assert page.locator("#top").evaluate("header => header.scrollHeight <= header.clientHeight")


# Without a browser


def test_a_program_can_parse_through_gradios_client(demo):
    assert "\tcyning\tNOUN\t" in Client(demo.url, verbose=False).predict(BASE, api_name="/parse")


def test_a_request_past_the_limit_is_refused_however_it_is_packed(demo):
    headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}
    with pytest.raises(HTTPError) as refusal:
        urlopen(Request(f"{demo.url}/answers/find", gzip.compress(bytes(100 * 2**20), 1), headers))
    assert "limit of 96 MB" in json.load(refusal.value)["message"]
