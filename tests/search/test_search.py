import csv
import io

import pytest

from ang_bocere.errors import InputError
from ang_bocere.search import Conditions, Query, count, search
from ang_bocere.ud.conllu import format_conllu
from support import INPUTS, sentence_of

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


@pytest.mark.parametrize(
    ("query", "forms"),
    [
        (Query(lemma="cyning"), "cyning cyninge kyning cyninges cyng"),
        (Query(lemma="sēon"), "geseah seah ġeseah gesawe"),
        (Query(lemma="geseon"), "geseah seah ġeseah gesawe"),
        (Query(form="þa"), "ða"),
        (Query(form="ða"), "ða"),
        (Query(form="seah"), "geseah seah ġeseah"),
        (Query(form="cyning,sunu"), "cyning kyning sunu"),
        (Query(form="cyn*es"), "cyninges"),
        (Query(deprel="obj", order="before", head=Conditions(upos="VERB")), "biscop"),
        (Query(deprel="obj", order="after"), "biscop þing scipu sunu"),
        (Query(deprel="obj,iobj", feats="Case=Dat", head=Conditions(lemma="giefan")), "cyninge"),
        (Query(deprel="obj", head=Conditions(deprel="ccomp,advcl", feats="Mood=Sub")), "biscop"),
        (Query(feats="Case=Dat"), "cyninge sunu"),
        (Query(feats="Case=Dat|Number=Sing"), "cyninge"),
        (Query(deprel="nmod"), "cyninges"),
        (Query(upos="verb", head=Conditions(upos="VERB")), "gesawe"),
        (Query(head=Conditions(form="sunu")), "cyninges"),
        (Query(lemma="(.*"), ""),
    ],
)
def test_queries(query, forms):
    assert [hit.word.form for hit in search(TEXT, query)] == forms.split()


def test_ge_is_not_taken_from_a_stem():
    assert not list(search([sentence_of("gear gēar NOUN 0 root")], Query(form="ar")))


def test_counts():
    assert count(search(TEXT, Query(lemma="cyning")), ["Case", "order"])[0] == (("Nom", "before"), 3)
    assert count(search(TEXT, Query(deprel="obj")), ["head_lemma"]) == [(("sēon",), 4), (("giefan",), 1)]


@pytest.mark.parametrize("query", [Query(), Query(feats="dative"), Query(lemma="se", order="near")])
def test_a_bad_query_is_explained(query):
    with pytest.raises(InputError):
        list(search(TEXT, query))


def test_the_command_on_a_parsed_file(bocere, tmp_path):
    (tmp_path / "a.conllu").write_text(format_conllu(TEXT), encoding="utf-8")
    status, out, err = bocere("search", tmp_path / "a.conllu", "--deprel", "obj", "--order", "before")
    assert (status, err) == (0, "1 hit\n")
    assert "| a-5       | He cwæð þæt se cyng þone | biscop | gesawe . |" in out
    assert bocere("search", tmp_path / "a.conllu", "--lemma", "se", "--count", "colour")[0] == 1


def test_the_command_on_a_raw_file(bocere):
    _, out, _ = bocere("search", INPUTS / "36_search.txt", "--lemma", "cyning", "--format", "csv")
    rows = [(row["line"], row["form"]) for row in csv.DictReader(io.StringIO(out))]
    assert rows == [("1", "cyning"), ("3", "cyninge"), ("5", "kyning"), ("7", "cyninges"), ("9", "cyng")]
