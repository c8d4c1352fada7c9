"""Time each interface in a process of its own, start-up included."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from experiments.benchmarks.texts import SENTENCE, one_bare_line, paragraphs, write_input

LARGE_WORDS = 100_000
BOCERE = [sys.executable, "-m", "ang_bocere"]
# spaCy imports torch wherever it is installed, which users of the wheel do not pay for.
_WITHOUT_TORCH = "import sys; sys.modules['torch'] = None\n"
_READ = "import spacy, sys; nlp = spacy.load(sys.argv[1]); text = open(sys.argv[2], encoding='utf-8').read()\n"
# A child's peak memory starts at its parent's, so a small process starts the command.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

Row = dict[str, float]


class Timer:
    def __init__(self, scratch: Path) -> None:
        (scratch / "sitecustomize.py").write_text(_WITHOUT_TORCH)
        self._environment = os.environ | {"PYTHONPATH": str(scratch)}

    def __call__(self, command: Sequence[object], *, repeats: int = 1) -> Row:
        """The median wall time, and the peak memory of the largest process."""
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
        runs = [subprocess.check_output(launcher, env=self._environment).split() for _ in range(repeats)]
        seconds, kilobytes = (median(map(float, column)) for column in zip(*runs, strict=True))
        return {"seconds": round(seconds, 2), "megabytes": round(kilobytes / 1024)}


def time_interfaces(data: Path, spacy_model: Path) -> dict[str, dict[str, Row]]:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        timer = Timer(scratch)
        tables = {}
        for size, texts, repeats in (("sentence", [SENTENCE], 3), ("large", paragraphs(data, LARGE_WORDS), 1)):
            text, tei, word = (write_input(scratch / f"input.{suffix}", texts) for suffix in ("txt", "xml", "docx"))
            parsed = scratch / "parsed.conllu"
            python = [sys.executable, "-c"]
            commands: dict[str, list[object]] = {
                "`nlp(text)`": [*python, _READ + "nlp(text)", "ang_bocere", text],
                "`nlp.pipe`": [*python, _READ + "list(nlp.pipe(text.split('\\n\\n')))", "ang_bocere", text],
                "spaCy's default, `nlp.pipe`": [
                    *python,
                    _READ + "list(nlp.pipe(text.split('\\n\\n')))",
                    spacy_model,
                    text,
                ],
                "`parse`, text to CoNLL-U": [*BOCERE, "parse", text, "-o", parsed, "--force"],
                **{
                    f"`parse`, text to {name}": [*BOCERE, "parse", text, "--format", name.lower()]
                    for name in ("CSV", "XML", "JSONL")
                },
                "`parse`, TEI": [*BOCERE, "parse", tei],
                "`parse`, Word": [*BOCERE, "parse", word],
                "`parse --overwrite`, CoNLL-U": [*BOCERE, "parse", parsed, "--overwrite"],
                "`check`": [*BOCERE, "check", parsed],
                "`search`, CoNLL-U": [*BOCERE, "search", parsed, "--lemma", "cyning"],
            }
            tables[size] = {name: timer(command, repeats=repeats) for name, command in commands.items()}
        return tables


def time_limits(data: Path) -> dict[str, Row]:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        timer = Timer(scratch)
        parsed = scratch / "parsed.conllu"
        million = write_input(scratch / "million.txt", paragraphs(data, 1_000_000))
        inputs = {
            "3,000,000 words": paragraphs(data, 3_000_000),
            "300,000 words on one line, unpunctuated": [one_bare_line(paragraphs(data, 300_000))],
            "A token of 100,000 characters": ["þ" * 100_000],
        }
        search = [
            *BOCERE,
            "search",
            parsed,
            "--deprel",
            "obj",
            "--head-upos",
            "VERB",
            "--order",
            "before",
            "--count",
            "lemma",
        ]
        return {
            "1,000,000 words": timer([*BOCERE, "parse", million, "-o", parsed]),
            "1,000,000 words, `--processes 2`": timer([*BOCERE, "parse", million, "-o", parsed, "--processes", 2]),
            **{
                name: timer([*BOCERE, "parse", write_input(scratch / "input.txt", texts)])
                for name, texts in inputs.items()
            },
            "`search` of the 1,000,000 words, by lemma": timer(
                [*BOCERE, "search", parsed, "--lemma", "cyning"], repeats=3
            ),
            "`search` of them, for objects before their verb": timer(search, repeats=3),
        }
