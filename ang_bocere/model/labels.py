"""The labels that a model can give."""

from dataclasses import dataclass, field

from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.universal import ROOT


@dataclass
class Labels:
    """The inventories. `xpos_of` and `feats_of` list what the training data pairs with each UPOS.

    Only a number may have one of the `numeral_relations`. With `neighbours`, a word may have only the tags that
    `upos_of` lists for it and for that many words near it.
    """

    upos: list[str]
    xpos: list[str]
    feats: list[str]
    deprel: list[str]
    xpos_of: dict[str, list[str]]
    feats_of: dict[str, list[str]]
    numeral_relations: list[str] = field(default_factory=list)
    has_trees: bool = True
    neighbours: int = 0
    upos_of: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def empty(cls) -> "Labels":
        return cls([], [BLANK], [BLANK], [ROOT], {}, {}, has_trees=False)
