"""Time the demo in a browser, with a short text and with the longest that it takes."""

import sys
import time
from collections.abc import Callable
from itertools import accumulate, takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

import ang_bocere
from ang_bocere.analysis import parse_file
from ang_bocere.ud.conllu import format_conllu
from experiments.benchmarks.browser import running_chromium, running_demo
from experiments.benchmarks.texts import paragraphs, write_input

SIZES = (200, 80_000)
EDITS = 15
PATIENCE_MILLISECONDS = 600_000
# From the keystroke until the sentence that the server accepted is stored and on the screen.
_TIME_AN_EDIT = """async (lemma) => {
    const [field, rows] = ["#cells input", "#conllu"].map((selector) => document.querySelector(selector));
    const shown = new Promise((resolve) => {
        const watcher = new MutationObserver(() => rows.textContent.includes(lemma) && resolve(watcher));
        watcher.observe(rows, { childList: true });
    });
    const started = performance.now();
    field.value = lemma;
    field.dispatchEvent(new Event("input"));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    (await shown).disconnect();
    return performance.now() - started;
}"""


def time_demo(data: Path) -> dict[str, dict[str, float]]:
    with TemporaryDirectory() as folder:
        text = write_input(Path(folder, "text.txt"), paragraphs(data, max(SIZES)))
        sentences = list(parse_file(ang_bocere.load(), text))
    results = {}
    with running_demo(sys.executable) as demo, running_chromium() as browser:
        for size in SIZES:
            totals = list(takewhile(size.__ge__, accumulate(len(sentence.words) for sentence in sentences)))
            page = browser.new_context().new_page()
            page.set_default_timeout(PATIENCE_MILLISECONDS)
            page.goto(demo.url)
            results[f"{totals[-1]:,} tokens"] = _work_in(page, format_conllu(sentences[: len(totals)]))
            page.context.close()
    return results


def _work_in(page: Page, conllu: str) -> dict[str, float]:
    def seconds(act: Callable[[], object], selector: str) -> float:
        started = time.perf_counter()
        act()
        page.wait_for_selector(selector)
        return round(time.perf_counter() - started, 2)

    def upload() -> None:
        page.set_input_files("#upload", {"name": "text.conllu", "mimeType": "text/plain", "buffer": conllu.encode()})

    row = {
        "upload_seconds": seconds(upload, "#reading .word"),
        "reload_seconds": seconds(page.reload, "#reading .word"),
    }
    page.click("nav [data-view=correct]")
    edits = []
    for number in range(EDITS):
        page.wait_for_selector("#correct-tree svg")
        edits.append(page.evaluate(_TIME_AN_EDIT, f"lemma-{number}"))
    page.click("nav [data-view=search]")
    page.fill("[name=lemma]", "lemma-*")
    row["search_seconds"] = seconds(lambda: page.keyboard.press("Enter"), "#hits")
    return {"edit_milliseconds": round(median(edits))} | row
