"""Time the demo in a browser, with a short text and with a long one."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from experiments.benchmarks.browser import running_chromium, running_demo
from experiments.benchmarks.texts import paragraphs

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
    """Both texts begin alike, so the same sentence is edited in each."""
    results = {}
    with running_demo(sys.executable) as demo, running_chromium() as browser:
        for size in SIZES:
            page = browser.new_context().new_page()
            page.set_default_timeout(PATIENCE_MILLISECONDS)
            page.goto(demo.url)
            row = _work_in(page, "\n\n".join(paragraphs(data, size)))
            results[page.text_content("#status") or ""] = row
            page.context.close()
    return results


def _work_in(page: Page, text: str) -> dict[str, float]:
    def seconds(act: Callable[[], object], selector: str) -> float:
        started = time.perf_counter()
        act()
        page.wait_for_selector(selector)
        return round(time.perf_counter() - started, 2)

    def upload() -> None:
        page.set_input_files("#upload", {"name": "text.txt", "mimeType": "text/plain", "buffer": text.encode()})

    row = {
        "analysis_seconds": seconds(upload, "#reading .word"),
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
    page.fill("[name=lemma]", "cyning")
    row["further_search_seconds"] = seconds(lambda: page.keyboard.press("Enter"), "#results h2")
    return {"edit_milliseconds": round(median(edits))} | row
