"""Analyse a visitor's text, or fetch one from the corpus, and show a page or a tree of it."""

from typing import Any

from pydantic import BaseModel

from ang_bocere.analysis import Options, document_name, parse_passages
from ang_bocere.errors import InputError, handle_warnings
from ang_bocere.formats.passages import Text, read_passages
from ang_bocere.ud.lenient import FaultCount
from ang_bocere.ud.sentence import Sentence
from ang_bocere.views.pages import Landmark, make_outline, render_page
from ang_bocere.views.tree import draw_tree
from server import resources
from server.downloads import refuse_dead_end
from server.packing import Packed, Upload, open_word_list, pack, unpack

MAX_CHARACTERS = 600_000
# Any text that the demo gives out, even the corpus's longest work, must be able to come back as CoNLL-U.
MAX_TOKENS = 160_000


class Submission(BaseModel):
    file: Upload
    sentence_per_line: bool = False
    tokenised: bool = False
    word_list: Upload | None = None


class Choice(BaseModel):
    work: str


class Page(BaseModel):
    sentences: list[Packed]
    start: int
    landmarks: list[Landmark]


def analyse(submission: Submission) -> dict[str, Any]:
    warnings: list[str] = []
    faults = FaultCount()
    with handle_warnings(warnings.append):
        sentences = list(faults.watch(parse_within_limits(submission)))
    return _describe(sentences, [*warnings, *filter(None, [faults.describe()])])


def parse_within_limits(submission: Submission) -> list[Sentence]:
    source, data = submission.file.name, submission.file.read()
    refuse_dead_end(data, source)
    too_long = InputError(
        f"{source}: is over the demo's limit of {MAX_CHARACTERS:,} characters of text or {MAX_TOKENS:,} tokens; "
        "use `bocere parse` on your own machine"
    )
    length, stream = read_passages(data, source)
    first = next(stream, None)
    if isinstance(first, Text) and length > MAX_CHARACTERS:
        raise too_long
    options = Options(submission.sentence_per_line, submission.tokenised, lexicon=open_word_list(submission.word_list))
    sentences, tokens = [], 0
    passages = [first, *stream] if first else []
    for sentence in parse_passages(resources.NLP, passages, document_name(source), options):
        sentences.append(sentence)
        tokens += len(sentence.words)
        if tokens > MAX_TOKENS:
            raise too_long
    if not sentences:
        raise InputError(f"{source}: there is no text to analyse")
    return sentences


def check_word_list(file: Upload) -> dict[str, Any]:
    """A faulty list is refused when it is chosen, and not when it is first used."""
    open_word_list(file)
    return {}


def open_work(choice: Choice) -> dict[str, Any]:
    corpus = resources.require_corpus().select([choice.work])
    return _describe(corpus.sentences(corpus.texts[0].sentences), [])


def _describe(sentences: list[Sentence], warnings: list[str]) -> dict[str, Any]:
    outline = make_outline(sentences)
    return {
        "sentences": list(map(pack, sentences)),
        "outline": {"landmarks": list(map(vars, outline.landmarks)), "pages": outline.pages},
        "warnings": warnings,
    }


def show_page(page: Page) -> dict[str, Any]:
    return {"html": render_page(unpack(page.sentences), page.start, page.landmarks, resources.DICTIONARY)}


def show_tree(sentence: Packed) -> dict[str, Any]:
    return {"svg": draw_tree(sentence.unpack())}
