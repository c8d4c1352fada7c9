"""Start the demo with a dictionary of two words, and a download that waits while the file $HOLD exists."""

import os
import runpy
import sys
import time
from pathlib import Path

from ang_bocere.dictionary import Dictionary, Entry

SPACE = Path(__file__).parents[2] / "space"
ENTRIES = [Entry("secg.n", "secg", "n", "man", ("Masc",)), Entry("secg.n2", "secg", "n", "sword", ("Fem",))]


def write_when_let(sentences, source):
    hold = Path(os.environ["HOLD"])
    hold.write_text("waiting")
    while hold.exists():
        time.sleep(0.05)
    return "done"


if __name__ == "__main__":
    sys.path[0] = str(SPACE)
    from server import downloads, resources

    resources.DICTIONARY = Dictionary.from_entries(ENTRIES)
    downloads.DOWNLOADS[".held"] = downloads.Download("Held", "Waits until it is let go.", write_when_let)
    runpy.run_path(str(SPACE / "app.py"), run_name="__main__")
