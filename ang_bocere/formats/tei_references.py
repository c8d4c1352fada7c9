"""The reference that a TEI edition gives to each point of its text."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from ang_bocere.formats.extracts import as_label
from ang_bocere.formats.markup import Element, local_name
from ang_bocere.formats.tei_rules import LEFT_OUT, SECOND_BEST, XML_ID

DIVISIONS = frozenset("div div0 div1 div2 div3 div4 div5 div6 div7".split())
NUMBERED = DIVISIONS | {"p", "ab", "s", "l", "lg", "line"}
# These are cited by their own number, and not by the page's lines that cross them.
UNITS = frozenset({"s", "l"})


class References:
    """Follows a reader through the document. `current` joins the numbers that hold, from the outermost inwards."""

    def __init__(self, root: Element) -> None:
        self._counted = _count_lines(root, "l") | _count_lines(root, "lb")
        self._numbers: list[str] = []
        self._id = ""
        self._is_in_unit = False
        self._milestones: dict[str, str] = {}
        self._line = ""

    @property
    def current(self) -> str:
        points = [] if self._is_in_unit else [*self._milestones.values()] or [self._line] * bool(self._line)
        return self._id if self._id and not points else ".".join([*self._numbers, *points])

    @contextmanager
    def inside(self, element: Element, name: str) -> Iterator[None]:
        outer = self._numbers, self._id, self._is_in_unit
        milestones = self._milestones
        number, xml_id = self._number(element), element.get(XML_ID)
        if number:
            self._numbers, self._id = [*self._numbers, number], ""
        elif xml_id:
            self._id = xml_id
        self._is_in_unit |= name in UNITS and bool(number or xml_id)
        yield
        self._numbers, self._id, self._is_in_unit = outer
        if name in DIVISIONS:
            self._milestones = milestones

    def pass_line_break(self, element: Element) -> None:
        self._line = self._number(element)

    def pass_milestone(self, element: Element) -> None:
        """A new chapter ends the verse, which was first named after it."""
        unit, units = element.get("unit", ""), list(self._milestones)
        kept = units[: units.index(unit)] if unit in units else units
        if number := as_label(element.get("n")):
            self._milestones = {name: self._milestones[name] for name in kept} | {unit: number}

    def _number(self, element: Element) -> str:
        return as_label(element.get("n")) or self._counted.get(element, "")


def _count_lines(root: Element, name: str) -> dict[Element, str]:
    """Numbers for the lines that have none, counted from those that do within a division, or a page for `<lb>`."""
    if len({bool(line.get("n")) for line in root.iter(f"{{*}}{name}")}) < 2:
        return {}
    numbers = {}
    for _, group in groupby(_lines_with_scopes(root, name), lambda pair: pair[1]):
        lines = [line for line, _ in group]
        printed = [_as_integer(line.get("n", "")) for line in lines]
        steps = [not line.get("n") and line.get("part") not in ("M", "F") for line in lines]
        first = next((position for position, number in enumerate(printed) if number is not None), None)
        if first is None:
            continue
        count = (printed[first] or 0) - 1 - sum(steps[:first])
        for line, number, step in zip(lines, printed, steps, strict=True):
            count = count + step if number is None else number
            numbers[line] = str(count) if count > 0 else ""
    return numbers


def _as_integer(number: str) -> int | None:
    return int(number) if number.isdecimal() and len(number) < 10 else None


def _lines_with_scopes(root: Element, name: str) -> Iterator[tuple[Element, Element | None]]:
    page = None
    for element in root.iter(f"{{*}}{name}", "{*}pb", "{*}cb"):
        ancestors = {ancestor: local_name(ancestor) for ancestor in element.iterancestors()}
        if local_name(element) != name:
            page = element
        elif LEFT_OUT.isdisjoint(ancestors.values()) and SECOND_BEST.isdisjoint(ancestors.values()):
            division = next((ancestor for ancestor, kind in ancestors.items() if kind in DIVISIONS), None)
            yield element, page if name == "lb" else division
