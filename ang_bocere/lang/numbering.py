"""Tell the editor's numbers from the figures that count something.

A figure is the editor's only where a series or the layout shows it to be. In doubt it is a word, since a stray
number does less harm than a lost one.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from ang_bocere.lang.figures import Figure
from ang_bocere.lang.references import LINE, NOTE, SECTION, YEAR

YEARS = range(400, 1200)
LINE_STEP = 5
# How many figures apart two members of a series may be, and how many are searched for a missing member.
_NEAR, _FAR = 4, 100
# Figures that are closer than this many tokens are a list, as in "2, 3 oððe 4".
_SHORTEST_VERSE = 4


def read_numbering(figures: list[Figure]) -> dict[int, str]:
    """The kind of each figure that is a reference, by the index of its token. The surest rules go first."""
    kinds = _notes(figures) | _years(figures)
    figures = [figure for figure in figures if figure in kinds or not (figure.is_joined or figure.before_punctuation)]
    for rule in (_every_line, _verses, _some_lines, _lone_numbers):
        kinds |= rule([figure for figure in figures if figure not in kinds])
    verses = [figure for figure in figures if kinds.get(figure) == SECTION]
    kinds |= dict.fromkeys(_missing_verses(verses, [figure for figure in figures if figure not in kinds]), SECTION)
    return {figure.index: kinds[figure] for figure in figures if figure in kinds}


def _notes(figures: list[Figure]) -> dict[Figure, str]:
    """A figure set close after a word. A sign or a large number must also be in a series."""
    appended = [figure for figure in figures if figure.is_appended]
    found = [figure for figure in appended if figure.value < 100 and not figure.is_sign]
    for first, second in pairwise(appended):
        found += [first, second] if second.value == first.value + 1 else []
    return dict.fromkeys(found, NOTE)


def _years(figures: list[Figure]) -> dict[Figure, str]:
    """The year before an annal's `Her` or near such a year, and a number with a point that opens a paragraph."""
    sure = [f for f in figures if f.before_annal and (f.opens_line or (f.after_stop and not f.is_sign))]
    centuries = {figure.value // 100 + step for figure in sure if figure.value in YEARS for step in (-1, 0, 1)}
    others = [
        figure
        for figure in figures
        if figure.opens_line
        and figure.after_stop
        and (figure.before_point or (figure.before_capital and figure.value // 100 in centuries))
    ]
    return dict.fromkeys(sure + others, YEAR)


def _pairs(figures: list[Figure]) -> Iterator[tuple[Figure, Figure]]:
    """The figures that are near enough to follow each other in a series."""
    for position, first in enumerate(figures):
        for second in figures[position + 1 : position + 1 + _NEAR]:
            yield first, second


def _are_in_step(first: Figure, second: Figure) -> bool:
    """Whether two figures in one margin differ as their lines do."""
    share_margin = (first.opens_line and second.opens_line) or (first.ends_line and second.ends_line)
    return share_margin and second.value - first.value == second.line - first.line > 0


def _every_line(figures: list[Figure]) -> dict[Figure, str]:
    margin = [figure for figure in figures if figure.is_in_margin]
    steps = [(a, b) for a, b in _pairs(margin) if b.value == a.value + 1 and _are_in_step(a, b)]
    found = {figure for pair in steps if not any(member.is_sign for member in pair) for figure in pair}
    before, after = {b: a for a, b in steps}, dict(steps)
    # A line may open with "and". So a sign needs both its neighbours, unless the series starts or ends with it.
    values = {figure.value for figure in figures}
    for sign in (figure for figure in margin if figure.is_sign):
        if sign in before and sign in after:
            found |= {before[sign], sign, after[sign]}
        elif (before.get(sign) in found and sign.value + 1 not in values) or (
            after.get(sign) in found and sign.value - 1 not in values
        ):
            found.add(sign)
    return dict.fromkeys(found, LINE)


def _verses(figures: list[Figure]) -> dict[Figure, str]:
    """Figures that count on by one where a verse could start, or for long enough anywhere."""
    numbers = [figure for figure in figures if not figure.is_sign]
    signs = {figure.value for figure in figures if figure.is_sign}

    def follows(first: Figure, second: Figure) -> bool:
        return second.value == first.value + 1 + (first.value + 1 in signs)

    openings = [figure for figure in numbers if figure.after_stop or figure.opens_line or figure.before_opening]
    found = [figure for pair in _pairs(openings) if follows(*pair) for figure in pair]
    # A selection skips verses.
    for first, second in pairwise(figure for figure in openings if figure.is_between_sentences):
        found += [first, second] if 0 < second.value - first.value < _NEAR else []
    for is_series, run in groupby(pairwise(numbers), lambda pair: follows(*pair) and _are_far_apart(*pair)):
        if is_series and len(steps := list(run)) > 2:
            found += [figure for pair in steps for figure in pair]
    return dict.fromkeys(found, SECTION)


def _are_far_apart(first: Figure, second: Figure) -> bool:
    return second.index - first.index >= _SHORTEST_VERSE


def _some_lines(figures: list[Figure]) -> dict[Figure, str]:
    """Numbers on every fifth line or so. Prose that was set anew has them out of step, or among its words."""
    numbers = [figure for figure in figures if not figure.is_sign]
    fives = [figure for figure in numbers if figure.value % LINE_STEP == 0]
    found: dict[Figure, str] = {}

    def follows(pair: tuple[Figure, Figure]) -> bool:
        return pair[1].value == pair[0].value + LINE_STEP and _are_far_apart(*pair)

    for is_series, run in groupby(pairwise(fives), follows):
        if is_series and len(steps := list(run)) > 1:
            found |= {figure: LINE if figure.is_in_margin else SECTION for pair in steps for figure in pair}
    for first, second in _pairs([figure for figure in numbers if figure.is_in_margin]):
        step = second.value - first.value
        is_regular = _are_in_step(first, second) and (first.value % step == 0 or first.value == 1)
        if is_regular or (step == LINE_STEP and first.value % step == 0 and second.line - first.line > 1):
            found[first] = found[second] = LINE
    return found | {figure: LINE for figure in fives if figure.is_in_margin and figure.value == figure.line}


def _lone_numbers(figures: list[Figure]) -> dict[Figure, str]:
    found = {}
    for figure in (figure for figure in figures if not figure.is_sign):
        is_round = figure.value % LINE_STEP == 0
        if figure.is_apart:
            found[figure] = LINE if is_round or not figure.opens_line else SECTION
        elif figure.opens_line and figure.is_between_sentences and figure.value in YEARS:
            found[figure] = YEAR
        elif figure.before_opening and (figure.after_punctuation or figure.opens_line):
            found[figure] = LINE if is_round and figure.ends_line else SECTION
        elif figure.value == 1 and figure.is_between_sentences:
            found[figure] = SECTION
    return found


def _missing_verses(verses: list[Figure], others: list[Figure]) -> Iterator[Figure]:
    """The figures that carry a series on, forwards from each of its members and then backwards from the next."""
    indices = [figure.index for figure in others]

    def between(first: Figure | None, second: Figure | None) -> range:
        start = bisect_right(indices, first.index) if first else 0
        return range(start, bisect_left(indices, second.index) if second else len(others))

    for first, second in pairwise([None, *verses, None]):
        while first:
            value = first.value + 1
            candidates = [others[i] for i in between(first, second)[:_FAR] if others[i].value == value]
            if second and second.value == value:
                break
            is_enclosed = second is not None and value < second.value < value + _NEAR
            chosen = _enclosed(candidates, first, second) if second and is_enclosed else _outermost(candidates, first)
            if not chosen:
                break
            yield (first := chosen)
        while second and not (first and first.value == second.value - 1):
            candidates = [others[i] for i in between(first, second)[-_FAR:] if others[i].value == second.value - 1]
            if second := _outermost(candidates, second):
                yield second


def _likeness(figure: Figure, *neighbours: Figure) -> int:
    """How much a figure looks like a verse number, in a series with these neighbours."""
    return (
        3 * figure.before_and
        + 3 * figure.before_opening
        + 3 * (figure.opens_line and all(neighbour.opens_line for neighbour in neighbours))
        + 2 * (figure.after_stop and all(neighbour.after_stop for neighbour in neighbours))
        + figure.is_between_sentences
    )


def _likeliest(candidates: list[Figure], *neighbours: Figure) -> Figure | None:
    """None if two are equally likely, since one of them is a word."""
    scores = [_likeness(figure, *neighbours) for figure in candidates]
    return candidates[scores.index(max(scores))] if scores and scores.count(max(scores)) == 1 else None


def _enclosed(candidates: list[Figure], first: Figure, second: Figure) -> Figure | None:
    """The number that is missing between two others. The edition may have skipped it, so it must look like them."""
    figure = _likeliest(candidates, first, second)
    if figure is None or not (first.after_punctuation and second.after_punctuation):
        return figure
    # After a comma, a sign is more likely "and" than a verse that starts in the middle of a sentence.
    follows_pause = figure.after_punctuation and not (figure.is_sign and second.after_stop)
    return figure if follows_pause or _likeness(figure, first, second) else None


def _outermost(candidates: list[Figure], neighbour: Figure) -> Figure | None:
    """The number that would be the first or the last of a series, which takes more to show."""
    figure = _likeliest(candidates, neighbour)
    if figure is None or figure.opens_text:
        return figure
    shares_margin = figure.opens_line and neighbour.opens_line
    # A name after a sign has its capital anyway.
    has_capital = figure.before_capital and (shares_margin or not figure.is_sign)
    opens_verse = figure.before_opening or figure.before_and or has_capital
    return figure if opens_verse and (figure.after_punctuation or figure.opens_line) else None
