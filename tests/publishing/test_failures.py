import os
import sys

import pytest

import ang_bocere
from ang_bocere.errors import InputError
from publishing.hub import publish
from publishing.repositories import Repository
from publishing.staging import stage_trained
from support import ROOT, run
from support.hub import DROP


@pytest.fixture
def hub(hub, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setenv("HF_TOKEN", "hf_test")
    return hub.emptied()


@pytest.fixture
def repositories(tmp_path):
    staged = [Repository(kind, "me/name", tmp_path / kind) for kind in ("dataset", "model", "space")]
    for repository in staged:
        repository.folder.mkdir()
        (repository.folder / "file.txt").write_text("first")
        repository.seal()
    return staged


@pytest.mark.parametrize(
    ("request_pattern", "failure", "message"),
    [
        ("repos/create.*space", 402, "--no-space"),
        ("repos/create", 401, "token is not valid"),
        ("spaces/me/name/commit", DROP, "check the connection"),
        ("POST /api/spaces/me/name/tag", DROP, "check the connection"),
        ("POST /api/models/me/name/tag", 500, "again later"),
    ],
)
def test_a_failure_leaves_no_tag_and_a_second_run_succeeds(hub, repositories, request_pattern, failure, message):
    hub.failures[request_pattern] = failure
    with pytest.raises(InputError, match=message):
        publish(repositories, "v1")
    assert not any(hub.tags().values())
    hub.failures.clear()
    assert publish(repositories, "v1") == repositories
    assert list(hub.tags().values()) == [{"v1"}] * 3


def test_a_tag_is_never_moved(hub, repositories):
    publish(repositories, "v1")
    before = {key: dict(refs) for key, refs in hub.repos.items()}
    (repositories[2].folder / "file.txt").write_text("second")
    repositories[2].seal()
    with pytest.raises(InputError, match="raise the version"):
        publish(repositories, "v1")
    assert hub.repos == before


def test_a_missing_token_is_reported_before_any_work(tmp_path):
    variables = os.environ | {"HF_TOKEN": "", "HF_HOME": str(tmp_path)}
    result = run(
        sys.executable,
        "-m",
        "scripts.release",
        "--owner",
        "me",
        "--out",
        tmp_path / "out",
        env=variables,
        cwd=ROOT,
        check=False,
    )
    assert (result.returncode, result.stderr.count("\n"), "no Hub token" in result.stderr) == (1, 1, True)
    assert not (tmp_path / "out").exists()


def test_staging_clears_no_folder_of_the_users(tmp_path):
    (tmp_path / "model").mkdir()
    with pytest.raises(InputError, match="is no staged release"):
        stage_trained("me", tmp_path, ang_bocere.WEIGHTS, name="ang_mine", version="1.0.0", gold=None)
