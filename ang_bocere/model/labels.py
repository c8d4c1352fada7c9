"""The labels that a model can give."""

from dataclasses import dataclass

ROOT = "root"


@dataclass
class Labels:
    """The inventories. `xpos_of` and `feats_of` list what the training data pairs with each UPOS.

    `numeral_relations` are those that only a number may have, and `numeral_characters` spell numbers.
    """

    upos: list[str]
    xpos: list[str]
    feats: list[str]
    deprel: list[str]
    xpos_of: dict[str, list[str]]
    feats_of: dict[str, list[str]]
