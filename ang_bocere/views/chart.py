"""Counts as the bars of a chart."""

from typing import TypedDict

from ang_bocere.search import Counts
from ang_bocere.search.counts import Group
from ang_bocere.views.concordance import NO_VALUE

MAX_VALUES = 12
MAX_GROUPS = 20


class Bar(TypedDict):
    group: str
    label: str
    size: float
    count: int


class Chart(TypedDict):
    caption: str
    bars: list[Bar]


def chart_counts(counts: Counts) -> Chart:
    """Texts differ in length, so they are compared by rates or percentages, and never by their counts."""
    with_hits = [group for group in counts.groups if group.total]
    groups = sorted(with_hits, key=lambda group: -group.total)[:MAX_GROUPS]
    values = counts.values[:MAX_VALUES] if counts.columns else []
    if not counts.columns:
        caption = "Hits per 1,000 words"
        bars = [_bar("", group.name, group.per_thousand(group.total), group.total) for group in groups]
        bars.sort(key=lambda bar: -bar["size"])
    else:
        caption = f"Percentage of the hits in each {counts.by}" if counts.by else "Percentage of the hits"
        bars = [
            _share(group, labels, counts) for group in (groups if counts.by else [counts.whole]) for labels in values
        ]
    if len(groups) < len(with_hits):
        caption += f". Only the {MAX_GROUPS} with the most hits are shown"
    if values and len(values) < len(counts.values):
        caption += f". Only the {MAX_VALUES} commonest values are shown"
    return {"caption": f"{caption}.", "bars": bars}


def _share(group: Group, values: tuple[str, ...], counts: Counts) -> Bar:
    label, count = ", ".join(value or NO_VALUE for value in values), group.counts[values]
    return _bar((group.name or NO_VALUE) if counts.by else "", label, group.percent(count), count)


def _bar(group: str, label: str, size: float | None, count: int) -> Bar:
    return {"group": group, "label": label or NO_VALUE, "size": size or 0.0, "count": count}
