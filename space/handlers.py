"""What the demo's controls do. Each visitor has a `Visit` of their own, and results never touch the disk."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from threading import Lock
from typing import Any, TypedDict
from uuid import uuid4

import gradio as gr

import ang_bocere
from ang_bocere.analysis import Options, document_name, parse_passages
from ang_bocere.errors import InputError, handle_warnings
from ang_bocere.formats.passages import Text, read_passages
from ang_bocere.formats.writers import WRITERS, format_spreadsheet
from ang_bocere.search import Conditions, Hits, Query, search, tabulate
from ang_bocere.search.counts import split_names
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.review import Cells, Review, confidence
from ang_bocere.ud.sentence import Sentence
from ang_bocere.views import pages
from ang_bocere.views.concordance import Table, concordance, count_table, full_table

MAX_CHARACTERS = 300_000
MAX_WORDS = 80_000
MAX_UPLOAD_BYTES = 20 * 2**20
MAX_VISITS = 500
MAX_SHOWN_HITS = 500
PAGE_SENTENCES = 10
OPTIONS = {"One sentence a line": "sentence_per_line", "Already tokenised": "tokenised"}
SEARCH_FIELDS = {"form": "þa, cyn*", "lemma": "cyning", "UPOS": "NOUN", "features": "Case=Dat", "relation": "obj"}
ORDERS = [("anywhere", ""), ("before its head", "before"), ("after its head", "after")]

NLP = ang_bocere.load()
_TAKING_EDITS = Lock()


class Edit(TypedDict):
    """A sentence's table as the visitor left it. The browser numbers the edits from 1."""

    number: int
    text: str
    sentence: int
    cells: Cells


@dataclass
class Visit:
    source: str = "text"
    review: Review = field(default_factory=lambda: Review([]))
    # Names the text in hand, so that a late edit of an earlier text cannot land in this one.
    key: str = ""
    page: int = 0
    position: int = 0
    edits_taken: int = 0
    has_unsaved_edits: bool = False


def after_edits(handler: Callable[..., Any]) -> Callable[..., Any]:
    """Give `handler` a last input: the browser's unconfirmed edits. Each is taken once, by the first request."""

    def handle(visit: Visit, *inputs: Any) -> Any:
        *arguments, edits = inputs
        with _TAKING_EDITS:
            for edit in edits:
                _take(visit, edit)
        return handler(visit, *arguments)

    return handle


def _take(visit: Visit, edit: Edit) -> None:
    if edit["number"] > visit.edits_taken and edit["text"] == visit.key:
        visit.review.correct(edit["sentence"], edit["cells"])
        visit.edits_taken, visit.has_unsaved_edits = edit["number"], True


def analyse_text(visit: Visit, text: str | None, options: list[str]) -> list[Any]:
    return _analyse(visit, (text or "").encode(errors="replace"), "text", options)


def analyse_file(visit: Visit, path: str, options: list[str]) -> list[Any]:
    return [*_analyse(visit, Path(path).read_bytes(), Path(path).name, options), None]


def _analyse(visit: Visit, data: bytes, source: str, options: list[str]) -> list[Any]:
    unchanged = [gr.skip()] * 5
    if visit.has_unsaved_edits:
        visit.has_unsaved_edits = False
        return [
            _note("You have corrections that are not downloaded. Download them, or do this again to discard them."),
            *unchanged,
        ]
    warnings: list[str] = []
    try:
        with handle_warnings(warnings.append):
            sentences = _parse(data, source, Options(**{OPTIONS[name]: True for name in options}))
    except InputError as error:
        return [_note(str(error)), *unchanged]
    visit.source, visit.review, visit.key = source, Review(sentences), uuid4().hex
    visit.page, visit.position, visit.has_unsaved_edits = 0, 0, False
    words = sum(len(sentence.words) for sentence in sentences)
    summary = f"Sentences: {len(sentences):,}. Words: {words:,}. A wavy line marks a word that the model doubts."
    return [
        "".join(_note(f"Warning: {warning}.") for warning in warnings) or f"<p>{summary}</p>",
        *turn_page(visit, step=0),
        *move(visit, step=0),
    ]


def _parse(data: bytes, source: str, options: Options) -> list[Sentence]:
    too_long = InputError(
        f"{source}: is over the demo's limit of {MAX_CHARACTERS:,} characters of text or {MAX_WORDS:,} words; "
        "use `bocere parse` on your own machine"
    )
    length, stream = read_passages(data, source)
    first = next(stream, None)
    if length > (MAX_CHARACTERS if isinstance(first, Text) else MAX_UPLOAD_BYTES):
        raise too_long
    sentences, words = [], 0
    for sentence in parse_passages(NLP, [first, *stream] if first else [], document_name(source), options):
        sentences.append(sentence)
        words += len(sentence.words)
        if words > MAX_WORDS:
            raise too_long
    if not first or not sentences:
        raise InputError("There is no text to analyse.")
    return sentences


def turn_page(visit: Visit, *, step: int) -> list[str]:
    sentences = visit.review.sentences
    if not sentences:
        return ["", "", ""]
    visit.page = max(0, min(visit.page + step, (len(sentences) - 1) // PAGE_SENTENCES))
    first = visit.page * PAGE_SENTENCES
    shown = sentences[first : first + PAGE_SENTENCES]
    where = f"<p class='where'>Sentences {first + 1} to {first + len(shown)} of {len(sentences)}</p>"
    return [
        "".join(f"<section>{_title(s)}{pages.interlinear(s)}{_tree(s)}</section>" for s in shown) + where,
        "".join(f"<section>{_title(s)}{pages.word_table(s)}</section>" for s in shown) + where,
        f"<pre>{escape(format_conllu(shown))}</pre>{where}",
    ]


def move(visit: Visit, *, step: int) -> list[str]:
    review = visit.review
    if not review.sentences:
        return ["", ""]
    visit.position = max(0, min(visit.position + step, len(review.order) - 1))
    index = review.order[visit.position]
    editor = pages.editor(review.sentences[index], review.cells(index))
    button = '<button class="confirm">This sentence is right</button>'
    return [correction(visit), f'<div data-text="{visit.key}" data-sentence="{index}">{editor}{button}</div>']


def export(visit: Visit, *, output_format: str) -> dict[str, str]:
    review = visit.review
    if not review.sentences:
        raise gr.Error("Analyse a text first.", print_exception=False)
    if review.drafts:
        names = ", ".join(review.sentences[index].get("sent_id") or "" for index in review.drafts)
        gr.Warning(escape(f"Refused edits are not in the file. They wait in: {names}"))
    elif output_format == "conllu":
        visit.has_unsaved_edits = False
    content = WRITERS[output_format](review.sentences, visit.source)
    return {"name": f"{document_name(visit.source)}.{output_format}", "content": content}


def find(visit: Visit, *fields: str | None) -> str:
    try:
        header, rows = _search(visit, fields, concordance)
    except InputError as error:
        return _note(str(error))
    cut = f" The first {MAX_SHOWN_HITS} are shown, and the download has them all." if len(rows) > MAX_SHOWN_HITS else ""
    kind = "counts" if "count" in header else "concordance"
    return f"<p>{'Rows' if kind == 'counts' else 'Hits'}: {len(rows):,}.{cut}</p>" + pages.table(
        header, rows[:MAX_SHOWN_HITS], kind
    )


def export_hits(visit: Visit, *fields: str | None) -> dict[str, str]:
    try:
        header, rows = _search(visit, fields, full_table)
    except InputError as error:
        raise gr.Error(escape(str(error)), print_exception=False) from None
    return {"name": "hits.csv", "content": format_spreadsheet(header, rows)}


def _search(visit: Visit, fields: tuple[str | None, ...], to_table: Callable[[Hits], Table]) -> Table:
    *conditions, order, count_by = fields
    word, head = conditions[: len(SEARCH_FIELDS)], conditions[len(SEARCH_FIELDS) :]
    query = Query(*word, head=Conditions(*head), order=order or None)  # type: ignore[misc, arg-type]
    hits = search(visit.review.sentences, query, visit.source)
    attributes = split_names(count_by or "")
    return count_table(tabulate(hits, attributes)) if attributes else to_table(hits)


def correction(visit: Visit) -> str:
    review = visit.review
    if not review.sentences:
        return ""
    index = review.order[visit.position]
    sentence = review.sentences[index]
    state = "checked" if is_checked(sentence) else f"confidence {confidence(sentence):.0%}"
    where = f"{visit.position + 1} of {len(review.order)}, least confident first: {state}"
    return (
        _title(sentence)
        + f"<p class='where' data-edits-taken='{visit.edits_taken}'>{where}</p>"
        + _tree(sentence)
        + "".join(_note(f"Not saved. {r}") for r in review.reasons.get(index, ()))
    )


def _title(sentence: Sentence) -> str:
    return f"<h4>{escape(sentence.get('sent_id') or '')}</h4>"


def _tree(sentence: Sentence) -> str:
    name = escape(sentence.get("sent_id") or "tree")
    button = f'<button class="save-tree" data-name="{name}.svg">Save the tree as SVG</button>'
    return f"<div>{pages.tree(sentence)}{button}</div>"


def _note(message: str) -> str:
    return f'<p class="note" role="alert">{escape(message)}</p>'
