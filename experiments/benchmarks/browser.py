"""Run the demo, and open it in Chromium."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from ang_bocere.errors import InputError
from training import ROOT

APP = ROOT / "space" / "app.py"
STARTUP_SECONDS = 300
_ONLY_THIS_MACHINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Demo:
    """The demo in a process of its own, which comes back at the same address when it is started again."""

    def __init__(self, python: str | Path, app: Path, variables: Mapping[str, str]) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        self._command, self._variables = [python, app], {**variables, "GRADIO_SERVER_PORT": str(self._port)}

    def start(self) -> None:
        self._process = subprocess.Popen(self._command, env=self._variables)
        deadline = time.monotonic() + STARTUP_SECONDS
        while not self._is_listening():
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("the demo did not start")
            time.sleep(0.2)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _is_listening(self) -> bool:
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self._port)) == 0


@contextmanager
def running_demo(python: str | Path, app: Path = APP, variables: Mapping[str, str] = os.environ) -> Iterator[Demo]:
    demo = Demo(python, app, variables)
    try:
        demo.start()
        yield demo
    finally:
        demo.stop()


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def running_chromium() -> Iterator[Browser]:
    if not (path := find_chromium()):
        raise InputError("Chromium is not installed; install it with your system's package manager")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_ONLY_THIS_MACHINE)
