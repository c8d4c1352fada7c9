"""Show a long text a page at a time. Its outline is made once, by positions, and so outlasts every correction."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from ang_bocere.dictionary import Dictionary
from ang_bocere.ud.positions import word_positions
from ang_bocere.ud.sentence import Sentence
from ang_bocere.views.reading.lines import set_out
from ang_bocere.views.reading.web import render_text
from ang_bocere.views.reading.works import Occurrence, Work

PAGE_WORDS = 500
UNITS = {"edition": "", "lines": "Line ", "sentences": "Sentence "}


@dataclass(frozen=True)
class Landmark:
    """Where a reference, or one of the edition's own pages, begins. `label` names the place in full."""

    position: int
    reference: str
    page: str
    label: str


@dataclass
class Outline:
    """`pages` are the positions at which our pages begin."""

    landmarks: list[Landmark] = field(default_factory=list)
    pages: list[int] = field(default_factory=lambda: [0])


def make_outline(sentences: Sequence[Sentence]) -> Outline:
    """A page ends with a sentence, and if possible with a line too."""
    outline, positions, works = Outline(), word_positions(sentences), set_out(sentences)
    first_of_page = 0
    for work in works:
        place = None
        for line in work.lines:
            for index, word in enumerate(line.words):
                if place != (place := (word.reference, word.page)):
                    label = _label(word, work, with_title=len(works) > 1)
                    outline.landmarks.append(Landmark(positions[word.position], *place, label))
                if word.number == 1 and word.position - first_of_page >= PAGE_WORDS * (2 if index else 1):
                    first_of_page = word.position
                    outline.pages.append(positions[word.position])
    return outline


def render_page(
    sentences: Sequence[Sentence], start: int, landmarks: Sequence[Landmark], dictionary: Dictionary | None = None
) -> str:
    """Sentences that begin at the position `start`, as the reading edition shows them, numbered as in the whole."""
    positions, works = word_positions(sentences, start), set_out(sentences)
    for word in (word for work in works for word in work):
        passed = bisect_right(landmarks, positions[word.position], key=attrgetter("position"))
        word.reference = landmarks[passed - 1].reference if passed else ""
    return "".join(render_text(work, dictionary) for work in works)


def _label(word: Occurrence, work: Work, *, with_title: bool) -> str:
    reference = word.reference and UNITS[work.numbering] + word.reference
    return ", ".join(filter(None, [work.title * with_title, word.page, reference])) or "Unnumbered"
