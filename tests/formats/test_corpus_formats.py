"""PROIEL XML, SGML, web pages and the Penn formats."""

import pytest

from ang_bocere.analysis import parse_file
from ang_bocere.errors import InputError
from support.inputs import Reading, sample

YCOE = "{coaelive,+ALS_1:1.1} Þa cwæð se cyning to his þegnum ."


@pytest.mark.parametrize("has_suffix", [True, False])
@pytest.mark.parametrize(
    ("number", "cited"),
    [
        ("72", "{1} Her com se here eft ."),
        (
            "73",
            "{1} Þa com se biscop to þære byrig and he wæs swiðe bliðe . "
            "{4} He sealde þam folce þone hlaf þe he hæfde .",
        ),
        ("74", "Þa com se cyning to þære ceastre , and he geaf þam eorle gold and seolfor ."),
        ("75", YCOE),
        ("76", YCOE),
    ],
)
def test_samples(number, cited, has_suffix):
    reading = Reading(sample(number).read_bytes(), sample(number).name if has_suffix else "-")
    assert (reading.cited, reading.warnings) == (cited, [])


def test_the_dictionarys_sentences(nlp):
    assert [len(sentence.words) for sentence in parse_file(nlp, sample("73"))] == [13, 10]


def test_a_treebank_keeps_its_sentences_and_gains_lemmas(nlp, tmp_path):
    text = "Se_D cyning_N com_VBD ._. He_PRO s+at_VBD ._. a,1_ID and_CONJ eode_VBD a,2_ID"
    (tmp_path / "a.pos").write_text(text, encoding="utf-8")
    first, second = parse_file(nlp, tmp_path / "a.pos")
    assert (first.text, second.text, first.words[1].lemma) == ("Se cyning com. He sæt.", "and eode", "cyning")


@pytest.mark.parametrize(
    ("name", "text", "cited"),
    [
        (
            "a.psd",
            "/* search */ ( (IP-MAT (CONJ &) (NP-NOM *con*) (C 0) (NP *T*-1) (VBD $cw+a+d) (CODE {TEXT:cwa+d}) (C +tt)"
            " (NUM .xii.) (. .)) (ID a,1))",
            "{a,1} & cwæð ꝥ .xii. .",
        ),
        ("a.pos", "+Ta/ADV com/VBD\n\nhe/PRO", "Þa com he"),
        (
            "a.xml",
            '<proiel><sentence id="9"><token form="Gað" citation-part="MARK 1.2" presentation-before="“"/>'
            '<token empty-token-sort="V"/><token form="ut" citation-part="MARK 1.2" presentation-after="!”"/>'
            "</sentence></proiel>",
            "{MARK_1.2} “ Gað ut ! ”",
        ),
        (
            "a.sgml",
            '<!DOCTYPE TEI.2 [<!ENTITY % x "y">]><TEI.2><TEIHEADER><TITLE>No</TITLE></TEIHEADER><TEXT><P>'
            "<S N=1>g&omacron;d &amp; <LB>yfel<S N=2>&AE;r <NOTE>no</NOTE></TEXT></TEI.2>",
            "{1} gōd & yfel {2} Ær",
        ),
        (
            "a.html",
            "<title>No</title><style>p {}</style><nav>Home</nav><h1>Be</h1><table><tr><td>an<td>twa</table>"
            '<p hidden>no<p>cy<b>ning</b><sup><a href="#n">[1]</a></sup> com<script>no</script></html> ham',
            "Be an twa cyning com ham",
        ),
        ("a.htm", "<pre>an\ntwa     5\n</pre>" + "<font>" * 300 + "þreo", "{4} an {5} twa {6} þreo"),
        (
            "a.html",
            '<span class="a">Oft se cyning</span><span class="b">his ceorlum</span>',
            "Oft se cyning his ceorlum",
        ),
        (
            "a.xml",
            '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>No</title></head><p>an<br/>twa</p></html>',
            "an twa",
        ),
    ],
)
def test_markup(name, text, cited):
    assert Reading(text, name).cited == cited


def test_an_unknown_entity_is_kept_and_reported():
    reading = Reading("<tei.2><s>an\n&odd;</s></tei.2>", "a.sgml")
    assert (reading.text, reading.warnings) == (
        "an &odd;",
        ["a.sgml: line 2: unknown entities are kept as they are typed: &odd;"],
    )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.psd", "( (IP (N cyning))\n( (IP (N mann)))", "a.psd:1: the bracket that opens here is never closed"),
        ("a.psd", "( (IP\n(N se cyning)))", "a.psd:2: 'se' is in no pair"),
        ("a.pos", "se_D\ncyning", "a.pos:2: 'cyning' has no tag"),
        ("a.xml", '<bank><s><word id="1" form="Her"/><word id="2" form="com"/></s></bank>', "in the attribute form"),
        (
            "a.xml",
            '<bank><title>Annals</title><word form="Her"/><word form="com"/><word form="he"/></bank>',
            "in the attribute form",
        ),
        ("a.html", "<b>" * 3000 + "þa", "too many open elements"),
    ],
)
def test_what_cannot_be_read_is_refused(name, text, message):
    with pytest.raises(InputError, match=message):
        Reading(text, name)
