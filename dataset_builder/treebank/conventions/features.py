"""Conventions for FEATS: which features each class carries, and those that follow from the other columns."""

import re
from collections.abc import Callable
from functools import wraps

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.sentence import Word, format_pairs, parse_pairs
from dataset_builder.sources.pinned import load_table
from dataset_builder.treebank.conventions.labels import folded
from dataset_builder.treebank.conventions.parse import Parse, Rule, relation, rule

Features = dict[str, str]

TABLE = load_table(__file__, "features")
_PRONOUN_TYPES = {lemma: kind for kind, lemmas in TABLE["pronoun_types"].items() for lemma in folded(lemmas)}
_OTHER_TYPES = {lemma: kind for kind, lemmas in TABLE["types_by_context"].items() for lemma in folded(lemmas)}
_POSSESSIVES = {SPELLING.fold(lemma): person for lemma, person in TABLE["possessives"].items()}
PERSONAL = {lemma: parse_pairs(cell) for lemma, cell in TABLE["personal_pronouns"].items()}
_NEGATIVE, _CONTRACTING, _UNINFLECTED = (folded(TABLE[name]) for name in ("negative", "contracting", "uninflected"))


def feature_rule(*classes: str) -> Callable[[Callable[[Features, Word, Parse], None]], Rule]:
    """Make a rule of a function that edits one word's features. It sees the words of these classes, or all."""

    def decorate(edit: Callable[[Features, Word, Parse], None]) -> Rule:
        @wraps(edit)
        def apply(parse: Parse) -> None:
            for word in parse.words:
                if not classes or word.upos in classes:
                    features = parse_pairs(word.feats)
                    edit(features, word, parse)
                    word.feats = format_pairs(features)

        return rule(apply)

    return decorate


def _put(features: Features, name: str, value: str | None) -> None:
    if value:
        features[name] = value
    else:
        features.pop(name, None)


@feature_rule("PRON", "DET")
def third_person_possessives(features: Features, word: Word, parse: Parse) -> None:
    """Possessive *his*, *hire* and *hira* are genitives of the personal pronoun, with `Poss=Yes`."""
    form, head = SPELLING.fold(word.form), parse.head(word)
    owners = next((owners for pattern, owners in TABLE["genitives"].items() if re.fullmatch(pattern, form)), None)
    if not owners:
        return
    is_bare_modifier = word.deprel == "nmod" and not parse.dependents(word, "case")
    if relation(word) == "det" or (is_bare_modifier and head and head.upos == "NOUN"):
        word.deprel = "det:poss"
    elif features.get("Case") == "Dat" and "Poss" not in features:
        return
    word.upos, word.lemma = "PRON", word.lemma if word.lemma in owners else owners[0]
    features.clear()
    features |= PERSONAL[word.lemma] | {"Case": "Gen", "PronType": "Prs"}
    _put(features, "Poss", "Yes" if word.deprel == "det:poss" else None)


@feature_rule("PRON")
def personal_pronouns(features: Features, word: Word, parse: Parse) -> None:
    """A personal pronoun's lemma is the nominative of its person, number and gender."""
    # A word that has its entry keeps it, so that relative þe is not turned back into the pronoun it was taken for.
    is_settled = word.get(ENTRY) or features.get("PronType") == "Rel"
    if not is_settled and "Poss" not in features and SPELLING.fold(word.lemma) not in _POSSESSIVES:
        word.lemma = next((lemma for lemma, own in PERSONAL.items() if own.items() <= features.items()), word.lemma)


@feature_rule("PRON", "DET")
def pronoun_types(features: Features, word: Word, parse: Parse) -> None:
    """`PronType` follows from the lemma, as do a pronoun's person and the `Poss` of *mīn* and its like."""
    lemma = SPELLING.fold(word.lemma)
    features |= PERSONAL.get(word.lemma, {})
    if lemma in _POSSESSIVES:
        features |= {"Person": _POSSESSIVES[lemma], "Poss": "Yes"}
    if lemma in _UNINFLECTED:
        features.clear()
    given = features.get("PronType")
    if given is None or given != _OTHER_TYPES.get(lemma):
        features["PronType"] = _PRONOUN_TYPES.get(lemma) or given or TABLE["other_pronouns"]


@feature_rule()
def polarity(features: Features, word: Word, parse: Parse) -> None:
    """Negative words and contractions such as *nolde* have `Polarity=Neg`."""
    lemma = SPELLING.fold(word.lemma)
    is_contraction = lemma in _CONTRACTING and SPELLING.fold(word.form)[0] == "n"
    _put(features, "Polarity", "Neg" if is_contraction or lemma in _NEGATIVE else None)


@feature_rule("ADJ", "DET")
def gender_by_agreement(features: Features, word: Word, parse: Parse) -> None:
    """An adjective or determiner that lacks a gender takes its noun's."""
    head = parse.head(word)
    if word.deprel in ("amod", "det") and head and head.upos == "NOUN" and "Case" in features:
        _put(features, "Gender", features.get("Gender") or parse_pairs(head.feats).get("Gender"))


@feature_rule()
def features_by_class(features: Features, word: Word, parse: Parse) -> None:
    """Keep the features that a word's class carries. A verb with a mood is finite, and quoted Latin is foreign."""
    if "Mood" in features and word.upos in ("VERB", "AUX"):
        features["VerbForm"] = "Fin"
    if word.upos == "X" and "flat:foreign" in (w.deprel for w in [word, *parse.dependents(word)]):
        features["Foreign"] = "Yes"
    rows = TABLE["carried"].get("VERB" if word.upos == "AUX" else word.upos, [])
    carried = next((row["has"] for row in rows if row.get("if", {}).items() <= features.items()), "")
    for name in features.keys() - {"ExtPos", "Polarity", *carried.split()}:
        del features[name]


@rule
def external_classes(parse: Parse) -> None:
    """The first word of a `fixed` expression has `ExtPos`, by its relation."""
    firsts = {word.head for word in parse.words if word.deprel == "fixed"}
    for number, word in enumerate(parse.words, start=1):
        features = parse_pairs(word.feats)
        if number in firsts or "ExtPos" in features:
            external = TABLE["external_classes"].get(relation(word), word.upos)
            _put(features, "ExtPos", external if number in firsts else None)
            word.feats = format_pairs(features)
