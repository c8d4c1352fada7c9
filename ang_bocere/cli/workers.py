"""Work in several processes, none of which outlives the command."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar

from ang_bocere.errors import handle_warnings, warn

Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers:
    """A pool of `count` processes. For one, the work is done in this process."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = ProcessPoolExecutor(count, initializer=_start_worker) if count > 1 else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
        """Each item with its result, in order. Only a few are read ahead, so that memory stays flat."""
        if not self._pool:
            yield from ((item, work(item)) for item in items)
            return
        pending: deque[tuple[Item, Future[tuple[Result, list[str]]]]] = deque()
        try:
            for item in items:
                pending.append((item, self._pool.submit(_keeping_warnings, work, item)))
                if len(pending) > 2 * self._count:
                    done, future = pending.popleft()
                    yield done, _pass_on(*future.result())
            yield from ((item, _pass_on(*future.result())) for item, future in pending)
        except BrokenProcessPool:
            raise ChildProcessError("a worker was killed, perhaps for want of memory; try fewer --processes") from None


def _keeping_warnings(work: Callable[[Item], Result], item: Item) -> tuple[Result, list[str]]:
    """A worker leaves its warnings to the parent, which prints them in order."""
    warnings: list[str] = []
    with handle_warnings(warnings.append):
        return work(item), warnings


def _pass_on(result: Result, warnings: list[str]) -> Result:
    for warning in warnings:
        warn(warning)
    return result


def _start_worker() -> None:
    # Ctrl-C reaches every process of the command, and the parent answers for all of them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
