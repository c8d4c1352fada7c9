import json
import os
import shutil
import sys
from pathlib import Path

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
        (repository.folder / "README.md").write_text("---\nlicense: mit\n---\n")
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


def test_a_refused_card_is_explained_in_full_before_anything_is_made(hub, repositories):
    (repositories[2].folder / "README.md").write_text("---\nlicense: mine\nlanguage: [Scots]\n---\n")
    with pytest.raises(InputError, match=r'card of the space.*"license" must be.*value "Scots" is not valid') as error:
        publish(repositories, "v1")
    assert "connection" not in str(error.value)
    assert not hub.repos


def test_a_release_removes_the_files_that_it_drops_but_no_wheel_and_nothing_of_the_owners(hub, repositories):
    model = repositories[1]
    dropped = [model.folder / name for name in ("old[1].txt", "old-1-py3-none-any.whl")]
    for path in dropped:
        path.write_text("old")
    model.seal()
    publish([model], "v1")
    hub.files("model", "me/name")["notes.md"] = b"mine"
    for path in dropped:
        path.unlink()
    model.seal()
    publish([model], "v2")
    kept = {"README.md", "file.txt", "release.json", "old-1-py3-none-any.whl", "notes.md"}
    assert set(hub.files("model", "me/name")) == kept


def test_a_language_that_the_hub_would_refuse_is_found_in_staging(tmp_path):
    model = Path(shutil.copytree(ang_bocere.WEIGHTS, tmp_path / "mine"))
    meta = json.loads((model / "meta.json").read_text(encoding="utf-8"))
    (model / "meta.json").write_text(json.dumps(meta | {"hub_language": "en-GB"}))
    with pytest.raises(InputError, match=r"meta.json: hub_language: .*'en-GB'.*ISO 639"):
        stage_trained("me", tmp_path / "out", model, name="ang_mine", version="1.0.0", gold=None)


def test_the_metric_says_where_to_get_the_scorer(tmp_path):
    code = "import sys, evaluate; sys.modules['ang_bocere'] = None; evaluate.load(sys.argv[1])"
    variables = os.environ | {"HF_HOME": str(tmp_path)}
    result = run(sys.executable, "-c", code, ROOT / "model_card" / "ud_parsing", env=variables, check=False)
    assert "needs bocere's scorer. Get it with: pip install" in result.stderr.splitlines()[-1]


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
