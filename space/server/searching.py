"""Search a visitor's text or the corpus."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ang_bocere.errors import InputError
from ang_bocere.formats.writers import format_spreadsheet
from ang_bocere.search import Corpus, Counts, Hits, Query, Text, search, tabulate
from ang_bocere.search.counts import split_names
from ang_bocere.ud.positions import word_positions
from ang_bocere.views.chart import chart_counts
from ang_bocere.views.concordance import concordance, count_data, count_table, full_table
from ang_bocere.views.tree import draw_tree
from server import resources

MAX_SECONDS = 10
PAGE_HITS = 100
MAX_SHOWN_COUNTS = 300


class Question(BaseModel):
    """Without `conllu`, it is put to the corpus. `start` is the number of the first hit to show."""

    # A page from before an upgrade may send its text in another field, and must not get the corpus's hits for it.
    model_config = ConfigDict(extra="forbid")

    query: Query | str
    conllu: str | None = None
    source: str = ""
    works: list[str] = []
    genres: list[str] = []
    count: Annotated[str, Field(max_length=2000)] = ""
    by: str = ""
    start: Annotated[int, Field(ge=0)] = 0


class TableRequest(Question):
    table: Literal["hits", "counts"]


class CorpusPlace(BaseModel):
    sentence: int


def find(question: Question) -> dict[str, Any]:
    hits = _search(question)
    shown = hits[question.start : question.start + PAGE_HITS]
    header, rows = concordance(shown)
    places = [
        {"sentence": number, "words": sorted(hit.indices[node] + 1 for node in hits.shown if node in hit.indices)}
        for number, hit in zip(shown.sentences.tolist(), shown, strict=True)
    ]
    counts = _show_counts(_count(hits, question)) if question.count.strip() or question.by else None
    return {"total": len(hits), "header": header, "rows": rows, "places": places, "counts": counts, "notes": hits.notes}


def write_table(request: TableRequest) -> bytes:
    hits = _search(request)
    return format_spreadsheet(
        *(full_table(hits) if request.table == "hits" else count_data(_count(hits, request)))
    ).encode()


def show_place(place: CorpusPlace) -> dict[str, Any]:
    """A sentence of the corpus, with its tree."""
    work = _work_of(place)
    (sentence,) = resources.require_corpus().sentences(range(place.sentence, place.sentence + 1))
    return {"work": work.name, "text": sentence.text, "svg": draw_tree(sentence)}


def locate(place: CorpusPlace) -> dict[str, Any]:
    """The positions of a sentence's words in their work. All that comes before it must be read for this."""
    numbers = range(_work_of(place).sentences.start, place.sentence + 1)
    *before, sentence = resources.require_corpus().sentences(numbers)
    return {"positions": word_positions([sentence], word_positions(before)[-1])}


def _work_of(place: CorpusPlace) -> Text:
    for text in resources.require_corpus().texts:
        if place.sentence in text.sentences:
            return text
    raise InputError(f"the corpus has no sentence {place.sentence}")


def _search(question: Question) -> Hits:
    if question.conllu is None:
        corpus = resources.require_corpus().select(question.works, question.genres)
    else:
        corpus = Corpus.from_conllu(question.conllu, question.source)
    return search(corpus, question.query, seconds=MAX_SECONDS)


def _count(hits: Hits, question: Question) -> Counts:
    return tabulate(hits, split_names(question.count), question.by or None)


def _show_counts(counts: Counts) -> dict[str, Any]:
    header, rows = count_table(counts)
    return {"header": header, "rows": rows[:MAX_SHOWN_COUNTS], "total": len(rows), "chart": chart_counts(counts)}
