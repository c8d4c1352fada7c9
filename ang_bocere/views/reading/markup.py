"""The words of a line as HTML. Each carries in `data-` attributes what its card will say."""

from collections.abc import Iterator
from itertools import pairwise

from markupsafe import Markup, escape

from ang_bocere.views.grammar import name_features, name_role, name_word_class
from ang_bocere.views.reading.glossary import Glossary
from ang_bocere.views.reading.works import Line, Occurrence, Run

NUMBERED_EVERY = 5
# A longer reference, such as an id of the YCOE, stands in the line.
MAX_MARGIN_CHARACTERS = 9


class TextMarkup:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        # The words at which a new reference or page begins.
        self._numbered: set[int] = set()
        self._paged: set[int] = set()
        for work in glossary.works:
            body = [word for line in work.lines if line.kind != "heading" for word in line.words]
            self._numbered.update(_changes(body, "reference"))
            self._paged.update(_changes(list(work), "page"))

    def margin(self, line: Line) -> str:
        """The reference that begins with this line, unless its first word prints it, as an annal does."""
        first = line.words[0]
        return first.reference if self._is_numbered(first) and len(first.reference) <= MAX_MARGIN_CHARACTERS else ""

    def is_minor(self, line: Line) -> bool:
        """Whether print would leave this line's number out. It shows every fifth verse's."""
        number = self.margin(line).rpartition(".")[2].partition("[")[0]
        return line.kind == "verse" and number.isdecimal() and int(number) % NUMBERED_EVERY != 0

    def words(self, run: Run, line: Line) -> Markup:
        in_margin = line.words[0] if self.margin(line) else None
        pieces = []
        for word in run:
            if word.position in self._paged:
                pieces.append(f'<span class="page" data-page="{escape(word.page)}"></span>')
            if word is not in_margin and self._is_numbered(word):
                pieces.append(f'<span class="section" data-reference="{escape(word.reference)}"></span>')
            pieces += [self._word(word), " " if word.space else ""]
        return Markup("".join(pieces))

    def _is_numbered(self, word: Occurrence) -> bool:
        return word.position in self._numbered and word.printed.rstrip(".") != word.reference

    def _word(self, occurrence: Occurrence) -> str:
        attributes = {
            "id": f"w{occurrence.position}",
            "data-sentence": str(occurrence.sentence_index),
            "data-word": str(occurrence.number),
        }
        if occurrence.position in self._glossary.notes:
            attributes |= self._describe(occurrence)
        elif occurrence.word.is_foreign:
            attributes["class"] = "foreign"
        written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items() if value)
        return f"<span {written}>{escape(occurrence.printed)}</span>"

    def _describe(self, occurrence: Occurrence) -> dict[str, str]:
        word = occurrence.word
        note, article = self._glossary.notes[occurrence.position], self._glossary.articles[occurrence.position]
        role = name_role(word) if word.head else ""
        return {
            "class": "word doubtful" if note.doubts else "word",
            "data-entry": f"e{article.number}",
            "data-headword": note.headword,
            "data-label": article.label,
            "data-sense": note.sense,
            "data-brief": note.brief_sense,
            "data-grammar": ", ".join(filter(None, [name_word_class(word), " ".join(name_features(word))])),
            "data-role": role and "perhaps " * note.doubts_head + role,
            "data-head": role and f"w{occurrence.position - occurrence.number + (word.head or 0)}",
            "data-doubt": " ".join(note.doubts),
        }


def _changes(words: Run, attribute: str) -> Iterator[int]:
    """The positions of the words at which an attribute takes a new value."""
    values = [("", 0), *((getattr(word, attribute), word.position) for word in words)]
    return (position for (last, _), (value, position) in pairwise(values) if value not in ("", last))
