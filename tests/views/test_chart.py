from collections import Counter

from ang_bocere.search.counts import Counts, Group
from ang_bocere.views.chart import chart_counts


def bars(columns, long, short):
    groups = [Group("long", Counter(long), 2000), Group("short", Counter(short), 100), Group("none", Counter(), 50)]
    chart = chart_counts(Counts(columns, Group("Total", Counter(long) + Counter(short), 2150), "text", groups))
    return [tuple(bar.values()) for bar in chart["bars"]]


def test_texts_are_compared_by_their_rates():
    assert bars((), {(): 4}, {(): 1}) == [("", "short", 10, 1), ("", "long", 2, 4)]


def test_values_are_compared_by_their_shares_of_each_text():
    assert bars(("Case",), {("Dat",): 3, ("",): 1}, {("Dat",): 1}) == [
        ("long", "Dat", 75, 3),
        ("long", "(none)", 25, 1),
        ("short", "Dat", 100, 1),
        ("short", "(none)", 0, 0),
    ]
