"""Tables that read well in a terminal and are Markdown too."""

from collections.abc import Mapping, Sequence
from typing import Any

ABBREVIATIONS = ("upos", "xpos", "feats", "uas", "las")
HEADINGS = {"las_given": "LAS, given", "las_unmoved": "LAS, unmoved arcs"}


def format_table(header: Sequence[str], rows: Sequence[Sequence[object]], right: Sequence[str] = ()) -> str:
    """Columns that hold numbers, and those named in `right`, are set to the right."""
    cells = [list(header), *([_format_cell(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    is_numeric = [
        name in right or any(isinstance(row[i], int | float) for row in rows) for i, name in enumerate(header)
    ]
    columns = list(zip(widths, is_numeric, strict=True))
    lines = [
        [
            cell.rjust(width) if numeric else cell.ljust(width)
            for cell, (width, numeric) in zip(row, columns, strict=True)
        ]
        for row in cells
    ]
    lines.insert(1, ["-" * (width - 1) + (":" if numeric else "-") for width, numeric in columns])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def format_scores(title: str, table: Mapping[str, Mapping[str, Any]]) -> str:
    """A row for each key, and a column for each score that any row has."""
    names = list(dict.fromkeys(name for row in table.values() for name in row))
    header = [title, *map(_heading, names)]
    return format_table(header, [[key, *map(row.get, names)] for key, row in table.items()])


def _heading(name: str) -> str:
    words = " ".join(word.upper() if word in ABBREVIATIONS else word for word in name.lower().split("_"))
    return HEADINGS.get(name, words[:1].upper() + words[1:])


def _format_cell(cell: object) -> str:
    if isinstance(cell, int | float):
        return f"{cell:,.2f}" if isinstance(cell, float) else f"{cell:,}"
    return "" if cell is None else str(cell).replace("|", "\\|")
