"""Give each word a reference that a reader can find, where the edition's own numbers fall short."""

from collections import Counter
from itertools import groupby, pairwise

from ang_bocere.views.reading.works import Line, Run, Work

# A poem may have this share of its words in prose, such as a colophon, and still be counted by its lines.
MAX_PROSE_IN_A_POEM = 0.2
MAX_LINES_TO_A_REFERENCE = 3


def number_work(work: Work) -> None:
    body = [line for line in work.lines if line.kind != "heading" and not line.is_foreign]
    words = [word for line in body for word in line.words]
    references = {word.reference for word in words}
    # A single id for a whole text tells nothing apart. A single number may be that of an excerpt's line or annal.
    if len(references) > 1 or any(reference.isdecimal() and len(body) == 1 for reference in references):
        _tell_series_apart(list(work))
        _count_lines_within_references(body)
    elif sum(len(line.words) for line in body if line.kind == "prose") < MAX_PROSE_IN_A_POEM * len(words):
        _count_lines(work, [line for line in body if line.kind == "verse"])
    else:
        _count_sentences(work)


def _count_lines(work: Work, verses: list[Line]) -> None:
    work.numbering = "lines"
    for word in work:
        word.reference = ""
    for number, line in enumerate(verses, start=1):
        for word in line.words:
            word.reference = str(number)


def _count_sentences(work: Work) -> None:
    work.numbering = "sentences"
    first = work.lines[0].words[0].sentence_index
    for word in work:
        word.reference = str(word.sentence_index - first + 1)


def _count_lines_within_references(body: list[Line]) -> None:
    """Where one reference covers a stanza or a whole poem, its third line becomes `REFERENCE.3`."""
    for references, group in groupby(body, lambda line: {word.reference for word in line.words}):
        verses = [line for line in group if line.kind == "verse"]
        if len(references) == 1 and len(verses) > MAX_LINES_TO_A_REFERENCE:
            for number, line in enumerate(verses, start=1):
                for word in line.words:
                    word.reference = f"{word.reference}.{number}".removeprefix(".")


def _tell_series_apart(words: Run) -> None:
    """Where the numbers start again from 1, as in a new chapter, 11 of the second series becomes `11[2]`."""
    numbered = [(word, int(word.reference)) for word in words if word.reference.isdecimal()]
    series = 1
    for (_, last), (word, number) in pairwise(numbered):
        series += number == 1 < last
        if series > 1:
            word.reference += f"[{series}]"


def tell_titles_apart(works: list[Work]) -> None:
    """A reference names its work, so each needs a title of its own."""
    seen: Counter[str] = Counter()
    for work in works:
        title = work.title or "Text"
        seen[title] += 1
        work.title = title if seen[title] == 1 else f"{title} ({seen[title]})"
