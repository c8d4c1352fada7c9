"""Set sentences out again as the edition had them: in headings, paragraphs and verse lines, with their numbers."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise
from pathlib import PurePath
from statistics import median

from ang_bocere.lang.blanks import count_line_breaks
from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.ud.sentence import Sentence
from ang_bocere.views.reading.numbering import number_work, tell_titles_apart
from ang_bocere.views.reading.works import Line, Occurrence, Run, Work

MAX_HEADING_WORDS = 12
# The usual length of a line of verse, at most: hypermetric lines with a caesura, and ordinary ones without.
MAX_VERSE_LETTERS, MAX_UNDIVIDED_VERSE_LETTERS = 70, 40
_WIDE_SPACES = str.maketrans({"\t": "    ", "\u2003": "    ", "\u2002": "  "})


def set_out(sentences: Iterable[Sentence]) -> list[Work]:
    """A work for each document. Its title is the comment `# title`, or else the document's id."""
    documents: list[Run] = []
    positions = count()
    for index, sentence in enumerate(sentences):
        if sentence.starts_document or not documents:
            documents.append([])
        documents[-1].extend(_occurrences(sentence, index, positions))
    works = [_set_out_work(words) for words in documents if words]
    if len(works) > 1:
        tell_titles_apart(works)
    return works


def titled(sentences: Iterable[Sentence], source: str) -> Iterator[Sentence]:
    """A file's sentences as a document of their own, with the file's name as its title unless it has another."""
    name = PurePath(source).stem.replace("_", " ").strip("- ")
    for index, sentence in enumerate(sentences):
        if not index:
            document = sentence.get("newdoc id") or name
            sentence.set("newdoc id", document)
            # An id that was made from the name has lost its spaces and apostrophes.
            if not sentence.get("title") and list(filter(str.isalnum, document)) == list(filter(str.isalnum, name)):
                sentence.set("title", name)
        yield sentence


def _occurrences(sentence: Sentence, index: int, positions: Iterator[int]) -> Iterator[Occurrence]:
    for token, covered in sentence.tokens():
        for at in covered:
            word = sentence.words[at]
            printed = token.form if at == covered[0] else ""
            space = token.spaces_after if at == covered[-1] else ""
            reference, page = (word.get(key) or token.get(key) or "" for key in ("Ref", "Page"))
            yield Occurrence(sentence, index, at + 1, next(positions), printed, space, reference, page)


def _set_out_work(words: Run) -> Work:
    _restore_breaks(words)
    first = words[0].sentence
    work = Work(first.get("title") or (first.get("newdoc id") or "").replace("_", " "))
    paragraphs = _paragraphs(words)
    # A paragraph of a line or two is too short to judge alone.
    all_verse = _is_verse(list(chain.from_iterable(paragraphs)))
    for rows in paragraphs:
        lines = list(_lines(rows, all_verse=all_verse, may_be_title=len(paragraphs) > 1))
        lines[0].opens_paragraph = True
        work.lines += lines
    number_work(work)
    return work


def _restore_breaks(words: Run) -> None:
    """Read the layout from `# newpar` and `Line` in files that do not record their white space."""
    has_layout = any(word.space.strip(" ") for word in words)
    for word, following in pairwise(words):
        if word.ends_sentence and any(c.lstrip("# ").startswith("newpar") for c in following.sentence.comments):
            word.space = "\n\n"
        elif not has_layout and (a := word.word.get("Line") or "").isdecimal():
            b = following.word.get("Line") or ""
            if b.isdecimal() and int(b) > int(a) and word.space:
                word.space = "\n" * min(int(b) - int(a), 2)


def _paragraphs(words: Run) -> list[list[Run]]:
    """The rows of each paragraph, as the source broke them."""
    breaks = [count_line_breaks(word.space) for word in words]
    inside = [number for word, number in zip(words, breaks, strict=True) if number and not word.ends_sentence]
    # A double-spaced text leaves an empty line even inside a sentence.
    spacing = min(inside, default=1)
    paragraphs: list[list[Run]] = [[[]]]
    for word, number in zip(words[:-1], breaks, strict=False):
        paragraphs[-1][-1].append(word)
        if number > spacing:
            paragraphs.append([[]])
        elif number:
            paragraphs[-1].append([])
    paragraphs[-1][-1].append(words[-1])
    return paragraphs


def _lines(rows: list[Run], *, all_verse: bool, may_be_title: bool) -> Iterator[Line]:
    if _is_heading(rows[0], stands_alone=may_be_title and len(rows) == 1):
        yield Line("heading", rows[:1])
        rows = rows[1:]
    if rows and (_is_verse(rows) or (all_verse and median(map(_letters, rows)) <= MAX_VERSE_LETTERS)):
        for row in rows:
            caesura = _caesura(row)
            yield Line("verse", [row[:caesura], row[caesura:]] if caesura else [row])
    elif rows:
        yield from (Line("prose", [run]) for run in _unwrap(rows))


def _is_heading(row: Run, *, stands_alone: bool) -> bool:
    if len(row) > MAX_HEADING_WORDS or not row[-1].ends_sentence:
        return False
    is_unpointed = not any(is_punctuation(word.printed) for word in row)
    return "".join(word.printed for word in row).isupper() or (stands_alone and is_unpointed and not _caesura(row))


def _is_verse(rows: list[Run]) -> bool:
    """Most lines have a caesura, or else they are short and sentences run on from one to the next."""
    length = median(map(_letters, rows))
    if 2 * sum(map(_is_divided, rows)) > len(rows):
        return length <= MAX_VERSE_LETTERS
    runs_on = [row for row in rows if not row[-1].ends_sentence]
    return len(rows) > 2 and bool(runs_on) and median(map(_letters, runs_on)) <= MAX_UNDIVIDED_VERSE_LETTERS


def _is_divided(row: Run) -> bool:
    """Whether a row has a caesura, and not just a typist's two spaces after a stop or a gap after a year."""
    left = row[: _caesura(row)]
    is_typists = bool(left) and left[-1].space == "  " and is_punctuation(left[-1].printed)
    return not is_typists and any(map(str.isalpha, "".join(word.printed for word in left)))


def _letters(row: Run) -> int:
    return sum(len(word.printed) for word in row)


def _caesura(row: Run) -> int:
    """The index of the word after the widest gap, or 0 if no gap is wider than a space."""
    widths = [len(word.space.translate(_WIDE_SPACES)) for word in row[:-1]]
    return widths.index(max(widths)) + 1 if max(widths, default=0) > 1 else 0


def _unwrap(rows: list[Run]) -> Iterator[Run]:
    """Prose flows, except where the ends of its lines mean something: a new reference, or always a new sentence."""
    keeps_all = all(row[-1].ends_sentence for row in rows)
    run = list(rows[0])
    for row in rows[1:]:
        if keeps_all or (run[-1].ends_sentence and row[0].reference != run[-1].reference):
            yield run
            run = []
        run += row
    yield run
