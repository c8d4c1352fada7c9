"""Find entries by id, by form and by lemma."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from ang_bocere.dictionary.cells import PAST_PARTICIPLE
from ang_bocere.dictionary.endings import Endings
from ang_bocere.dictionary.entry import Entry
from ang_bocere.dictionary.paradigms import stems
from ang_bocere.dictionary.tables import grammar_table
from ang_bocere.dictionary.variants import Variants, unmark
from ang_bocere.lang.patterns import SPELLING

MAX_ENDING = 8
# No word is longer, and trying every division of a long run of letters takes quadratic time.
MAX_LETTERS = 48
# How far a form's stem is from the dictionary's: the same letters, a common variant, or another dialect's.
SAME, NEAR, FAR = range(3)
GE = re.compile("g[eiy](?=..)")


class Reading(NamedTuple):
    """One way in which a form belongs to an entry."""

    entry: Entry
    # The cells of the paradigm that it fills: see `cells.py`.
    cells: str
    # The form as the dictionary spells it, with length marks.
    standard: str
    distance: int
    # Its ending is a late or dialectal spelling of the paradigm's.
    is_levelled: bool
    # It is a form of one of the entry's other spellings.
    is_variant: bool

    @property
    def cost(self) -> float:
        """How unusual a spelling the reading assumes."""
        return (0, 1, 3)[self.distance] + 1.5 * self.is_levelled + 0.75 * self.is_variant


class Dictionary:
    """Entries are kept as rows of text and read on demand, which keeps loading quick.

    `index` lists, under the key of each stem, `row number/table of endings/stem/1 for a variant spelling`.
    """

    def __init__(
        self, rows: list[str], index: dict[str, str], redirects: dict[str, str], tables: Mapping[str, Any]
    ) -> None:
        self.rows, self.index, self.redirects, self.tables = rows, index, redirects, tables
        self.variants = Variants(tables["variants"])
        self.endings = Endings(tables["endings"])
        self._levelled = frozenset(map(self.variants.level, self.endings.every))
        self._entries: dict[int, Entry] = {}
        self._matches = cache(self._match_ending)
        self.stems = lru_cache(maxsize=2**16)(self._parse_stems)

    @classmethod
    def from_entries(cls, entries: Iterable[Entry], redirects: Mapping[str, str] | None = None) -> "Dictionary":
        tables = {name: grammar_table(name) for name in ("endings", "variants")}
        dictionary = cls([], {}, dict(redirects or {}), tables)
        for entry in entries:
            dictionary.put(entry)
        return dictionary

    def to_json(self) -> dict[str, Any]:
        """The arguments that make this dictionary again."""
        return {"rows": self.rows, "index": self.index, "redirects": self.redirects, "tables": self.tables}

    def put(self, entry: Entry) -> None:
        """Add an entry, or replace the one with its id."""
        number = self.numbers.setdefault(entry.id, len(self.rows))
        old = self.at(number) if number < len(self.rows) else None
        self.rows[number : number + 1] = [entry.to_row()]
        self._entries[number] = entry
        if not old or _inflection(old) != _inflection(entry):
            self._reindex(number, old, entry)

    def redirect(self, old_id: str, new_id: str) -> None:
        """Remove an entry, and let its id lead to another."""
        if (number := self.numbers.pop(old_id, None)) is not None:
            self._reindex(number, self.at(number), None)
            self.rows[number] = ""
        self.redirects[old_id] = new_id

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.at, self.numbers.values())

    def __contains__(self, entry_id: str) -> bool:
        return self.redirects.get(entry_id, entry_id) in self.numbers

    def __getitem__(self, entry_id: str) -> Entry:
        """The entry with this id, or the one that it was merged into."""
        return self.at(self.numbers[self.redirects.get(entry_id, entry_id)])

    def get(self, entry_id: str | None) -> Entry | None:
        return self[entry_id] if entry_id and entry_id in self else None

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {row[: row.index("\t")]: number for number, row in enumerate(self.rows) if row}

    def paradigm(self, entry: Entry) -> dict[str, str]:
        """Each form that the headword may take, with its cells."""
        forms: dict[str, str] = {}
        for letters, table in stems(entry, entry.headword):
            for ending, cells in self.endings.of(table).items():
                form = letters + ending
                forms[form] = f"{forms[form]}+{cells}" if form in forms else cells
        return forms

    def readings(self, form: str, reach: int = FAR) -> list[Reading]:
        """What a form may be, in any spelling that is no further from the dictionary's than `reach`."""
        norm = SPELLING.fold(form)
        if len(norm) > MAX_LETTERS:
            return []
        found = self._read(norm, reach)
        if GE.match(norm):
            found += [
                reading._replace(standard="ge" + reading.standard, cells=cells)
                for reading in self._read(norm[2:], reach)
                if PAST_PARTICIPLE in reading.cells
                if (cells := "+".join(cell for cell in reading.cells.split("+") if PAST_PARTICIPLE in cell))
            ]
        return found

    def find(self, lemma: str, reach: int = NEAR) -> list[Entry]:
        """The entries whose headword this is, in any spelling, the likeliest first. An id finds its entry."""
        if lemma in self:
            return [self[lemma]]
        return sorted(costs := self.headword_costs(lemma, reach), key=lambda entry: (costs[entry], -entry.prominence))

    def headword_costs(self, lemma: str, reach: int = NEAR) -> dict[Entry, float]:
        """How unusual a spelling of each entry's headword a lemma is."""
        costs: dict[Entry, float] = {}
        has_marks = unmark(lemma) != lemma.lower()
        for reading in self.readings(lemma, reach):
            entry = reading.entry
            is_infinitive = reading.cells.startswith("Inf") and reading.standard.endswith("an")
            if is_infinitive or reading.standard in map(str.lower, (entry.headword, *entry.spellings)):
                cost = reading.cost + 0.75 * (reading.standard != entry.headword.lower() and not reading.is_variant)
                cost += 0.25 * (lemma[0].isupper() != entry.headword[0].isupper())
                cost += (0.75 if has_marks else 0.25) * (_length_pattern(reading.standard) != _length_pattern(lemma))
                costs[entry] = min(cost, costs.get(entry, cost))
        return costs

    def at(self, number: int) -> Entry:
        if number not in self._entries:
            self._entries[number] = Entry.from_row(self.rows[number])
        return self._entries[number]

    def _reindex(self, number: int, old: Entry | None, new: Entry | None) -> None:
        for key in {key for key, _ in self._listings(number, old)} if old else ():
            kept = (listing for listing in self.index.get(key, "").split() if not listing.startswith(f"{number}/"))
            self.index[key] = " ".join(kept)
        for key, listing in self._listings(number, new) if new else ():
            self.index[key] = f"{self.index.get(key, '')} {listing}".lstrip()
        self.stems.cache_clear()

    def _listings(self, number: int, entry: Entry) -> Iterator[tuple[str, str]]:
        """Another spelling's stem is listed only if no stem so far would find it."""
        known = set()
        for spelling in (entry.headword, *entry.spellings):
            is_variant = spelling != entry.headword
            for letters, table in stems(entry, spelling):
                key = self.variants.key(unmark(letters))
                if not is_variant or (key, table) not in known:
                    known.add((key, table))
                    yield key, f"{number}/{table}/{letters}/{'1' * is_variant}"

    def _read(self, norm: str, reach: int) -> list[Reading]:
        found = []
        index, variants = self.index, self.variants
        for cut in range(max(1, len(norm) - MAX_ENDING), len(norm) + 1):
            stem, ending = norm[:cut], norm[cut:]
            if ending not in self.endings.every and variants.level(ending) not in self._levelled:
                continue
            near = variants.key(stem)
            for key in (near, *variants.respell(near)) if reach == FAR and cut > 1 else (near,):
                if key not in index:
                    continue
                for number, table, letters, plain, is_variant in self.stems(key):
                    # A double consonant is as often written single at the end of a word.
                    distance = FAR if key != near else SAME if plain in (stem, norm + norm[-1]) else NEAR
                    if distance <= reach:
                        for standard, cells, is_levelled in self._matches(table, ending):
                            entry = self.at(number)
                            found.append(Reading(entry, cells, letters + standard, distance, is_levelled, is_variant))
        return found

    def _parse_stems(self, key: str) -> list[tuple[int, str, str, str, bool]]:
        """Each stem with this key: its entry's row, table of endings, spelling and norm, and if it is a variant."""
        listings = (listing.split("/") for listing in self.index.get(key, "").split())
        return [(int(row), table, letters, unmark(letters), bool(flag)) for row, table, letters, flag in listings]

    def _match_ending(self, table: str, ending: str) -> list[tuple[str, str, bool]]:
        """The table's endings that this one is, or is a spelling of, with their cells."""
        level = self.variants.level
        endings = self.endings.of(table).items()
        return [(own, cells, own != ending) for own, cells in endings if own == ending or level(own) == level(ending)]


_inflection = attrgetter("headword", "genders", "verb_class", "labels", "spellings", "forms")


def _length_pattern(word: str) -> list[bool]:
    """Which syllables are long."""
    return [unmark(vowel) != vowel for vowel in re.findall("[aeiouyæāēīōūȳǣ]+", word.lower())]
