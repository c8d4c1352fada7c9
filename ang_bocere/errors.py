"""The error that users can mend, as opposed to a bug."""


class InputError(ValueError):
    """Bad input. The message is one line that names the place, the cause and the mend."""
