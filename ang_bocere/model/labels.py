"""The labels that a model can give."""

from dataclasses import dataclass, field

from ang_bocere.ud.layers import DEPREL, HEAD, LEARNT, Layer
from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.universal import ROOT

# Relations are scored once the heads are chosen, from these two vectors of each word.
AS_DEPENDENT, AS_HEAD = "as_dependent", "as_head"


@dataclass
class Labels:
    """The inventories. `xpos_of` and `feats_of` list what the training data pairs with each UPOS.

    Only a number may have one of the `numeral_relations`. With `neighbours`, a word may have only the tags that
    `upos_of` lists for it and for that many words near it. With `valid_trees`, trees keep to UD's rules.

    Each of the `clashes` is a relation, a feature of the dependent and one of the head, which the training data seldom
    has together. The last is empty if the head does not matter: `("nsubj", "Case=Acc", "")`.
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
    entity: list[str] = field(default_factory=list)
    valid_trees: bool = False
    clashes: list[tuple[str, str, str]] = field(default_factory=list)

    @classmethod
    def empty(cls) -> "Labels":
        return cls([], [BLANK], [BLANK], [ROOT], {}, {}, has_trees=False)

    def of(self, layer: Layer) -> list[str]:
        return getattr(self, layer.name)

    def bundles_of(self, upos: str) -> list[int]:
        """The numbers of the FEATS that a word with this tag may have."""
        paired = set(self.feats_of.get(upos) or self.feats)
        return [number for number, bundle in enumerate(self.feats) if bundle in paired]

    @property
    def layers(self) -> list[Layer]:
        """Those that the network has a part for."""
        return [layer for layer in LEARNT if layer is HEAD or self.of(layer)]

    @property
    def outputs(self) -> list[str]:
        """The names of what the network returns, in order."""
        names = ([AS_DEPENDENT, AS_HEAD] if layer is DEPREL else [layer.name] for layer in self.layers)
        return [name for group in names for name in group]
