import pytest

from ang_bocere.convert import complete
from ang_bocere.errors import InputError
from ang_bocere.ud.check import Inventory, check
from ang_bocere.ud.conllu import format_conllu, parse_conllu
from support import INPUTS, sentence_of

RICH = """# sent_id = a
# any comment
0.1	ær	_	_	_	_	_	_	3:dep	_
1-2	nis	_	_	_	_	_	_	_	Folio=1r
1	ne	ne	PART	_	_	3	advmod	3:advmod	_
2	is	_	_	_	_	_	_	_	_
2.1	he	_	_	_	_	_	_	3:nsubj	_
2.2	þær	_	_	_	_	_	_	3:advmod	_
3-4	her"	_	_	_	_	_	_	_	_
3	her	_	_	_	_	0	root	0:root	_
4	"	"	PUNCT	_	_	_	_	_	_

"""


def test_round_trip():
    (sentence,) = parse_conllu(RICH)
    assert (format_conllu([sentence]), sentence.text) == (RICH, 'nis her"')


@pytest.mark.parametrize(
    "saved",
    [
        RICH.replace("\n", "\r\n"),
        RICH.replace("\n", "\t\t\r"),
        RICH.rstrip(),
        RICH.replace('\t"\t"', '\t""""\t""""').replace('her"', '"her"""').replace("# any comment", '"# any comment"'),
        RICH.replace("\t_", "\t"),
        RICH.replace("comment\n", "comment\n\n"),
    ],
)
def test_ways_of_saving(saved):
    assert format_conllu(parse_conllu(saved)) == RICH


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("\tADV\t", "\tAdv\t", "did you mean ADV"),
        ("\t2\tadvmod", "\tx\tadvmod", "not a number"),
        ("\t2\tadvmod", "\t0\troot", "second root"),
        ("\t2\tadvmod", "\t2\troot", "go together"),
        ("\t2\tadvmod", "\t1\tadvmod", "cycle"),
        ("Number=Plur|Person=3", "Person=3|Number=Plur", "out of order"),
        ("Case=Dat", "Case=Nom,Acc", "write Case=Acc,Nom"),
        ("Case=Dat", "Case=Dat,Dat", "write Case=Dat"),
        ("Case=Dat", "dative", "malformed"),
        ("\n3\tse", "\n4\tse", "should be 3"),
        ("\n3\tse", "\n3-40\tse" + "\t_" * 8 + "\n3\tse", "past the last word"),
        ("twelf hringas", "feower hringas", "does not match"),
    ],
)
def test_each_fault_is_found_once(old, new, problem):
    text = (INPUTS / "00_base.gold.conllu").read_text(encoding="utf-8")
    (fault,) = check(text.replace(old, new, 1), "file")[1]
    assert problem in str(fault)


def test_a_corpus_may_have_its_own_labels():
    own = [sentence_of("com cuman V-fin 0 root past")]
    assert len(check(format_conllu(own), "file")[1]) == 2
    assert not check(format_conllu(own), "file", Inventory.of(own))[1]


def test_an_unreadable_row_names_its_line():
    with pytest.raises(InputError, match=r"file:2: sentence a: the row has 1 columns"):
        list(parse_conllu("# sent_id = a\n1,Se,se\n", "file"))


def test_new_arcs_fit_the_given_ones(nlp):
    rows = ["1 Se _ _ _ _ 3 _ _ _", "2 cyning _ _ _ _ _ _ _ _", "3 com _ _ _ _ _ xcomp _ _", "4 ham _ NOUN _ _ _ _ _ _"]
    (sentence,) = parse_conllu("\n".join(rows).replace(" ", "\t"))
    complete(nlp, [sentence])
    assert (sentence.words[0].head, sentence.words[2].deprel, sentence.words[3].upos) == (3, "xcomp", "NOUN")
    assert not check(format_conllu([sentence]), "file")[1]


@pytest.mark.parametrize(
    ("lemma", "faults"), [("oð þæt", 0), ("(ge)sēon", 0), ("oð ‘until’", 1), ('oð "until"', 1), ("oð (until)", 1)]
)
def test_a_lemma_may_have_two_words_but_no_gloss(lemma, faults):
    text = (INPUTS / "90_two_word_lemma.conllu").read_text(encoding="utf-8")
    assert len(check(text.replace("oð þæt", lemma), "file")[1]) == faults


def test_a_wrapped_comment_is_one_fault():
    (sentence,), (fault,) = check((INPUTS / "91_wrapped_text.conllu").read_text(encoding="utf-8"), "file")
    assert (fault.line, "runs on into this line" in fault.problem, len(sentence.words)) == (3, True, 4)
