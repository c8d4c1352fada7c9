"""The cells of a paradigm that a form fills.

`Nom,Acc.Sing+Gen.Plur` is the nominative or accusative singular, or the genitive plural. A feature that a cell does
not name may have any value, so the empty text fits everything.
"""

from functools import cache

from ang_bocere.ud.sentence import parse_pairs

VALUES = {
    "Case": ("Nom", "Acc", "Gen", "Dat", "Ins"),
    "Number": ("Sing", "Plur", "Dual"),
    "Gender": ("Masc", "Fem", "Neut"),
    "Degree": ("Pos", "Cmp", "Sup"),
    "VerbForm": ("Fin", "Inf", "Part"),
    "Mood": ("Ind", "Sub", "Imp"),
    "Tense": ("Pres", "Past"),
    "Person": ("1", "2", "3"),
    "Polarity": ("Neg",),
}
_FEATURE_OF = {value: name for name, values in VALUES.items() for value in values}
PAST_PARTICIPLE = "Part.Past"


@cache
def parse_cells(cells: str) -> tuple[dict[str, frozenset[str]], ...]:
    """The values that each cell allows. A mood implies a finite verb."""
    parsed = []
    for cell in cells.split("+"):
        choices = [choice.split(",") for choice in cell.split(".") if choice]
        values = {_FEATURE_OF[choice[0]]: frozenset(choice) for choice in choices}
        parsed.append({"VerbForm": frozenset(["Fin"])} | values if "Mood" in values else values)
    return tuple(parsed)


@cache
def count_clashes(cells: str, feats: str) -> int:
    """In how many features a FEATS cell differs from the nearest of the cells."""
    given = _values(feats)
    return min(
        [
            len([name for name, values in cell.items() if name in given and values.isdisjoint(given[name])])
            for cell in parse_cells(cells)
        ]
    )


@cache
def _values(feats: str) -> dict[str, list[str]]:
    return {name: value.split(",") for name, value in ({"Degree": "Pos"} | parse_pairs(feats)).items()}


def narrow(cells: str, common: str) -> str:
    """Add the same values to every cell."""
    return "+".join(".".join(filter(None, (common, cell))) for cell in cells.split("+"))
