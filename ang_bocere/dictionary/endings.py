"""The tables of endings, spelled out."""

from collections.abc import Mapping
from functools import cache

from ang_bocere.dictionary.cells import narrow
from ang_bocere.dictionary.variants import VOWELS

# After a table's name: only the endings that begin with a vowel, for a stem such as engl- of engel.
BEFORE_VOWEL = "*"


class Endings:
    """`endings.toml` explains the tables. A name that is no table's stands for its cells, with no ending."""

    def __init__(self, tables: Mapping[str, Mapping[str, str]]) -> None:
        self._tables = tables
        self.of = cache(self._spell_out)
        self.every = frozenset(ending for name in tables for ending in self.of(name))

    def _spell_out(self, name: str) -> dict[str, str]:
        """Each ending of a table, with its cells."""
        if name.endswith(BEFORE_VOWEL):
            return {ending: cells for ending, cells in self.of(name[:-1]).items() if VOWELS.match(ending)}
        if name not in self._tables:
            return {"": name}
        table = self._tables[name]
        rows = [row for other in table.get("like", ()) for row in self.of(other).items()]
        for key, value in table.items():
            if key.startswith("-"):
                cells, _, following = value.partition(">")
                tails = self.of(following) if following else {"": ""}
                rows += [(key[1:] + tail, narrow(more, cells) if more else cells) for tail, more in tails.items()]
        endings: dict[str, list[str]] = {}
        for ending, cells in rows:
            endings.setdefault(ending, []).append(narrow(cells, table.get("all", "")))
        return {ending: "+".join(dict.fromkeys(cells)) for ending, cells in endings.items()}
