"""The options of frequent forms, worked out in advance and kept as short texts, which are read on demand."""

from dataclasses import dataclass, field

from ang_bocere.dictionary import Dictionary
from ang_bocere.dictionary.compounds import Split, join
from ang_bocere.model.entries.options import Option, label_of

# After a norm, for its far options.
FAR_MARK = "*"


@dataclass
class OptionTable:
    """An option is `row/number in shapes/score`, and for a compound also `/first element/its gloss`."""

    options: dict[str, str] = field(default_factory=dict)
    # A kind, its cells and its long syllables.
    shapes: list[tuple[str, str, int | None]] = field(default_factory=list)

    @classmethod
    def of(cls, dictionary: Dictionary, found: dict[str, list[Option]]) -> "OptionTable":
        shapes: dict[tuple[str, str, int | None], int] = {}

        def write(option: Option) -> str:
            shape = shapes.setdefault((option.kind, option.cells, option.longs), len(shapes))
            split = option.split
            text = f"{dictionary.numbers[split.last if split else option.label]}/{shape}/{option.score:.1f}"
            return f"{text}/{split.letters}/{split.gloss}" if split else text

        return cls({key: "\t".join(map(write, options)) for key, options in sorted(found.items())}, list(shapes))

    def read(self, dictionary: Dictionary, key: str) -> list[Option]:
        options = []
        for text in filter(None, self.options[key].split("\t")):
            row, shape, score, *first = text.split("/", 4)
            entry, split = dictionary.at(int(row)), None
            if first:
                split = Split(first[0], first[1], last=entry.id)
                entry = join(split.letters, split.gloss, entry)
            options.append(Option(entry.id or label_of(entry), entry, *self.shapes[int(shape)], float(score), split))
        return options
