import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ang_bocere.errors import InputWarning
from ang_bocere.formats.markup import parse_xml
from ang_bocere.formats.tei import read_tei
from ang_bocere.formats.tei_tagging import tag_words
from ang_bocere.ud.sentence import Sentence, Word

TEI = 'xmlns="http://www.tei-c.org/ns/1.0"'
GLYPH = '<teiHeader><char xml:id="eth"><mapping>ð</mapping></char></teiHeader>'
DTD = """<!DOCTYPE TEI SYSTEM "absent.dtd" [<!ENTITY % iso SYSTEM "absent.ent"> %iso;
<!ENTITY th "&#254;"><!ENTITY two "se cyning"><!ENTITY red "<hi>cyn</hi>">]>"""
ADDED = re.compile("</?w(?: [^<>]*)?>")


def document(body, prolog=""):
    return f"{prolog}<TEI {TEI}>{GLYPH}<text><body><p>{body}</p></body></text></TEI>"


def tagged(data, **analysis):
    """Tag each run of letters, with itself as its lemma."""
    root = parse_xml(data, "e.xml")
    edition = read_tei(root, "e.xml")
    matches = re.finditer(r"\w+", edition.extract.text)
    words = [Word(m[0], **{"lemma": m[0]} | analysis, start=m.start(), end=m.end()) for m in matches]
    return tag_words(data, root, edition, [Sentence(words)], "e.xml")


def body_of(body, **analysis):
    return re.search("(?s)<p>(.*)</p>", tagged(document(body, DTD).encode(), **analysis).decode())[1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("se\r\n&#254;e&thorn;,", '<w lemma="se">se</w>\r\n<w lemma="þeþ">&#254;e&thorn;</w>,'),
        ("<lb/>&th;a<note>x</note>", '<lb/><w lemma="þa">&th;a</w><note>x</note>'),
        ("<![CDATA[se]]> &amp;", '<w lemma="se"><![CDATA[se]]></w> &amp;'),
        ('þ<ex>æt</ex> o<g ref="#eth"/>', '<w lemma="þæt">þ<ex>æt</ex></w> <w lemma="oð">o<g ref="#eth"/></w>'),
        (
            "<choice><abbr>ꝥ</abbr><expan>þæt</expan></choice>",
            '<choice><abbr>ꝥ</abbr><expan><w lemma="þæt">þæt</w></expan></choice>',
        ),
        (
            '<hi xml:id="w1">C</hi>y<lb break="no"/>\nning',
            '<hi xml:id="w1"><w lemma="Cyning" xml:id="w2" part="I" next="#w3">C</w></hi>'
            '<w xml:id="w3" part="M" prev="#w2" next="#w4">y</w><lb break="no"/>\n'
            '<w xml:id="w4" part="F" prev="#w3">ning</w>',
        ),
        ("<w n='1'><hi>s</hi>e</w>", "<w lemma=\"se\" n='1'><hi>s</hi>e</w>"),
        ("<w>se-þe</w>", '<w><w lemma="se">se</w>-<w lemma="þe">þe</w></w>'),
    ],
)
def test_tags_are_added(body, expected):
    assert body_of(body) == expected


def test_the_editors_attributes_stay():
    assert (
        body_of("<w lemma='mine'>se</w>", upos="DET", feats="A=<") == '<w pos="DET" msd="A=&lt;" lemma=\'mine\'>se</w>'
    )


@pytest.mark.parametrize("body", ["&two;", "&red;", "<![CDATA[se cyning]]>"])
def test_words_that_no_tag_can_reach_are_reported(body):
    with pytest.warns(InputWarning, match="inside an entity or a CDATA section"):
        assert body_of(f"{body} com") == f'{body} <w lemma="com">com</w>'


def test_a_prefix_for_the_namespace_is_used():
    data = b'<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:p>se <t:w>a</t:w></t:p></t:TEI>'
    assert b'<t:w lemma="se">se</t:w> <t:w lemma="a">a</t:w>' in tagged(data)


PIECES = """cyn|þæ| |\r\n|\n|\t|.|&#230;|&thorn;|&th;|&amp;|<!-- é -->|<?pi a?>|<lb/>|<lb break = 'no' />\
|<g ref="#eth"/>|<hi></hi>|<del>x</del>|<ex>on</ex>|<![CDATA[ing]]>|<![CDATA[]]>""".split("|")
bodies = st.recursive(
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
    lambda inner: st.tuples(inner, inner, inner).map(lambda texts: "{}<supplied\n>{}</supplied>{}".format(*texts)),
    max_leaves=6,
)
ENCODINGS = [
    ("", "utf-8"),
    ("", "utf-8-sig"),
    ("UTF-16", "utf-16"),
    ("ISO-8859-1", "latin-1"),
    ("windows-1252", "cp1252"),
]


@settings(max_examples=80)
@given(bodies, st.sampled_from(ENCODINGS))
def test_without_its_tags_the_document_is_the_original(body, encoding):
    name, codec = encoding
    declaration = f"<?xml version='1.0' encoding='{name}'?>\r\n" if name else ""
    # Only a DTD can give a document in UTF-16 the standard entities.
    data = document(
        body.replace("&thorn;", "&th;") if name == "UTF-16" else body, declaration + DTD.replace("%iso;", "")
    ).encode(codec)
    output = tagged(data, feats="Long=ā")
    assert ADDED.sub("", output.decode(codec)).encode(codec) == data

    root = parse_xml(output, "e.xml")
    text = read_tei(parse_xml(data, "e.xml"), "e.xml").extract.text
    assert root.xpath("//@lemma") == re.findall(r"\w+", text)
    assert read_tei(root, "e.xml").extract.text == text
    assert tagged(output, feats="Long=ā") == output
