"""Finished stages, each in a folder named after all that decides it, so that runs resume and share work."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from filelock import FileLock

from ang_bocere.files import open_atomic
from training.data.fingerprints import Code, CodeSnapshot, digest

LOG = "log.jsonl"
_COST = "cost.json"


class Store:
    """One run's view of the stages. It knows what they cost, whichever run built them."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._code = CodeSnapshot()
        self._used: dict[str, Path] = {}
        self._started = _processor_seconds()
        self._seconds_building = 0.0

    def stage(self, name: str, inputs: object, build: Callable[[Path], object], *, code: Iterable[Code] = ()) -> Path:
        """The folder of a stage. Unless it is finished, `build` fills it, and may find an earlier attempt there.

        A change to `inputs` or to the `code` named gives a new folder. To follow an earlier stage, put the name of
        its folder among the `inputs`.
        """
        key = digest([inputs, self._code.digest(code)])
        folder = self._used[name] = self.root / f"{name}-{key[:12]}"
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            if not (folder / _COST).exists():
                started = _processor_seconds()
                build(folder)
                seconds = _processor_seconds() - started
                self._seconds_building += seconds
                # Only the log knows of the epochs before a kill.
                seconds = max(seconds, sum(entry.get("seconds", 0) for entry in _read_log(folder)))
                with open_atomic(folder / _COST) as stream:
                    json.dump({"seconds": round(seconds, 1), "peak_memory_mb": _peak_memory_mb()}, stream)
        return folder

    def account(self) -> dict[str, Any]:
        """The processor time and memory that this run would take alone, and its stages' costs and logs."""
        costs = {name: json.loads((folder / _COST).read_text()) for name, folder in self._used.items()}
        between_stages = _processor_seconds() - self._started - self._seconds_building
        return {
            "seconds": round(between_stages + sum(cost["seconds"] for cost in costs.values()), 1),
            "peak_memory_mb": max([_peak_memory_mb(), *(cost["peak_memory_mb"] for cost in costs.values())]),
            "stages": {name: cost | {"folder": self._used[name].name} for name, cost in costs.items()},
            "logs": {name: log for name, folder in self._used.items() if (log := _read_log(folder))},
        }


def _read_log(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / LOG).read_text().splitlines()] if (folder / LOG).exists() else []


def _processor_seconds() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def _peak_memory_mb() -> int:
    """Of this process or its largest child. Windows does not tell, and gets 0."""
    if sys.platform == "win32":
        return 0
    import resource

    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak // (2**20 if sys.platform == "darwin" else 2**10)
