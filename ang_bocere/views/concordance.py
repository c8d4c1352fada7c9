"""Search results as tables: a header and rows."""

from collections.abc import Sequence

from ang_bocere.search import Corpus, Counts, Hits
from ang_bocere.search.counts import Group
from ang_bocere.search.hits import PLACES

Table = tuple[Sequence[str], Sequence[Sequence[object]]]

MAX_MATCH_WORDS = 8
NO_VALUE = "(none)"
_CELLS = ("form", "lemma", "upos", "feats", "deprel")
_PLACE = ("file", "sent_id", *PLACES)
_OF_A_WORD = {"Word": "match", "Right": "right", "Lemma": "lemma", "UPOS": "upos", "Relation": "deprel"}


def concordance(hits: Hits) -> Table:
    """Each hit in its context, and then its word's analysis or each node's form."""
    columns = {"Reference": "citation", "Left": "left"}
    if hits.request.focus or len(hits.shown) == 1:
        return [*columns, *_OF_A_WORD], _rows(hits, [*columns.values(), *_OF_A_WORD.values()])
    forms = [f"{node}.form" for node in hits.shown]
    rows = _rows(hits, [*columns.values(), "match", "right", *forms])
    return [*columns, "Match", "Right", *forms], [(*row[:2], _shortened(row[2]), *row[3:]) for row in rows]


def _shortened(match: str) -> str:
    """One long match would widen every row."""
    words = match.split(" ")
    half = MAX_MATCH_WORDS // 2
    return " ".join([*words[:half], "…", *words[-half:]]) if len(words) > MAX_MATCH_WORDS + 1 else match


def full_table(hits: Hits) -> Table:
    """A row for each hit, with columns for the word and its head, or for each node of a request."""
    if hits.request.focus:
        names = [*_PLACE, "left", "form", "right", *_CELLS[1:], *(f"head_{cell}" for cell in _CELLS), "order"]
    else:
        nodes = [f"{node}.{cell}" for node in hits.shown for cell in ("id", *_CELLS)]
        names = [*_PLACE, "left", "match", "right", *nodes]
    if any(text.genre for text in hits.corpus.texts):
        names = ["text", "genre", *names[1:]]
    return names, _rows(hits, names)


def _rows(hits: Hits, names: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*map(hits.column, names), strict=True))


def count_table(counts: Counts) -> Table:
    """For a reader: the totals are rows, and a text's row for a value is left out where it would count nothing."""
    rows: list[list[object]] = []
    for group in [*counts.groups, counts.whole]:
        name = [group.name or NO_VALUE] if counts.by else []
        lines = [([value or NO_VALUE for value in values], group.counts[values]) for values in _present(counts, group)]
        total = ["Total", *[""] * len(counts.columns)][: len(counts.columns) or not counts.by]
        for labels, count in [*(lines if counts.columns else []), (total, group.total)]:
            percent = (group if counts.columns else counts.whole).percent(count)
            rows.append([*name, *labels, count, percent, group.per_thousand(count)])
        rows[-1].append(group.words)
    header = [*filter(None, [counts.by]), *counts.columns] or [""]
    header += ["count", "%", "per 1,000 words", "words"]
    return header, [row + [None] * (len(header) - len(row)) for row in rows]


def _present(counts: Counts, group: Group) -> list[tuple[str, ...]]:
    return [values for values in counts.values if values in group.counts]


def count_data(counts: Counts) -> Table:
    """For a spreadsheet or a program: the totals are columns, so the counts add up, and every text has every value."""
    rows = []
    values = counts.values if counts.columns else [()]
    for group in counts.groups if counts.by else [counts.whole]:
        name = [group.name] if counts.by else []
        base = group if counts.columns else counts.whole
        for labels in values:
            count = group.counts[labels]
            shares = map(_rounded, (base.percent(count), group.per_thousand(count)))
            rows.append([*name, *labels, count, *shares, base.total, group.words])
    header = [*filter(None, [counts.by]), *counts.columns, "count", "percent", "per_1000_words", "total", "words"]
    return header, rows


def _rounded(share: float | None) -> object:
    return "" if share is None else round(share, 3)


def works_table(corpus: Corpus) -> Table:
    words = corpus.count_words("work")
    return ["work", "title", "genre", "words"], [[t.name, t.title, t.genre, words[t.name]] for t in corpus.texts]
