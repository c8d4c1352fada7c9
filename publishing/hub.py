"""Push and tag. Tags go on last, all or none, and a tag that exists is never moved."""

import glob
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import HfApi, RepoCard, get_token
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError, LocalEntryNotFoundError

from ang_bocere.errors import InputError
from publishing.repositories import MANIFEST, Repository

ADVICE: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "the token is not valid; run `hf auth login`, or set HF_TOKEN",
    HTTPStatus.FORBIDDEN: "the token may not write there; use a write token of that owner",
    HTTPStatus.PAYMENT_REQUIRED: "the account's plan does not allow it; release with --no-space, or change the plan",
}


def require_token() -> None:
    if not get_token():
        raise InputError("there is no Hub token; run `hf auth login` or set HF_TOKEN, or use --dry-run")


def publish(repositories: list[Repository], tag: str) -> list[Repository]:
    """Release what is not yet released, and return those repositories."""
    api = HfApi()
    pending = [repository for repository in repositories if not _is_released(api, repository, tag)]
    # Every card is checked and every repository is made before any is filled, so a refusal finds nothing public.
    for repository in pending:
        _submit_card(repository)
    for repository in pending:
        with _explained(f"creating the {repository}"):
            sdk = "gradio" if repository.kind == "space" else None
            api.create_repo(repository.repo_id, repo_type=repository.kind, exist_ok=True, space_sdk=sdk)
    commits = {repository: _upload(api, repository, tag) for repository in pending}
    _tag_all(api, commits, tag)
    return pending


def _is_released(api: HfApi, repository: Repository, tag: str) -> bool:
    with _explained(f"looking up the {repository}"):
        if not api.revision_exists(repository.repo_id, tag, repo_type=repository.kind):
            return False
        if _manifest_at(api, repository, tag) == json.loads((repository.folder / MANIFEST).read_bytes()):
            return True
    raise InputError(f"the {repository} already has the tag {tag} on other files; raise the version")


def _manifest_at(api: HfApi, repository: Repository, revision: str) -> dict[str, str]:
    """The files that a release put there, with their digests."""
    with TemporaryDirectory() as cache:
        try:
            path = api.hf_hub_download(
                repository.repo_id, MANIFEST, repo_type=repository.kind, revision=revision, cache_dir=cache
            )
        except LocalEntryNotFoundError:
            raise
        except EntryNotFoundError:
            return {}
        return json.loads(Path(path).read_bytes())


def _submit_card(repository: Repository) -> None:
    """Ask the Hub whether it will take the card's metadata."""
    card = RepoCard.load(repository.folder / "README.md")
    with _explained(f"checking the card of the {repository}"):
        try:
            return card.validate(repository.kind)
        except ValueError as error:
            reason = _one_line(str(error))
    raise InputError(f"the Hub refused the card of the {repository}, so nothing was pushed: {reason}")


def _upload(api: HfApi, repository: Repository, tag: str) -> str:
    """Replace the last release's files, and return the commit. What the owner added by hand is left alone."""
    with _explained(f"uploading the {repository}"):
        # Older wheels stay, because the install lines of their cards point at `main`.
        replaced = [name for name in _manifest_at(api, repository, "main") if not name.endswith(".whl")]
        return api.upload_folder(
            repo_id=repository.repo_id,
            repo_type=repository.kind,
            folder_path=repository.folder,
            delete_patterns=list(map(glob.escape, replaced)) or None,
            commit_message=f"Release {tag}",
        ).oid


def _tag_all(api: HfApi, commits: dict[Repository, str], tag: str) -> None:
    tried = []
    try:
        for repository, commit in commits.items():
            with _explained(f"tagging the {repository}"):
                tried.append(repository)
                api.create_tag(repository.repo_id, tag=tag, revision=commit, repo_type=repository.kind)
    except BaseException as error:
        left = [repository for repository in tried if not _untag(api, repository, tag, commits[repository])]
        if left and isinstance(error, InputError):
            names = ", ".join(map(str, left))
            raise InputError(
                f"{error}. The tag may remain on the {names}, and that run will complete the release"
            ) from None
        raise


def _untag(api: HfApi, repository: Repository, tag: str, commit: str) -> bool:
    """Take back a tag that this run made, and say whether it is surely gone."""
    with suppress(InputError), _explained("removing a tag"):
        is_there = api.revision_exists(repository.repo_id, tag, repo_type=repository.kind)
        if is_there and api.repo_info(repository.repo_id, repo_type=repository.kind, revision=tag).sha == commit:
            api.delete_tag(repository.repo_id, tag=tag, repo_type=repository.kind)
        return True
    return False


@contextmanager
def _explained(action: str) -> Iterator[None]:
    try:
        yield
    except HfHubHTTPError as error:
        status = error.response.status_code
        reason = f": {_one_line(error.server_message)}" if error.server_message else ""
        usual = (
            "mend that and run the command again" if status == HTTPStatus.BAD_REQUEST else "run the command again later"
        )
        raise InputError(f"the Hub refused {action} (HTTP {status}{reason}); {ADVICE.get(status, usual)}") from None
    except Exception as error:
        # The client's transport errors are of its own HTTP library, and an upload wraps them again.
        cause = _one_line(str(error)) or type(error).__name__
        raise InputError(f"{action} failed ({cause}); check the connection and run the command again") from None


def _one_line(text: str) -> str:
    return " ".join(text.split())
