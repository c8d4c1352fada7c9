"""Release on the Hugging Face Hub: `python -m scripts.release --owner NAME`."""

import argparse
from pathlib import Path

from ang_bocere.about import __version__
from ang_bocere.errors import report_errors
from publishing.checks import check_repository
from publishing.hub import publish, require_token
from publishing.staging import stage_release, stage_trained


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.release", description="Stage, check, push and tag a release."
    )
    add = parser.add_argument
    add("--owner", required=True, help="a user or organisation on the Hub")
    add("--out", type=Path, default=Path("dist/hub"), metavar="DIR", help="where to stage it (default: %(default)s)")
    add("--dry-run", action="store_true", help="stop before the push")
    add("--no-space", action="store_true", help="release the dataset and the model only")
    add = parser.add_argument_group("a model that you trained, instead of the project's release").add_argument
    add("--model", type=Path, metavar="DIR", help="the model folder")
    add("--name", help="the name of its repository and package, such as ang_charters")
    add("--model-version", default="1.0.0", metavar="VERSION")
    add("--gold", type=Path, metavar="FILE", help="held-out CoNLL-U, for the scores on its card")
    add("--labels-from", type=Path, metavar="CORPUS", help="allow this corpus's labels in --gold, not UD's")
    arguments = parser.parse_args()
    if bool(arguments.model) != bool(arguments.name):
        parser.error("--model and --name go together")

    with report_errors("release"):
        if not arguments.dry_run:
            require_token()
        version = arguments.model_version if arguments.model else __version__
        if arguments.model:
            repositories = stage_trained(
                arguments.owner,
                arguments.out,
                arguments.model,
                name=arguments.name,
                version=version,
                gold=arguments.gold,
                labels_from=arguments.labels_from,
            )
        else:
            repositories = stage_release(arguments.owner, arguments.out, with_space=not arguments.no_space)
        for repository in repositories:
            check_repository(repository)
            print(f"Staged and checked the {repository} in {repository.folder}")
        if not arguments.dry_run:
            pushed = publish(repositories, f"v{version}")
            for repository in repositories:
                print(f"The {repository} {'is now' if repository in pushed else 'was already'} released as v{version}")


if __name__ == "__main__":
    main()
