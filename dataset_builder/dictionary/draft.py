"""An entry while the sources are merged into it."""

import re
from dataclasses import dataclass, field

from ang_bocere.dictionary import Entry

MAX_GLOSS_LENGTH = 40
MAX_SENSES_LENGTH = 240
_STOP_WORDS = frozenset("the and for with one from into make used any something".split())


@dataclass(eq=False)
class Draft:
    """The fields of an `Entry`, which can still change."""

    headword: str
    word_class: str
    id: str = ""
    gloss: str = ""
    genders: list[str] = field(default_factory=list)
    verb_class: str = ""
    name_type: str = ""
    labels: list[str] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    prominence: int = 0
    bosworth_toller: str = ""
    sources: list[str] = field(default_factory=list)
    senses: str = ""

    @classmethod
    def from_entry(cls, entry: Entry) -> "Draft":
        fields = {name: getattr(entry, name) for name in entry.__slots__}
        return cls(**{name: list(v) if isinstance(v, tuple) else v for name, v in fields.items()})  # type: ignore[arg-type]

    def to_entry(self) -> Entry:
        fields = {name: tuple(dict.fromkeys(v)) if isinstance(v, list) else v for name, v in vars(self).items()}
        fields["spellings"] = tuple(spelling for spelling in fields["spellings"] if spelling != self.headword)
        fields["senses"] = self.senses[:MAX_SENSES_LENGTH]
        return Entry(**fields)  # type: ignore[arg-type]

    def shares_sense(self, senses: str) -> bool:
        return not _stems_of_words(self.senses).isdisjoint(_stems_of_words(senses))


def short_gloss(senses: str) -> str:
    """The first sense or two, without remarks or a verb's "to"."""
    parts = re.split(r"\s*[,;:]\s*", re.sub(r"\s*\([^)]*\)?|[‘’?|=†*“”\"]", "", senses).strip(" ."))
    parts = list(dict.fromkeys(re.sub("^(?:to|an?) (?=.)", "", part) for part in parts if part))
    two = ", ".join(parts[:2])
    return two if len(two) <= MAX_GLOSS_LENGTH else parts[0]


def _stems_of_words(senses: str) -> set[str]:
    return {word[:5] for word in re.findall("[a-z]{3,}", senses.lower()) if word not in _STOP_WORDS}
