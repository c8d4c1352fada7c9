"""What a list of forms says that a word could be: its word classes, genders, cases and so on."""

from dataclasses import dataclass

from ang_bocere.lang.spelling import Spelling

MIN_STEM = 2
MIN_COMPOUND_PART = 3
LOOKUPS = 3


@dataclass
class Traits:
    """Bit sets over `names`, under loose keys. `endings` are those that may follow a stem."""

    names: list[str]
    forms: dict[str, int]
    stems: dict[str, int]
    endings: list[str]

    def __post_init__(self) -> None:
        self._endings = frozenset(self.endings)
        self._longest = max(map(len, self.endings), default=0)

    @classmethod
    def none(cls) -> "Traits":
        return cls([], {}, {}, [])

    def of(self, norm: str, spelling: Spelling) -> tuple[int, int, int]:
        """The traits of the form itself, of its possible stems, and else of its last element."""
        key = spelling.unprefixed(spelling.loosen(norm))
        of_form = self.forms.get(key, 0)
        of_stems = 0
        for cut in range(max(MIN_STEM, len(key) - self._longest), len(key) + 1):
            if key[cut:] in self._endings:
                of_stems |= self.stems.get(key[:cut], 0)
        if not of_form:
            for cut in range(1, len(key) - MIN_COMPOUND_PART + 1):
                if of_element := self.forms.get(key[cut:]):
                    return 0, of_stems, of_element
        return of_form, of_stems, 0
