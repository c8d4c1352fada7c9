"""One headword and one type for each name."""

import re
from itertools import pairwise

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.marks import ENTITIES
from ang_bocere.ud.sentence import BLANK, Word
from dataset_builder.dictionary.names import NAMES, Name
from dataset_builder.sources.pinned import load_table
from dataset_builder.treebank.conventions.labels import folded
from dataset_builder.treebank.conventions.parse import Parse, rule

TABLE = load_table(__file__, "names")
_LANGUAGES, _PLACE_WORDS = folded(TABLE["languages"]), folded(TABLE["place_words"])
_BY_SPELLING = {SPELLING.fold(spelling): name for name in NAMES for spelling in (name.headword, *name.spellings)}


def _find_name(word: Word) -> Name | None:
    if name := _BY_SPELLING.get(SPELLING.fold(word.lemma)) or _BY_SPELLING.get(SPELLING.fold(word.form)):
        return name
    is_patronymic = word.lemma[0].isupper() and re.search(TABLE["patronymic"]["pattern"], word.lemma)
    return Name(word.lemma, TABLE["patronymic"]["type"]) if is_patronymic else None


@rule
def one_headword_for_a_name(parse: Parse) -> None:
    """A listed name is PROPN, and its lemma is its nominative in one spelling."""
    for word in parse.words:
        is_capitalised_noun = word.upos == "NOUN" and word.lemma[0].isupper()
        name = _find_name(word) if word.upos == "PROPN" or is_capitalised_noun else None
        if name and (name.type or word.upos == "PROPN"):
            word.upos, word.lemma = "PROPN", name.headword


@rule
def mark_entities(parse: Parse) -> None:
    """Names have `NE=` in MISC, in each sentence whose names are all of known types."""
    types = [_entity_type(word, parse) for word in parse.words]
    if None in types:
        return
    parse.sentence.set(ENTITIES, "yes")
    continuing = set()
    for index, (previous, word) in enumerate(pairwise(parse.words), start=1):
        is_linked = word.head == index or previous.head == index + 1
        if types[index - 1] in ("PERSON", "LOC") and is_linked and _completes_place(word, previous):
            types[index - 1] = types[index] = "LOC"
            continuing.add(index)
        elif word.deprel == "flat" and types[index] == types[index - 1] == "PERSON":
            continuing.add(index)
    for index, (word, kind) in enumerate(zip(parse.words, types, strict=True)):
        word.entity = f"{'I' if index in continuing else 'B'}-{kind}" if kind else BLANK


def _entity_type(word: Word, parse: Parse) -> str | None:
    """Empty for a word that is no entity, and `None` for a name of unknown type."""
    if word.upos == "PROPN":
        name = _find_name(word)
        return name.type if name else None
    lemma = SPELLING.fold(word.lemma)
    is_proper = word.upos == "ADJ" and word.lemma[0].isupper() and lemma.endswith("isc")
    is_language = lemma in _LANGUAGES and word.deprel != "amod" and not parse.dependents(word, "det")
    return "NORP" if is_proper and not is_language else ""


def _completes_place(word: Word, name: Word) -> bool:
    is_attribute = name.deprel == "nmod" or word.deprel == "flat"
    return is_attribute and word.upos in ("NOUN", "PROPN") and SPELLING.fold(word.lemma) in _PLACE_WORDS
