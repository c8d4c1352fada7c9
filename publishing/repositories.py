"""A repository on the Hub, and the folder in which it is staged."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_url

# Lists the digest of every other file, so that a tagged release can be compared with a staged one.
MANIFEST = "release.json"


@dataclass(frozen=True)
class Repository:
    kind: str
    repo_id: str
    folder: Path

    def __str__(self) -> str:
        return f"{self.kind} {self.repo_id}"

    def url_of(self, name: str) -> str:
        """Wheels are named by their version and never removed, so `main` serves them even before a tag does."""
        return hf_hub_url(self.repo_id, name, repo_type=self.kind)

    def seal(self) -> None:
        files = sorted(path for path in self.folder.rglob("*") if path.is_file() and path.name != MANIFEST)
        digests = {f.relative_to(self.folder).as_posix(): hashlib.sha256(f.read_bytes()).hexdigest() for f in files}
        (self.folder / MANIFEST).write_text(json.dumps(digests, indent=1) + "\n")
