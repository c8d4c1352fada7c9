"""Try the staged repositories as a user would, before anything is pushed."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import datasets
from huggingface_hub import RepoCard

from ang_bocere.errors import InputError
from ang_bocere.formats.rows import from_rows
from ang_bocere.ud.check import read_checked
from ang_bocere.ud.conllu import format_conllu
from dataset_builder.repository.builder import TREEBANKS
from publishing.repositories import Repository

MAX_WEIGHTS_BYTES = 25_000_000
MAX_SHORT_DESCRIPTION = 60


def check_repository(repository: Repository) -> None:
    card = RepoCard.load(repository.folder / "README.md")
    check = {"dataset": _check_dataset, "model": _check_model, "space": _check_space}[repository.kind]
    if problem := check(repository.folder, card):
        raise InputError(f"{repository.folder}: {problem}, so nothing was pushed")


def card_example(card: str) -> tuple[str, str]:
    """A model card's first Python block, and the output that the card shows after it, if any."""
    code, _, rest = card.partition("```python\n")[2].partition("```\n")
    return code, rest.partition("```text\n")[2].partition("```")[0]


def _check_dataset(folder: Path, card: RepoCard) -> str | None:
    with TemporaryDirectory() as cache:
        for config in card.data["configs"]:
            for split, rows in datasets.load_dataset(str(folder), config["config_name"], cache_dir=cache).items():
                conllu = folder / config["config_name"] / f"{split}.conllu"
                is_treebank = config["config_name"] in TREEBANKS
                if is_treebank and format_conllu(from_rows(rows)) != format_conllu(read_checked(conllu)):
                    return f"the Parquet rows differ from {conllu.relative_to(folder)}"
    return None


def _check_model(folder: Path, card: RepoCard) -> str | None:
    code, output = card_example(card.text)
    with TemporaryDirectory() as site:
        for wheel in folder.glob("*.whl"):
            with zipfile.ZipFile(wheel) as archive:
                size = sum(
                    member.file_size
                    for member in archive.infolist()
                    if member.filename.startswith("ang_bocere/weights/")
                )
                archive.extractall(site)
            if size > MAX_WEIGHTS_BYTES:
                return f"the weights in {wheel.name} are over {MAX_WEIGHTS_BYTES:,} bytes"
        environment = os.environ | {"PYTHONPATH": site, "PYTHONUTF8": "1"}
        result = subprocess.run(
            [sys.executable, "-c", code], capture_output=True, encoding="utf-8", cwd=site, env=environment, check=False
        )
    if result.returncode:
        return f"the card's example fails with {result.stderr.strip().splitlines()[-1]}"
    return "the card's example does not print what the card shows" if output and result.stdout != output else None


def _check_space(folder: Path, card: RepoCard) -> str | None:
    if len(card.data["short_description"]) > MAX_SHORT_DESCRIPTION:
        return f"short_description is over {MAX_SHORT_DESCRIPTION} characters"
    if f"gradio=={card.data['sdk_version']}" not in (folder / "requirements.txt").read_text():
        return "sdk_version is not the version of Gradio in requirements.txt"
    return None if (folder / card.data["app_file"]).is_file() else "app_file is missing"
