"""The one sentence type, shared by the readers, the writers, the scorer and the trainer."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

BLANK = "_"
NO_SPACE = "SpaceAfter=No"
SPACES_AFTER = "SpacesAfter"
ENTITY = "NE"
_SPACE_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_ESCAPED_SPACES = {escape: character for character, escape in _SPACE_ESCAPES.items()}
_SPACE_ESCAPE = re.compile(r"\\u[0-9A-Fa-f]{4}|\\[strnp\\]")


def parse_pairs(cell: str) -> dict[str, str]:
    """Read a FEATS or MISC cell."""
    if cell == BLANK:
        return {}
    return {name: value for name, _, value in (pair.partition("=") for pair in cell.split("|"))}


def format_pairs(pairs: Mapping[str, str]) -> str:
    """Write a FEATS or MISC cell, in the case-blind order that UD requires."""
    names = sorted(pairs, key=str.lower)
    return "|".join(f"{name}={pairs[name]}" if pairs[name] else name for name in names) or BLANK


def escape_spaces(spaces: str) -> str:
    """White space as a value of `SpacesAfter`."""
    return "".join(_SPACE_ESCAPES.get(c) or (c if ord(c) > 0xFFFF else rf"\u{ord(c):04X}") for c in spaces)


class Alternative(NamedTuple):
    """Another likely reading of a word."""

    lemma: str
    upos: str
    gloss: str
    entry: str
    probability: float


@dataclass(slots=True)
class Word:
    """A CoNLL-U row. Unannotated cells hold `BLANK`, or `None` for the head.

    CoNLL-U does not keep `alternatives`, nor `start` and `end`, the word's offsets in the text that was analysed.
    """

    form: str
    lemma: str = BLANK
    upos: str = BLANK
    xpos: str = BLANK
    feats: str = BLANK
    head: int | None = None
    deprel: str = BLANK
    deps: str = BLANK
    misc: str = BLANK
    line: int = field(default=0, compare=False)
    start: int | None = field(default=None, compare=False)
    end: int | None = field(default=None, compare=False)
    alternatives: Sequence[Alternative] = field(default=(), compare=False)

    @property
    def entity(self) -> str:
        """The word's part in a name, such as `B-PERSON`."""
        return self.get(ENTITY) or BLANK

    @entity.setter
    def entity(self, label: str) -> None:
        self.set(ENTITY, None if label == BLANK else label)

    @property
    def is_foreign(self) -> bool:
        return "Foreign=Yes" in self.feats.split("|")

    @property
    def spaces_after(self) -> str:
        """The white space between this word and the next."""
        if escaped := self.get(SPACES_AFTER):
            return _SPACE_ESCAPE.sub(lambda m: _ESCAPED_SPACES.get(m[0]) or chr(int(m[0][2:], 16)), escaped)
        return " " if self.space_after else ""

    @property
    def space_after(self) -> bool:
        # The substring test is only a shortcut: `CorrectSpaceAfter=No` passes it too.
        return NO_SPACE not in self.misc or NO_SPACE not in self.misc.split("|")

    def get(self, key: str) -> str | None:
        """The value of `key` in MISC."""
        return parse_pairs(self.misc).get(key) if key in self.misc else None

    def set(self, key: str, value: str | None) -> None:
        """Give `key` a value in MISC, or remove it. The other attributes keep their order."""
        self.update({key: value})

    def update(self, values: Mapping[str, str | None]) -> None:
        """`set` several keys."""
        pairs = {**parse_pairs(self.misc), **values}
        kept = (f"{name}={text}" if text else name for name, text in pairs.items() if text is not None)
        self.misc = "|".join(kept) or BLANK

    def remove(self, keys: Collection[str]) -> None:
        """Take `keys` out of MISC."""
        self.misc = "|".join(pair for pair in self.misc.split("|") if pair.partition("=")[0] not in keys) or BLANK


@dataclass(frozen=True, slots=True)
class Damage:
    """The first fault of a sentence that is kept as it is, and the CoNLL-U to write back for it."""

    fault: str
    conllu: str


@dataclass(slots=True)
class Sentence:
    """Syntactic words with their comments.

    `extras` holds multiword tokens and empty nodes under their ids, such as `3-4` and `5.1`.
    """

    words: list[Word]
    comments: list[str] = field(default_factory=list)
    extras: dict[str, Word] = field(default_factory=dict)
    line: int = field(default=0, compare=False)
    damage: Damage | None = field(default=None, compare=False)

    def get(self, key: str) -> str | None:
        """The value of the comment `# key = value`."""
        for comment in self.comments:
            name, equals, value = comment.removeprefix("#").partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    def set(self, key: str, value: str) -> None:
        """Replace or add the comment `# key = value`."""
        comment = f"# {key} = {value}"
        names = [old.removeprefix("#").partition("=")[0].strip() for old in self.comments]
        if key in names:
            self.comments[names.index(key)] = comment
        else:
            self.comments.append(comment)

    @property
    def starts_document(self) -> bool:
        return any(comment.lstrip("# ").startswith("newdoc") for comment in self.comments)

    @property
    def is_annotated(self) -> bool:
        return any(w.head is not None or {w.lemma, w.upos, w.xpos, w.feats} != {BLANK} for w in self.words)

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    def gives_feats(self) -> list[bool]:
        """Whose FEATS are annotated. A blank means "no features" on a tagged word among words with features."""
        any_given = any(word.feats != BLANK for word in self.words)
        return [word.feats != BLANK or (any_given and word.upos != BLANK) for word in self.words]

    def tokens(self) -> Iterator[tuple[Word, range]]:
        """Each surface token, with the indices of the words that it stands for."""
        spans = {}
        for row_id, token in self.extras.items():
            first, dash, last = row_id.partition("-")
            if dash:
                spans[int(first) - 1] = token, range(int(first) - 1, int(last))
        index = 0
        while index < len(self.words):
            token, covered = spans.get(index) or (self.words[index], range(index, index + 1))
            yield token, covered
            index = covered.stop

    @property
    def text(self) -> str:
        """The text as FORM and `SpaceAfter` spell it."""
        tokens = (token for token, _ in self.tokens()) if self.extras else self.words
        return "".join([t.form + " " if t.space_after else t.form for t in tokens]).rstrip(" ")
