"""Conventions that give a word another class or relation, as `labels.toml` lists them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.sentence import Word
from dataset_builder.sources.pinned import load_table
from dataset_builder.treebank.conventions.parse import Parse, Rule, relation, rule

TABLE = load_table(__file__, "labels")
_ORDINAL = re.compile(TABLE["ordinal"])
_PROPER_ADJECTIVE = re.compile(TABLE["proper_adjective"])


def folded(lemmas: str) -> frozenset[str]:
    """A table's list of lemmas, to be matched whatever their length marks."""
    return frozenset(map(SPELLING.fold, lemmas.split()))


def _condition(row: dict[str, Any]) -> Callable[[Word], bool]:
    classes, lemmas = row["upos"].split(), folded(row.get("lemma", ""))
    relations, excepted = row.get("deprel", "").split(), row.get("not_deprel", "").split()
    return lambda word: (
        word.upos in classes
        and (not relations or word.deprel in relations)
        and word.deprel not in excepted
        and (not lemmas or SPELLING.fold(word.lemma) in lemmas)
    )


def _relabel(rows: list[tuple[Callable[[Word], bool], dict[str, str]]], parse: Parse) -> None:
    for fits, labels in rows:
        for word in filter(fits, parse.words):
            # The first word of a fixed expression has the relation of the whole, which need not suit its class.
            if not parse.dependents(word, "fixed"):
                word.upos, word.deprel = labels.get("upos", word.upos), labels.get("deprel", word.deprel)


RELABELLINGS = tuple(
    Rule(name, table["meaning"], partial(_relabel, [(_condition(row), row["to"]) for row in table["rows"]]))
    for name, table in TABLE["rules"].items()
)


def _is_ordinal(word: Word) -> bool:
    return bool(_ORDINAL.search(SPELLING.fold(word.lemma)))


@rule
def peoples_are_names(parse: Parse) -> None:
    """Peoples and patronymics are PROPN. *Englisc* stays ADJ."""
    for word in parse.words:
        is_proper = word.upos == "ADJ" and (word.xpos == "proper-adjective" or word.lemma[0].isupper())
        if is_proper and not any(_PROPER_ADJECTIVE.search(SPELLING.fold(cell)) for cell in (word.form, word.lemma)):
            word.upos = "PROPN"
            if word.deprel == "amod":
                word.deprel = "nmod" if "Case=Gen" in word.feats else "appos"


@rule
def ordinals_are_adjectives(parse: Parse) -> None:
    """An ordinal that is spelled out is ADJ."""
    for word in parse.words:
        if word.upos == "NUM" and _is_ordinal(word):
            word.upos = "ADJ"


@rule
def auxiliaries_by_relation(parse: Parse) -> None:
    """A verb is AUX as an auxiliary or a copula, and VERB elsewhere."""
    for word in parse.words:
        if word.upos in ("VERB", "AUX"):
            first_conjunct = parse.head(word) if word.deprel == "conj" else None
            word.upos = "AUX" if relation(first_conjunct or word) in ("aux", "cop") else "VERB"


@rule
def derive_xpos(parse: Parse) -> None:
    """XPOS follows from UPOS and the lemma."""
    for word in parse.words:
        by_lemma = TABLE["xpos"]["by_lemma"].get(word.upos, {})
        word.xpos = by_lemma.get(SPELLING.fold(word.lemma)) or TABLE["xpos"]["by_upos"].get(word.upos, word.xpos)
        if word.upos == "ADJ" and _is_ordinal(word):
            word.xpos = "ordinal-numeral"
        elif word.upos == "ADJ" and word.lemma[0].isupper():
            word.xpos = "proper-adjective"
