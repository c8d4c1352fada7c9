"""Conventions that move arcs, or choose a relation by the tree around it."""

from collections.abc import Iterator

from ang_bocere.ud import validity
from ang_bocere.ud.sentence import Word, parse_pairs
from dataset_builder.treebank.conventions.parse import Parse, relation, rule

_MODIFIERS = ("det", "amod", "nmod", "nummod")


def _breaking(kind: str, parse: Parse) -> Iterator[tuple[Word, Word]]:
    """Each word that breaks this rule of the validator's, with the word that it is at odds with."""
    seen: set[validity.Violation] = set()
    # Mending one violation may mend others or make new ones, so the tree is judged again after each.
    while True:
        violations = validity.find_wrong_relations(validity.Tree.of(parse.words))
        found = next((violation for violation in violations if violation.rule == kind and violation not in seen), None)
        if not found:
            return
        seen.add(found)
        yield parse.words[found.word - 1], parse.words[found.other - 1]


@rule
def first_word_heads(parse: Parse) -> None:
    """The first word heads a `flat`, `fixed`, `conj` or `appos`, as in *Ecgbryht cyning*."""
    for first, later in _breaking(validity.DIRECTION, parse):
        for dependent in parse.dependents(later):
            is_between = parse.number(first) < parse.number(dependent) < parse.number(later)
            is_own = relation(dependent) not in ("flat", "fixed") and first.deprel != "fixed"
            if dependent is not first and not (is_own and (is_between or _is_genitive_after(dependent, later, parse))):
                parse.attach(dependent, first)
        first.head, later.head = later.head, parse.number(first)
        first.deprel, later.deprel = later.deprel, first.deprel


def _is_genitive_after(word: Word, head: Word, parse: Parse) -> bool:
    return word.deprel == "nmod" and parse.number(word) > parse.number(head) and "Case=Gen" in word.feats


@rule
def titles_in_apposition(parse: Parse) -> None:
    """A title with its own modifier is `appos` of the name before it, as in *Paulus se apostol*."""
    for word in parse.words:
        name = parse.head(word)
        if word.deprel == "flat" and name and name.upos == "PROPN" and parse.dependents(word, *_MODIFIERS):
            word.deprel = "appos"


@rule
def function_words_are_leaves(parse: Parse) -> None:
    """What hangs from an auxiliary, a copula or another function word goes to that word's head. *Ne* stays."""
    for word, function_word in _breaking(validity.LEAF, parse):
        word.head = function_word.head


@rule
def one_subject(parse: Parse) -> None:
    """A subject that a later pronoun takes up again is `dislocated`."""
    for later, first in _breaking(validity.REPEATED, parse):
        resumes = later.upos == "PRON" and parse_pairs(later.feats).get("PronType") in ("Prs", "Art,Dem")
        if resumes and relation(first) == relation(later) == "nsubj":
            first.deprel = "dislocated"


@rule
def one_object(parse: Parse) -> None:
    """Of two objects, a personal pronoun is `iobj` if it is the only dative, or if the other is a genitive."""
    for second, first in _breaking(validity.REPEATED, parse):
        for person, thing in ((first, second), (second, first)):
            features, other_case = parse_pairs(person.feats), parse_pairs(thing.feats).get("Case")
            is_indirect = features.get("Case") != other_case and (features.get("Case") == "Dat" or other_case == "Gen")
            if person.deprel == thing.deprel == "obj" and "Person" in features and is_indirect:
                person.deprel = "iobj"


@rule
def modifiers_of_nouns(parse: Parse) -> None:
    """An `obl` of a noun that heads no clause is `nmod`."""
    for word, _ in _breaking(validity.OBLIQUE, parse):
        word.deprel = "nmod"


@rule
def hang_punctuation(parse: Parse) -> None:
    """Punctuation hangs from the phrase that it sets off, or at either end from the root."""
    validity.hang_punctuation(parse.words)
