"""UD's labels in the words of a grammar book."""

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
