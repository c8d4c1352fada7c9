from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from experiments.benchmarks.browser import find_chromium, running_chromium

# Only a failure waits this long. A busy machine can be many times slower than an idle one.
PATIENCE_SECONDS = 120


@contextmanager
def chromium():
    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with running_chromium() as browser:
        yield browser


def open_page(browser, url, script=None, **context):
    """A new visitor. `page.outside` lists the requests to other hosts, and `page.errors` bugs."""
    page = browser.new_context(**context).new_page()
    page.context.set_default_timeout(1000 * PATIENCE_SECONDS)
    page.outside, page.errors = [], []
    page.on("pageerror", lambda error: page.errors.append(error.stack))
    page.on("request", lambda request: url in request.url or page.outside.append(request.url))
    if script:
        page.add_init_script(script)
    page.goto(url)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def visit(page, view):
    page.get_by_role("link", name=view, exact=True).click()
    expect(page.locator(f"#{view.lower()}")).to_be_visible()


def analyse(page, text):
    page.locator("#typed").fill(text)
    press(page, "Analyse")
    page.locator("#reading .edition:visible").first.wait_for(timeout=1000 * PATIENCE_SECONDS)


def upload(page, name, data):
    page.locator("#upload").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path()
