"""The error that users can mend, as opposed to a bug."""

from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130


class InputError(ValueError):
    """Bad input. The message is one line that names the place, the cause and the mend."""


@contextmanager
def report_errors(program: str) -> Iterator[None]:
    """End a command with one line, and no traceback, for what is not a bug."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (InputError, OSError) as error:
        raise SystemExit(f"{program}: {error}") from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
