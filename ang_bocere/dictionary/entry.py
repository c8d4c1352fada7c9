"""An entry of the dictionary, and the word classes."""

import re
from dataclasses import dataclass

from ang_bocere.lang.patterns import SPELLING

# The word classes that a UPOS stands for, and after them those that a word with this tag may belong to.
OWN_CLASSES = {
    "ADJ": ("adj",), "ADP": ("prep",), "ADV": ("adv",), "AUX": ("v",), "CCONJ": ("conj",), "DET": ("pron",),
    "INTJ": ("intj",), "NOUN": ("n",), "NUM": ("num",), "PART": ("part",), "PRON": ("pron",), "PROPN": ("name",),
    "SCONJ": ("conj",), "VERB": ("v",),
}  # fmt: skip
OTHER_CLASSES = {
    "ADJ": ("pron", "num", "v", "adv", "name", "n"),
    "ADP": ("adv", "conj", "adj"),
    "ADV": ("part", "prep", "conj", "adj", "pron", "num", "intj", "n"),
    "AUX": ("intj",),
    "CCONJ": ("adv", "pron", "part", "prep"),
    "DET": ("adj", "num"),
    "INTJ": ("adv", "pron"),
    "NOUN": ("adj", "name", "num", "pron", "v"),
    "NUM": ("pron", "adj", "n"),
    "PART": ("adv", "prep", "conj", "pron"),
    "PRON": ("num", "adj", "n", "conj", "adv"),
    "PROPN": ("n", "adj"),
    "SCONJ": ("adv", "prep", "pron", "n"),
    "VERB": ("adj",),
}
WORD_CLASSES = {
    "n": "noun", "v": "verb", "adj": "adjective", "adv": "adverb", "pron": "pronoun", "num": "numeral",
    "prep": "preposition", "conj": "conjunction", "part": "particle", "intj": "interjection", "name": "name",
}  # fmt: skip
USUAL_TAGS = {
    "n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV", "pron": "PRON", "num": "NUM", "prep": "ADP",
    "conj": "SCONJ", "part": "PART", "intj": "INTJ", "name": "PROPN",
}  # fmt: skip
NAME_TYPES = ("PERSON", "LOC", "NORP")
ID = re.compile(rf"(?P<word>[^.\s]+)\.(?P<word_class>{'|'.join(WORD_CLASSES)})(?P<number>\d*)")


@dataclass(frozen=True, slots=True)
class Entry:
    """One word. A word that the dictionary lacks, such as a new name or compound, has no `id`."""

    id: str
    headword: str
    word_class: str
    gloss: str = ""
    # `Masc`, `Fem` or `Neut`, the usual one first.
    genders: tuple[str, ...] = ()
    # `weak`, `s1` to `s7` for a strong verb, or `irregular`.
    verb_class: str = ""
    name_type: str = ""
    # `plural`: it has no singular. `poetic`. `rare`. `listed`: it has only the forms in `forms`.
    # `participle`: this verb in ge- has a sense of its own, so its past participle is not the plain verb's.
    labels: tuple[str, ...] = ()
    # Other spellings of the headword, which inflect as it does.
    spellings: tuple[str, ...] = ()
    # What the rules do not give: `menn:Dat.Sing+Nom,Acc.Plur` is a form with its cells, `betr-:comparative` a stem
    # with its table of endings.
    forms: tuple[str, ...] = ()
    # From 0 for a rare word to 9 for the commonest, which tells homographs apart where nothing else does.
    prominence: int = 0
    bosworth_toller: str = ""
    sources: tuple[str, ...] = ()
    # What the sources say that it means, at more length than the gloss.
    senses: str = ""

    def to_row(self) -> str:
        cells = (getattr(self, name) for name in self.__slots__)
        return "\t".join(" ".join(cell) if isinstance(cell, tuple) else str(cell) for cell in cells)

    @classmethod
    def from_row(cls, row: str) -> "Entry":
        (
            id_, headword, word_class, gloss, genders, verb_class, name_type,
            labels, spellings, forms, prominence, bosworth_toller, sources, senses,
        ) = row.split("\t")  # fmt: skip
        return cls(
            id_, headword, word_class, gloss, tuple(genders.split()), verb_class, name_type, tuple(labels.split()),
            tuple(spellings.split()), tuple(forms.split()), int(prominence), bosworth_toller, tuple(sources.split()),
            senses,
        )  # fmt: skip


def make_id(headword: str, word_class: str, number: int = 1) -> str:
    """Ids have no length marks, so that mending a headword's leaves its id alone."""
    return f"{SPELLING.plain(headword)}.{word_class}{number if number > 1 else ''}"


def is_id_of(entry_id: str, lemma: str) -> bool:
    """Whether an id is spelled like a lemma, as far as that shows without a dictionary."""
    return SPELLING.fold(entry_id.rpartition(".")[0]) == SPELLING.fold(lemma)
