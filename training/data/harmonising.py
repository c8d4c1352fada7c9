"""Tables that bring a corpus into line with the others: a tagset's UPOS, and ordered rewriting rules."""

import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from ang_bocere.lang.spelling import Spelling, is_punctuation
from ang_bocere.ud.conllu import Fault, refuse
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from ang_bocere.ud.universal import PUNCT, UD_TAGS
from training.recipes.planning import read_toml, validate
from training.recipes.schema import Section

Column = Literal["form", "lemma", "upos", "xpos", "feats", "deprel"]
Patterns = dict[Column, re.Pattern[str]]


def _check_upos(tag: str) -> str:
    if tag not in UD_TAGS:
        raise ValueError(f"is no UPOS; use one of {', '.join(sorted(UD_TAGS))}")
    return tag


class Rule(Section):
    """Applies to a word if each pattern under `where` matches the whole of its column, and those under
    `where_head` match its head's. `lift` attaches the word to its head's head.
    """

    where: Patterns = {}
    where_head: Patterns = {}
    lift: bool = False
    set: dict[Column, str] = {}
    replace: dict[Column, list[tuple[re.Pattern[str], str]]] = {}
    drop: bool = False

    @model_validator(mode="after")
    def _check_replacements(self) -> Self:
        for pattern, replacement in (pair for pairs in self.replace.values() for pair in pairs):
            try:
                pattern.sub(replacement, "")
            except (re.error, IndexError) as error:
                raise ValueError(f"the replacement {replacement!r} does not fit its pattern: {error}") from None
        return self

    def fits(self, word: Word, head: Word | None) -> bool:
        return _matches(self.where, word) and (_matches(self.where_head, head) if head else not self.where_head)

    def rewrite(self, word: Word, head: Word | None) -> None:
        if self.lift and head and head.head:
            word.head = head.head
        for column, pairs in self.replace.items():
            value = getattr(word, column)
            for pattern, replacement in pairs:
                value = pattern.sub(replacement, value)
            setattr(word, column, value or BLANK)
        for column, value in self.set.items():
            setattr(word, column, value)


class Table(Section):
    """`upos` lists the tags of each UPOS. Of the entries that match a tag, with `*` and `?`, the longest wins."""

    upos: dict[Annotated[str, AfterValidator(_check_upos)], list[str]] = {}
    rules: list[Rule] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.upos or self.rules):
            raise ValueError("is empty; give `upos` or `rules`")
        return self


class Harmoniser:
    def __init__(self, path: Path, spelling: Spelling) -> None:
        self._path = path
        self._spelling = spelling
        self._table = validate(Table, read_toml(path), str(path))
        self._upos_of = cache(self._look_up)

    def __call__(self, sentences: list[Sentence], source: str) -> list[Sentence]:
        """Changes the sentences in place, and returns those that still have words."""
        for sentence in sentences:
            forms = sentence.forms
            dropped = set()
            for word in sentence.words if self._table.upos else ():
                self._map_tag(word, sentence, source)
            for rule in self._table.rules:
                for number, word in enumerate(sentence.words, start=1):
                    head = next(iter(sentence.words[word.head - 1 : word.head]), None) if word.head else None
                    if rule.fits(word, head):
                        rule.rewrite(word, head)
                        dropped |= {number} if rule.drop else set()
            if dropped:
                _drop(sentence, dropped)
            if sentence.forms != forms:
                sentence.extras = {}
                sentence.set("text", sentence.text)
        return [sentence for sentence in sentences if sentence.words]

    def _look_up(self, tag: str) -> str | None:
        entries = [(entry, upos) for upos, tags in self._table.upos.items() for entry in tags]
        fitting = [
            (entry == tag, len(entry), upos) for entry, upos in entries if entry == tag or fnmatchcase(tag, entry)
        ]
        return max(fitting)[2] if fitting else None

    def _map_tag(self, word: Word, sentence: Sentence, source: str) -> None:
        upos = self._upos_of(word.xpos)
        if is_punctuation(self._spelling.plain(word.form)) and upos not in (PUNCT, "SYM"):
            word.upos = word.xpos = PUNCT
        elif upos:
            word.upos = upos
        elif word.xpos != BLANK:
            problem = f"{self._path.name} has no UPOS for the tag {word.xpos!r}"
            refuse(Fault.at(source, word.line, sentence, problem, "correct the tag, or add it there"))


def _matches(patterns: Patterns, word: Word) -> bool:
    return all(pattern.fullmatch(getattr(word, column)) for column, pattern in patterns.items())


def _drop(sentence: Sentence, dropped: set[int]) -> None:
    """A dropped word's dependents lose their heads, which leaves those arcs out of training."""
    kept = [number for number in range(1, len(sentence.words) + 1) if number not in dropped]
    new_numbers = {old: new for new, old in enumerate([0, *kept])}
    for number in dropped - {1}:
        # What parted the dropped word from its neighbours still parts them.
        sentence.words[number - 2].misc = BLANK
    sentence.words = [sentence.words[number - 1] for number in kept]
    for word in sentence.words:
        if word.head in dropped:
            word.head, word.deprel = None, BLANK
        elif word.head is not None:
            word.head = new_numbers.get(word.head, word.head)
