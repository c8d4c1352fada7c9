"""UD's labels in the words of a grammar book."""

import re

from ang_bocere.ud.sentence import BLANK, Word, parse_pairs

WORD_CLASSES = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "name",
    "PUNCT": "",
    "SCONJ": "subordinator",
    "VERB": "verb",
    "X": "other",
}
# In the order in which a grammar gives them. An empty text is a value that goes without saying.
FEATURES = {
    "Foreign": {"Yes": "foreign"},
    "PronType": {
        "Art": "article",
        "Dem": "demonstrative",
        "Ind": "indefinite",
        "Int": "interrogative",
        "Prs": "",
        "Rel": "relative",
    },
    "Poss": {"Yes": "possessive"},
    "Reflex": {"Yes": "reflexive"},
    "Polarity": {"Neg": "negative"},
    "Degree": {"Cmp": "comparative", "Sup": "superlative"},
    "Tense": {"Pres": "present", "Past": "past"},
    "Mood": {"Ind": "indicative", "Sub": "subjunctive", "Imp": "imperative"},
    "VerbForm": {"Fin": "", "Inf": "infinitive", "Part": "participle"},
    "Person": {"1": "1st person", "2": "2nd person", "3": "3rd person"},
    "Case": {"Nom": "nominative", "Acc": "accusative", "Gen": "genitive", "Dat": "dative", "Ins": "instrumental"},
    "Number": {"Sing": "singular", "Dual": "dual", "Plur": "plural"},
    "Gender": {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"},
}
# A word's part in its sentence. The word that it depends on follows. A subtype that is not here is read as its type.
ROLES = {
    "acl": "in a clause that describes",
    "acl:relcl": "in a relative clause on",
    "advcl": "in an adverbial clause with",
    "advmod": "modifies",
    "amod": "describes",
    "appos": "in apposition to",
    "aux": "auxiliary of",
    "case": "governs",
    "cc": "joins on",
    "ccomp": "in a clause that completes",
    "conj": "coordinate with",
    "cop": "links the subject to",
    "csubj": "in a clause that is the subject of",
    "det": "determines",
    "expl": "stands in for an argument of",
    "fixed": "forms one expression with",
    "flat": "forms one name or number with",
    "iobj": "indirect object of",
    "mark": "introduces the clause of",
    "nmod": "depends on",
    "nsubj": "subject of",
    "nummod": "counts",
    "obj": "object of",
    "obl": "adverbial with",
    "parataxis": "in a clause set beside",
    "vocative": "addressed in the clause of",
    "xcomp": "completes",
}
NAME_TYPES = {"PERSON": "person", "LOC": "place", "NORP": "people"}
# As glossaries print the words of these tables. Any other word is printed in full.
ABBREVIATIONS = {
    "1st person": "1",
    "2nd person": "2",
    "3rd person": "3",
    "accusative": "acc.",
    "adjective": "adj.",
    "adverb": "adv.",
    "comparative": "comp.",
    "conjunction": "conj.",
    "dative": "dat.",
    "feminine": "f.",
    "genitive": "gen.",
    "imperative": "imp.",
    "indicative": "ind.",
    "infinitive": "inf.",
    "instrumental": "instr.",
    "interjection": "interj.",
    "masculine": "m.",
    "negative": "neg.",
    "neuter": "n.",
    "nominative": "nom.",
    "numeral": "num.",
    "participle": "part.",
    "plural": "pl.",
    "possessive": "poss.",
    "preposition": "prep.",
    "present": "pres.",
    "pronoun": "pron.",
    "singular": "sg.",
    "subjunctive": "subj.",
    "superlative": "superl.",
}


def name_word_class(word: Word) -> str:
    return WORD_CLASSES.get(word.upos, "" if word.upos == BLANK else word.upos)


def name_features(word: Word) -> list[str]:
    """For example `["dative", "singular", "feminine"]`. A feature that is not in the table stays as it is."""
    features = parse_pairs(word.feats)
    ordered = [*(name for name in FEATURES if name in features), *(name for name in features if name not in FEATURES)]
    names = (
        " or ".join(FEATURES.get(name, {}).get(value, f"{name}={value}") for value in features[name].split(","))
        for name in ordered
    )
    return [name for name in names if name]


def name_role(word: Word) -> str:
    """For example `subject of`. The root has none, and nor has a relation that would tell a reader nothing."""
    return ROLES.get(word.deprel) or ROLES.get(word.deprel.partition(":")[0], "")


def name_verb_class(verb_class: str) -> str:
    """For example `strong 3` for the dictionary's `s3`."""
    return re.sub(r"^s(?=\d)", "strong ", verb_class)


def abbreviate(feature: str, values: str) -> str:
    """For example `acc./dat.` for the Case `Acc,Dat`."""
    names = (FEATURES[feature].get(value, value) for value in values.split(","))
    return "/".join(ABBREVIATIONS.get(name, name) for name in names if name)
