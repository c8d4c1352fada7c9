"""Retake the README's picture of the demo: `python -m scripts.screenshot`."""

import sys

from ang_bocere.errors import report_errors
from experiments.benchmarks.browser import running_chromium, running_demo
from training import ROOT

PICTURE = ROOT / "docs" / "demo.png"


def main() -> None:
    with report_errors("screenshot"), running_demo(sys.executable) as demo, running_chromium() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 760})
        page.goto(demo.url)
        page.set_input_files("#upload", ROOT / "examples" / "prodigal_son.txt")
        page.locator("#reading .word", has_text="hæfde").first.click()
        page.get_by_role("button", name="Tree").click()
        page.wait_for_selector("#card svg")
        page.check("#show-glosses")
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
