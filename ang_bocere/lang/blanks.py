"""Characters that print nothing."""

import regex

BLANK_CHARACTER = r"[\s\p{Cc}\p{Cf}]"
_BLANK = regex.compile(BLANK_CHARACTER + "+")


def is_blank(token: str) -> bool:
    """Whether a token prints nothing."""
    # Most tokens are plain words, which need no pattern.
    return not token.isalpha() and _BLANK.fullmatch(token) is not None


def count_line_breaks(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
