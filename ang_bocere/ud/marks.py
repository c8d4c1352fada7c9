"""The comments by which a person vouches for a sentence, such as `# checked = yes`, however they are typed."""

import re

from ang_bocere.ud.sentence import Sentence

# The whole analysis is right.
CHECKED = "checked"
# All names are marked, even if there are none.
ENTITIES = "entities"
YES = frozenset({"yes", "y", "true", "1", "x", "ok", "done"})
NO = frozenset({"no", "n", "false", "0", ""})

_MARK = re.compile(rf"#+\s*({CHECKED}|{ENTITIES})\s*(?:[=:](.*))?", re.IGNORECASE)
_FIRST_WORD = re.compile(r"\w+")


def answer(sentence: Sentence, mark: str) -> str | None:
    """The first word of a mark's value, in lower case. A bare `# checked` says yes, and the last comment decides."""
    for comment in reversed(sentence.comments):
        if match := _match(comment, mark):
            if match[2] is None:
                return "yes"
            word = _FIRST_WORD.search(match[2])
            return word[0].lower() if word else match[2].strip()
    return None


def is_marked(sentence: Sentence, mark: str) -> bool:
    return answer(sentence, mark) in YES


def is_checked(sentence: Sentence) -> bool:
    return is_marked(sentence, CHECKED)


def without_marks(comments: list[str], *marks: str) -> list[str]:
    return [comment for comment in comments if not any(_match(comment, mark) for mark in marks)]


def _match(comment: str, mark: str) -> re.Match[str] | None:
    match = _MARK.fullmatch(comment)
    return match if match and match[1].lower() == mark else None
