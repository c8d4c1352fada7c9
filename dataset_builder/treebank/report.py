"""What the repairs and the conventions did to the gold treebank, for the dataset card and for fair comparisons."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ang_bocere.ud import validity
from ang_bocere.ud.sentence import Sentence
from ang_bocere.ud.universal import PUNCT, universal_relation
from dataset_builder.treebank import repairs
from dataset_builder.treebank.gold import Treebank
from dataset_builder.treebank.splits import COMMENT_RULES, SPLITS

ERROR_KINDS = {
    validity.TAG: "`{}` on a word whose class rules it out",
    validity.DIRECTION: "`{}` from right to left",
    validity.LEAF: "`{}` under a function word",
    validity.OBLIQUE: "`{}` under a nominal",
    validity.REPEATED: "`{}` as a second subject or object",
    validity.PUNCTUATION: "`{}` that crosses another arc",
}


def describe_repairs(treebank: Treebank) -> dict[str, dict[str, Any]]:
    meanings = {rule.__name__: rule.__doc__ for rule in repairs.RULES} | COMMENT_RULES
    return {name: {"cells": treebank.repaired.changes.get(name, 0), "meaning": text} for name, text in meanings.items()}


def describe_conventions(treebank: Treebank) -> dict[str, Any]:
    """The words that each rule changed, the percentage of arcs moved, and the errors left, in all `gold` splits."""
    arcs = [
        is_kept
        for split in SPLITS
        for sentence, kept in zip(treebank.configs["gold"][split], unmoved_arcs(treebank, split), strict=True)
        for word, is_kept in zip(sentence.words, kept, strict=True)
        if word.upos != PUNCT
    ]
    errors = Counter(kind for part in treebank.configs["gold"].values() for s in part for kind in _error_kinds(s))
    return {
        "rules": {rule.name: {"words": words, "meaning": rule.meaning} for rule, words in treebank.changes.items()},
        "arcs_moved": round(100 * arcs.count(False) / len(arcs), 2),
        "errors": dict(errors.most_common()),
    }


def unmoved_arcs(treebank: Treebank, split: str) -> list[list[bool]]:
    """For each word of each sentence in a `gold` split, whether the conventions kept both its head and its relation."""
    return [
        [(new.head, new.deprel) == (old.head, old.deprel) for new, old in zip(after.words, before.words, strict=True)]
        for after, before in zip(treebank.configs["gold"][split], treebank.repaired.configs["gold"][split], strict=True)
    ]


def _error_kinds(sentence: Sentence) -> Iterator[str]:
    for violation in validity.find_violations(validity.Tree.of(sentence.words)):
        yield ERROR_KINDS[violation.rule].format(universal_relation(sentence.words[violation.word - 1].deprel))
