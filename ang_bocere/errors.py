"""The errors and warnings that users can act on, as opposed to bugs."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

INTERRUPTED = 130
MAX_LINES_NAMED = 12


class InputError(ValueError):
    """Bad input. The message is one line that names the place, the cause and the mend."""


class InputWarning(UserWarning):
    """Input that was read, but perhaps not as its author meant. The message is one line that names the place."""


# Python's own `catch_warnings` would mix up the warnings of a server's threads.
_handler: ContextVar[Callable[[str], object] | None] = ContextVar("warning handler", default=None)


def warn(message: str) -> None:
    """Pass a message to the innermost `handle_warnings`, or else issue it as an `InputWarning`."""
    if handler := _handler.get():
        handler(message)
    else:
        warnings.warn(message, InputWarning, stacklevel=2)


def describe_lines(ranges: Iterable[tuple[int, int]]) -> str:
    """`line 3` or `lines 3, 5-8`, from the first and last line of each range."""
    names = list(dict.fromkeys(str(first) if first == last else f"{first}-{last}" for first, last in ranges))
    rest = f" and {len(names) - MAX_LINES_NAMED:,} more places" if len(names) > MAX_LINES_NAMED else ""
    listed = ", ".join(names[:MAX_LINES_NAMED])
    return f"{'line' if listed.isdecimal() else 'lines'} {listed}{rest}"


@contextmanager
def handle_warnings(handler: Callable[[str], object]) -> Iterator[None]:
    """Give `handler` the warnings that this thread issues inside the block."""
    token = _handler.set(handler)
    try:
        yield
    finally:
        _handler.reset(token)


@contextmanager
def report_errors(program: str) -> Iterator[None]:
    """End a command with one line, and no traceback, for what is not a bug. Print its warnings."""
    try:
        with handle_warnings(lambda message: print(f"{program}: warning: {message}", file=sys.stderr)):
            yield
    except BrokenPipeError:
        raise
    except (InputError, OSError) as error:
        raise SystemExit(f"{program}: {error}") from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
