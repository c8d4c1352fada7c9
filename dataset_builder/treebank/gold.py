"""The treebanks that the dataset holds: `gold` with the conventions, and `oedt` with the repairs alone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace

from ang_bocere.ud.sentence import Sentence
from dataset_builder.dictionary.build import build_dictionary
from dataset_builder.treebank.contractions import contract
from dataset_builder.treebank.conventions import CLASS_RULES, LATER_RULES, apply_conventions, names
from dataset_builder.treebank.conventions.lemmas import headword_rule
from dataset_builder.treebank.conventions.parse import Rule
from dataset_builder.treebank.splits import RepairedTreebank, SentencesBySplit, read_repaired


@dataclass
class Treebank:
    """`changes` counts the words that each convention changed. `repaired` has the same sentences without them."""

    configs: dict[str, SentencesBySplit]
    changes: dict[Rule, int]
    repaired: RepairedTreebank

    def contract(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Copies with negative contractions, in which a new word such as *nān* has its own entry and features."""
        for sentence in contract(sentences):
            apply_conventions(sentence, self.changes.keys())
            yield sentence


def build_treebank() -> Treebank:
    repaired = read_repaired()
    gold = {split: list(map(_copy, part)) for split, part in repaired.configs["gold"].items()}
    lemma_rules = (names.one_headword_for_a_name, headword_rule(build_dictionary()))
    rules = (*CLASS_RULES, *lemma_rules, *LATER_RULES, names.mark_entities)
    changes: Counter[str] = Counter()
    for part in gold.values():
        for sentence in part:
            changes.update(apply_conventions(sentence, rules))
    return Treebank(repaired.configs | {"gold": gold}, {rule: changes[rule.name] for rule in rules}, repaired)


def _copy(sentence: Sentence) -> Sentence:
    return replace(sentence, words=list(map(copy, sentence.words)), comments=list(sentence.comments))
