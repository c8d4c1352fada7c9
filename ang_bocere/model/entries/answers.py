"""What the lemmatiser makes of frequent words, worked out in training and read on demand."""

from dataclasses import dataclass, field

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.model.entries.chances import Chances
from ang_bocere.model.entries.options import label_of
from ang_bocere.ud.sentence import BLANK

# Before the norm of a word with a capital.
CAPITAL = "^"


@dataclass
class AnswerTable:
    """A word's row has a line `clue number, whether length marks matter, chances` and then, for each likely tag,
    a line `tag, clue number, whether features matter, chances`. Where they matter, the features that the treebanks
    give the word have a line each: `tag and features, chances`. The cells are tab-separated.

    A chance is `probability/row in the dictionary`, or for a guess `probability/class/headword/gloss`.
    """

    rows: dict[str, str] = field(default_factory=dict)
    clues: list[str] = field(default_factory=list)

    def row(self, norm: str, is_capitalised: bool, is_marked: bool) -> str:
        """It is empty for a word that has to be worked out."""
        row = self.rows.get(CAPITAL + norm if is_capitalised else norm, "")
        return "" if is_marked and row and row.split("\t", 2)[1] == "1" else row

    def tag_clue(self, row: str) -> str:
        return self.clues[int(row[: row.index("\t")])]

    def feats_clue(self, row: str, upos: str) -> str | None:
        cells = _line(row, upos)
        return self.clues[int(cells[0])] if cells else None

    def shares(self, dictionary: Dictionary, row: str) -> Chances:
        return _read_chances(dictionary, row.partition("\n")[0].split("\t")[2:])

    def chances(self, dictionary: Dictionary, row: str, upos: str, feats: str) -> Chances:
        """It is empty if they have to be worked out."""
        cells = _line(row, upos)
        if feats != BLANK and cells[1:2] == ["1"]:
            return _read_chances(dictionary, _line(row, f"{upos} {feats}"))
        return _read_chances(dictionary, cells[2:])


class AnswerWriter:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._rows: dict[str, str] = {}
        self._clues: dict[str, int] = {}

    def add_word(self, key: str, clue: str, shares: Chances, *, lengths_matter: bool) -> None:
        self._rows[key] = "\t".join([self._number(clue), str(int(lengths_matter)), *self._cells(shares)])

    def add_tag(self, key: str, upos: str, clue: str, chances: Chances, *, feats_matter: bool) -> None:
        self._rows[key] += "\n" + "\t".join([upos, self._number(clue), str(int(feats_matter)), *self._cells(chances)])

    def add_feats(self, key: str, upos: str, feats: str, chances: Chances) -> None:
        self._rows[key] += "\n" + "\t".join([f"{upos} {feats}", *self._cells(chances)])

    def table(self) -> AnswerTable:
        return AnswerTable(dict(sorted(self._rows.items())), list(self._clues))

    def _number(self, clue: str) -> str:
        return str(self._clues.setdefault(clue, len(self._clues)))

    def _cells(self, chances: Chances) -> list[str]:
        numbers = self._dictionary.numbers
        return [
            f"{chance:.3f}/{numbers[e.id]}" if e.id else f"{chance:.3f}/{e.word_class}/{e.headword}/{e.gloss}"
            for chance, e in chances.values()
        ]


def _line(row: str, heading: str) -> list[str]:
    """The cells after a line's first."""
    line = row.partition(f"\n{heading}\t")[2].partition("\n")[0]
    return line.split("\t") if line else []


def _read_chances(dictionary: Dictionary, cells: list[str]) -> Chances:
    chances: Chances = {}
    for cell in cells:
        chance, place, *guess = cell.split("/", 3)
        entry = Entry("", guess[0], place, guess[1]) if guess else dictionary.at(int(place))
        chances[entry.id or label_of(entry)] = float(chance), entry
    return chances
