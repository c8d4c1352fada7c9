import os
import signal
import subprocess
import sys
import time

import pytest

from ang_bocere.cli.workers import Workers
from support import BASE, INPUTS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_killed_worker_is_no_bug():
    with pytest.raises(ChildProcessError, match="a worker was killed"), Workers(2) as workers:
        list(workers.map(die, range(9)))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_command(tmp_path, number):
    (tmp_path / "long.txt").write_text(f"{BASE}\n\n" * 50_000, encoding="utf-8")
    arguments = [INPUTS / "00_base.txt", tmp_path / "long.txt", "--processes", "2", "-o", tmp_path / "out.conllu"]
    command = subprocess.Popen([sys.executable, "-m", "ang_bocere", "parse", *arguments], stderr=subprocess.PIPE)
    while not list(tmp_path.glob(".*.tmp")):
        assert command.poll() is None
        time.sleep(0.05)
    command.send_signal(number)
    # Workers share the pipe, so it closes only when the last of them has gone.
    _, err = command.communicate(timeout=120)
    assert b"Traceback" not in err
    if number == signal.SIGTERM:
        assert (command.returncode, [path.name for path in tmp_path.iterdir()]) == (143, ["long.txt"])
