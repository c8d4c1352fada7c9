"""The labels that a model can give."""

from dataclasses import dataclass, field

ROOT = "root"


@dataclass
class Labels:
    """The inventories. `xpos_of` and `feats_of` list what the training data pairs with each UPOS.

    Only a number may have one of the `numeral_relations`.
    """

    upos: list[str]
    xpos: list[str]
    feats: list[str]
    deprel: list[str]
    xpos_of: dict[str, list[str]]
    feats_of: dict[str, list[str]]
    numeral_relations: list[str] = field(default_factory=list)
