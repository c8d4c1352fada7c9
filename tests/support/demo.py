import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

STARTUP_SECONDS = 120


@contextmanager
def running_demo(python, app, variables=os.environ):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen([python, app], env={**variables, "GRADIO_SERVER_PORT": str(port)})
    try:
        deadline = time.monotonic() + STARTUP_SECONDS
        while not _is_listening(port):
            assert process.poll() is None and time.monotonic() < deadline, "the demo did not start"
            time.sleep(0.3)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


def open_page(browser, url, **context):
    """A new visitor, whose requests to other hosts are stopped and listed in `page.outside`."""
    page = browser.new_context(**context).new_page()
    page.outside = []
    page.route(
        lambda address: not address.startswith(url),
        lambda route: (page.outside.append(route.request.url), route.abort()),
    )
    page.goto(url)
    return page


def analyse(page, text):
    page.get_by_label("Old English").fill(text)
    page.get_by_role("button", name="Analyse").click()


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).first.click()
    return started.value.path()
