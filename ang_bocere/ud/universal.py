"""The labels that Universal Dependencies defines for all languages."""

PUNCT = "PUNCT"
ROOT = "root"
UD_TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())
UD_RELATIONS = frozenset(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated
    expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root
    vocative xcomp""".split()
)
# The features of inflection, where a slip is likeliest. A treebank may add other features freely.
UD_VALUES = {
    "Case": """Abs Acc Erg Nom Abe Ben Cau Cmp Cns Com Dat Dis Equ Gen Ins Par Tem Tra Voc Abl Add Ade All Del Ela Ess
        Ill Ine Lat Loc Per Sbe Sbl Spl Sub Sup Ter""".split(),
    "Degree": "Abs Aug Cmp Dim Equ Pos Sup".split(),
    "Gender": "Com Fem Masc Neut".split(),
    "Mood": "Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub".split(),
    "Number": "Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri".split(),
    "Person": "0 1 2 3 4".split(),
    "Tense": "Fut Imp Past Pqp Pres".split(),
    "VerbForm": "Conv Fin Gdv Ger Inf Part Sup Vnoun".split(),
}


def universal_relation(relation: str) -> str:
    """A relation without its subtype."""
    return relation.partition(":")[0]
