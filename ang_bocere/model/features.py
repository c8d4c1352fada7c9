"""The network's view of a word type. Training and inference share this code."""

import io
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ang_bocere.lang.patterns import stored_spelling
from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.paradigm_traits import ParadigmTraits
from ang_bocere.model.storage import pack, unpack
from ang_bocere.model.traits import LOOKUPS, Traits
from ang_bocere.model.vectors import SubwordVectors

MAX_WORD_LENGTH = 32
CHARACTER_SLOTS = 16
PADDING, UNKNOWN, EDGE = range(3)
RESERVED_IDS = 3
_DIGIT = re.compile(r"\d")


class Capitals(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2

    @classmethod
    def of(cls, form: str) -> "Capitals":
        return cls.LOWER if not form[:1].isupper() else cls.UPPER if form[1:2].isupper() else cls.TITLE


def network_norm(plain: str) -> str:
    """A plain form in lower case, with all digits alike and its length capped."""
    norm = _clip(plain.lower(), MAX_WORD_LENGTH)
    return norm if norm.isalpha() else _DIGIT.sub("0", norm)


def _clip(word: str, length: int) -> str:
    """Cut the middle out of a long word, since its ends say the most."""
    return word if len(word) <= length else word[: length // 2 - 1] + word[-(length // 2 + 1) :]


@dataclass
class Featurizer:
    FILES = ("features.json.gz", "vectors.npy")

    spelling: Spelling
    words: list[str]
    characters: list[str]
    vectors: SubwordVectors
    traits: Traits | ParadigmTraits

    def __post_init__(self) -> None:
        self._word_ids = {word: index for index, word in enumerate(self.words, RESERVED_IDS)}
        self._character_ids = {char: index for index, char in enumerate(self.characters, RESERVED_IDS)}

    @property
    def trait_width(self) -> int:
        return LOOKUPS * len(self.traits.names)

    def __call__(self, plain_forms: list[str]) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Features of forms that `Spelling.plain` gave.

        The ids, `(forms, 2 + CHARACTER_SLOTS)`, are the word, the shape and the right-aligned
        characters. The values, `(forms, vector width + trait width)`, are the vector and the traits.
        """
        norms = [network_norm(form) for form in plain_forms]
        ids = []
        for form, norm in zip(plain_forms, norms, strict=True):
            characters = [self._character_ids.get(c, UNKNOWN) for c in _clip(norm, CHARACTER_SLOTS - 2)]
            padding = [PADDING] * (CHARACTER_SLOTS - 2 - len(characters))
            ids += [self._word_ids.get(norm, UNKNOWN), Capitals.of(form), *padding, EDGE, *characters, EDGE]

        traits = [self.traits.of(norm, self.spelling) for norm in norms]
        masks = np.array(traits, "<u8").view(np.uint8).reshape(-1, LOOKUPS, 8)
        bits = np.unpackbits(masks, axis=2, count=len(self.traits.names), bitorder="little")
        values = np.hstack([self.vectors(norms), bits.reshape(len(norms), self.trait_width)], dtype=np.float32)
        return np.array(ids, np.int64).reshape(len(norms), -1), values

    def to_files(self) -> dict[str, bytes]:
        table = io.BytesIO()
        np.save(table, self.vectors.table)
        tables = {"words": self.words, "characters": self.characters, "traits": asdict(self.traits)}
        return {
            "features.json.gz": pack(tables | {"spelling": self.spelling.table}),
            "vectors.npy": table.getvalue(),
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Featurizer":
        tables = unpack(files["features.json.gz"])
        vectors = SubwordVectors(np.load(io.BytesIO(files["vectors.npy"])))
        spelling = stored_spelling(tables["spelling"])
        traits = (ParadigmTraits if "tables" in tables["traits"] else Traits)(**tables["traits"])
        return cls(spelling, tables["words"], tables["characters"], vectors, traits)
