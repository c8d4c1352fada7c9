import os

import pytest
import spacy
from hypothesis import settings

from ang_bocere.cli import main
from ang_bocere.errors import InputError
from dataset_builder.sources.pinned import fetch
from dataset_builder.treebank.gold import build_treebank
from support.hub import Hub

# Nothing in a test may reach beyond this machine. The Hub's clients read these when they load, which is later.
HUB = Hub()
os.environ.update(
    HF_ENDPOINT=HUB.url,
    HF_HUB_DISABLE_XET="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    GRADIO_ANALYTICS_ENABLED="False",
    OMP_NUM_THREADS="1",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def hub():
    return HUB.emptied()


@pytest.fixture(scope="session")
def nlp():
    return spacy.load("ang_bocere")


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("ang")


@pytest.fixture(scope="session")
def corpora():
    """Skips where the corpora cannot be downloaded. A BOCERE_SOURCES that does not work is an error."""
    try:
        fetch("oedt")
    except InputError as error:
        if os.environ.get("BOCERE_SOURCES"):
            raise
        pytest.skip(f"the corpora cannot be had: {error}")


@pytest.fixture(scope="session")
def treebank(corpora):
    return build_treebank()


@pytest.fixture(scope="session")
def validation(treebank):
    return treebank.configs["gold"]["validation"]


@pytest.fixture
def bocere(capsys):
    """Run the command, and return its exit status, standard output and standard error."""

    def run(*arguments):
        message = ""
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status, message = (1, f"{stop.code}\n") if isinstance(stop.code, str) else (stop.code, "")
        out, err = capsys.readouterr()
        return status, out, err + message

    return run
