"""A text to search."""

from support import sentence_of

# A fixed, model-labelled analysis of inputs/36_search.txt.
TEXT = [
    sentence_of(
        "Se se DET 2 det",
        "cyning cyning NOUN 3 nsubj Case=Nom",
        "geseah sēon VERB 0 root",
        "þone se DET 5 det",
        "biscop bisceop NOUN 3 obj Case=Acc",
        ". . PUNCT 3 punct",
    ),
    sentence_of(
        "Þam se DET 2 det",
        "cyninge cyning NOUN 3 iobj Case=Dat|Number=Sing",
        "geaf giefan VERB 0 root",
        "se se DET 5 det",
        "biscop bisceop NOUN 3 nsubj Case=Nom",
        "nan nān DET 7 det",
        "þing ðing NOUN 3 obj Case=Acc",
        ". . PUNCT 3 punct",
    ),
    sentence_of(
        "Se se DET 2 det",
        "kyning cyning NOUN 3 nsubj Case=Nom",
        "seah sēon VERB 0 root",
        "ða se DET 5 det",
        "scipu scip NOUN 3 obj Case=Acc",
        ". . PUNCT 3 punct",
    ),
    sentence_of(
        "He he PRON 2 nsubj",
        "ġeseah sēon VERB 0 root",
        "þæs se DET 4 det",
        "cyninges cyning NOUN 5 nmod:poss Case=Gen",
        "sunu sunu NOUN 2 obj Case=Acc,Dat",
        ". . PUNCT 2 punct",
    ),
    sentence_of(
        "He he PRON 2 nsubj",
        "cwæð cweðan VERB 0 root",
        "þæt ðæt SCONJ 8 mark",
        "se se DET 5 det",
        "cyng cyning NOUN 8 nsubj Case=Nom",
        "þone se DET 7 det",
        "biscop bisceop NOUN 8 obj Case=Acc",
        "gesawe sēon VERB 2 ccomp Mood=Sub",
        ". . PUNCT 2 punct",
    ),
]
