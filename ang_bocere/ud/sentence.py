"""The one sentence type, shared by the readers, the writers, the scorer and the trainer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

BLANK = "_"
NO_SPACE = "SpaceAfter=No"


def parse_pairs(cell: str) -> dict[str, str]:
    """Read a FEATS or MISC cell."""
    if cell == BLANK:
        return {}
    return {name: value for name, _, value in (pair.partition("=") for pair in cell.split("|"))}


def format_pairs(pairs: Mapping[str, str]) -> str:
    """Write a FEATS or MISC cell, in the case-blind order that UD requires."""
    names = sorted(pairs, key=str.lower)
    return "|".join(f"{name}={pairs[name]}" if pairs[name] else name for name in names) or BLANK


@dataclass(slots=True)
class Word:
    """A CoNLL-U row. Unannotated cells hold `BLANK`, or `None` for the head."""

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

    @property
    def space_after(self) -> bool:
        # The substring test is only a shortcut: `CorrectSpaceAfter=No` passes it too.
        return NO_SPACE not in self.misc or NO_SPACE not in self.misc.split("|")

    def get(self, key: str) -> str | None:
        """The value of `key` in MISC."""
        return parse_pairs(self.misc).get(key)

    def set(self, key: str, value: str | None) -> None:
        """Give `key` a value in MISC, or remove it. The other attributes keep their order."""
        pairs = parse_pairs(self.misc) | {key: value}
        kept = (f"{name}={text}" if text else name for name, text in pairs.items() if text is not None)
        self.misc = "|".join(kept) or BLANK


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
