"""Named rules that bring a repaired treebank to UD's guidelines and to docs/annotation.md."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter, ne

from ang_bocere.ud.sentence import Sentence
from dataset_builder.treebank.conventions import arcs, features, labels
from dataset_builder.treebank.conventions.parse import Parse, Rule

# A rule may rely on those before it. The first group settles the classes, which the choice of a lemma needs.
CLASS_RULES = (
    labels.peoples_are_names,
    labels.ordinals_are_adjectives,
    arcs.first_word_heads,
    features.third_person_possessives,
    features.personal_pronouns,
    *labels.RELABELLINGS,
    labels.auxiliaries_by_relation,
)
# Polarity comes before the leaves, because a negation may hang from an auxiliary.
LATER_RULES = (
    arcs.titles_in_apposition,
    features.pronoun_types,
    features.polarity,
    features.features_by_class,
    arcs.function_words_are_leaves,
    features.gender_by_agreement,
    features.external_classes,
    arcs.one_subject,
    arcs.one_object,
    arcs.modifiers_of_nouns,
    arcs.hang_punctuation,
    labels.derive_xpos,
)
RULES = CLASS_RULES + LATER_RULES

_cells = attrgetter("lemma", "upos", "xpos", "feats", "head", "deprel", "misc")


def apply_conventions(sentence: Sentence, rules: Iterable[Rule] = RULES) -> Counter[str]:
    """Apply the rules in place, and count the words that each changed. The heads must form a tree."""
    parse = Parse(sentence)
    changes: Counter[str] = Counter()
    before = list(map(_cells, sentence.words))
    for rule in rules:
        rule.apply(parse)
        after = list(map(_cells, sentence.words))
        changes[rule.name] = sum(map(ne, before, after))
        before = after
    return changes
