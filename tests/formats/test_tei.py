import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ang_bocere import files
from ang_bocere.errors import InputError
from ang_bocere.formats import markup, tei_rules
from ang_bocere.formats.markup import parse_xml
from ang_bocere.formats.tei import read_tei
from ang_bocere.lang.patterns import SPELLING
from support import BASE, ROOT
from support.inputs import Reading, sample, tei

pytestmark = pytest.mark.filterwarnings("ignore::ang_bocere.errors.InputWarning")
SENTENCES = (
    "Þa geseah se cyning þæt his þegnas wæron gode . He cwæð to ðam biscope þæt he wolde faran to Rome and þær wunian ."
)


def read(body):
    return Reading(tei(body), "a.xml")


def test_glyphs():
    norms = map(SPELLING.fold, Reading.of_sample("60").words)
    assert " ".join(norms) == "se bisceop wæs on ðære byrig and sang mæssan ."


@pytest.mark.parametrize(
    ("number", "words", "warning"),
    [
        ("61", "Se cyning ⁊ se biscop cwædon ꝥ hi comon , þæt wæs god .", None),
        ("62", "Se cyning wæs Ælfred , god mann .", None),
        ("63", "{1} Se cyning Ælfric on Eastron Her com Hwæt we", None),
        ("64", "Se cyning geseah þone ealdorman on þære healle .", None),
        ("66", " ".join([SENTENCES] * 4), "line 5: a translation is left out"),
        ("67", " ".join([SENTENCES] * 3), None),
        ("68", "Se cyning wæs god .", None),
        ("69", "Se cyning wæs god mann .", "note mark"),
        ("70", "Her onginneð seo boc .", "70_part.xml is not read"),
        ("71", "Se cyning þa com .", None),
    ],
)
def test_samples(number, words, warning):
    reading = Reading.of_sample(number)
    assert reading.cited == words
    assert [warning in message for message in reading.warnings] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<p>cy\n  <lb break="no"/>\n ning com<lb/>ham</p>', "cyning com\nham"),
        ("<p><w>wæp\n<lb/>nigan</w><w>we</w><pc>.</pc></p>", "wæpnigan we."),
        ("<p>bocu<choice>\n<am>~</am>\n<ex>m</ex>\n</choice></p>", "bocum"),
        ("<p><choice><sic>cyng</sic><corr>cyning</corr></choice> <abbr>ꝥ</abbr></p>", "cyning ꝥ"),
        ("<p><app><rdg>an</rdg><rdg>oþer</rdg></app> <app><rdg>x</rdg><lem>y</lem></app></p>", "an y"),
        ("<head>BE</head><lg><l>an<caesura/>twa</l>\n<l>þreo <gap/></l></lg>", "BE\n\nan    twa\nþreo …"),
        ("<p>an<!-- no --><?pi no?> twa<note>no<p>no</p></note></p>", "an twa"),
        (
            "<p><expan>þ<am>~</am><ex>æt</ex></expan> <am>⁊</am><ex>and</ex> <sic>cyng</sic><corr>cyning</corr></p>",
            "þæt and cyning",
        ),
        (
            '<p><w part="I">ofer</w>\n<add><w part="F">fyllo</w></add> <pc>·</pc><w>xii</w><pc>·</pc></p>',
            "oferfyllo ·xii·",
        ),
        ("<p><persName><forename>Ælfred</forename><roleName>cyning</roleName></persName></p>", "Ælfred cyning"),
        ("<p>he <restore><del>com</del></restore> <del>sæt</del></p>", "he com"),
        ('<p>þ<hi rend="sup">t</hi> he com<ref target="#n">[12]</ref> <ref>to lande</ref></p>', "þt he com¹² to lande"),
        ('<p>dominus<gloss xml:lang="ang">drihten</gloss></p>', "dominus drihten"),
        ('<p>he com</p><div type="apparatus"><p>com] cuom B</p></div>', "he com"),
        (f'<p xml:lang="en">{BASE}</p>', BASE),
        ('<p xml:lang="en">The king came.</p>', "The king came."),
    ],
)
def test_markup(body, text):
    assert read(body).text == text


@pytest.mark.parametrize(
    ("body", "cited"),
    [
        ('<p><lb/>an <lb/>twa <lb n="5"/>þreo <lb/>feower</p>', "{3} an {4} twa {5} þreo {6} feower"),
        ('<div n="2"><l n="9">an</l><l part="I">twa</l><l part="F">þreo</l></div>', "{2.9} an {2.10} twa þreo"),
        (
            '<p><milestone unit="chapter" n="3"/><milestone unit="verse" n="16"/>an '
            '<milestone unit="chapter" n="4"/>twa</p>',
            "{3.16} an {4} twa",
        ),
        ('<s xml:id="s1"><lb n="4"/>an <lb n="5"/>twa</s>', "{s1} an twa"),
        ('<p n="3">1 Se cyning com. 2 He sæt.</p><p n="4">Þa</p>', "{3.1} Se cyning com . {3.2} He sæt . {4} Þa"),
    ],
)
def test_references(body, cited):
    assert read(body).cited == cited


@pytest.mark.parametrize(
    ("body", "words", "warning"),
    [
        ('<p>se c<g ref="#y"/>ning <g ref="#et"/> he</p>', "se c[…]ning […] he", "the glyph #y has no mapping"),
        ("<verse>an</verse><verse>twa</verse>", "an twa", "<verse> is unknown"),
        ("<p>cy<red>n</red>ing</p>", "cyning", "<red> is unknown"),
    ],
)
def test_what_is_unknown_is_read_and_reported(body, words, warning):
    reading = read(body)
    assert (reading.spaced, warning in reading.warnings[0]) == (words, True)


def test_front_matter_is_read_if_it_is_old_english():
    front = (
        f'<front><div><p>The editor wrote this.</p></div><div><p>{BASE}</p></div><div xml:lang="ang">ær</div></front>'
    )
    reading = Reading(f"<TEI><text>{front}<body><p>nu</p></body><back>Index</back></text></TEI>", "a.xml")
    assert reading.text == f"{BASE}\n\nær\n\nnu"


def test_blocks_end_sentences_however_short_they_are(nlp, tmp_path, bocere):
    (tmp_path / "a.xml").write_text(tei("<p>he com to lande,</p>" * 4), encoding="utf-8")
    assert bocere("parse", tmp_path / "a.xml")[1].count("# text = he com to lande,\n") == 4


def test_internal_entities_are_expanded():
    declarations = '<!ENTITY et "⁊"><!ENTITY thorn "th"><!ENTITY % iso SYSTEM "iso-lat1.ent">%iso;'
    assert (
        Reading(f"<!DOCTYPE TEI [{declarations}]><TEI><p>&thorn;&aelig;t &et; heo</p></TEI>", "a.xml").text
        == "thæt ⁊ heo"
    )


def test_no_other_file_is_opened(tmp_path):
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "tei.dtd").write_text('<!ENTITY x "secret">')
    for doctype in (
        f'[<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]',
        f'SYSTEM "{(tmp_path / "tei.dtd").as_uri()}"',
    ):
        with pytest.raises(InputError, match="cannot be read as XML"):
            Reading(f"<!DOCTYPE TEI {doctype}><TEI><p>&x;</p></TEI>", "a.xml")
    assert "byrig" not in Reading(sample("70").read_bytes(), str(sample("70"))).text


def test_entities_cannot_multiply_without_limit():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(InputError, match="amplification"):
        Reading(f'<!DOCTYPE TEI [<!ENTITY e0 "þa ">{entities}]><TEI><p>&e9;</p></TEI>', "a.xml")


def test_a_paragraph_may_be_of_any_length():
    assert len(parse_xml(tei(f"<p>{'word ' * 2_400_000}</p>").encode(), "a.xml").findtext(".//{*}p")) == 12_000_000


def test_too_much_text_is_refused_before_the_rest_is_parsed(monkeypatch):
    monkeypatch.setattr(markup, "MAX_CHARACTERS", 1000)
    monkeypatch.setattr(files, "MAX_CHARACTERS", 1000)
    assert read("<p><hi>a</hi></p>" * 100).words == ["a"] * 100
    with pytest.raises(InputError, match="limit of 1,000 characters"):
        read(f"<p>{BASE}</p>" * 100 + "<broken")


def test_deep_nesting_is_read_up_to_a_limit():
    assert read("<p>" * 190 + "þa" + "</p>" * 190).text == "þa"
    with pytest.raises(InputError, match="nests more than 200"):
        read("<hi>" * 300 + "þa" + "</hi>" * 300)


def test_the_docs_name_everything_that_is_left_out():
    named = set(re.findall(r"`<?(\w+)>?`", (ROOT / "docs/editions.md").read_text(encoding="utf-8")))
    assert named >= tei_rules.LEFT_OUT | tei_rules.EDITORIAL_TYPES | tei_rules.SECOND_BEST


INSIDE = [
    "<hi>{}</hi>",
    "<supplied>{}</supplied>",
    '<lb break="no"/>{}',
    "<del>xx</del>{}",
    "<!-- xx -->{}",
    "<orig> </orig>{}",
    "<choice>\n<abbr>xx</abbr>\n<expan>{}</expan></choice>",
    "<subst> <del>xx</del> <add>{}</add> </subst>",
    "<app><rdg>xx</rdg><lem>{}</lem></app>",
]
AROUND = [
    "{} ",
    "{}<lb/>",
    "{}<note>xx xx</note>\n",
    "{}<caesura/>",
    "<name>{}</name> ",
    "<odd>{}</odd> ",
    "{}<gloss>xx</gloss>",
]
TOKENS = ["<w>{}</w>", "<phr><w>{}</w></phr>", "<choice><sic><w>xx</w></sic><corr><w>{}</w></corr></choice>"]
BLOCKS = ["p", "l", "u", "byline", "div5", "cell", "line", "stanza"]


@st.composite
def blocks(draw):
    """A block's XML, and its words."""
    words = draw(st.lists(st.text("abcþðæ", min_size=2, max_size=6), min_size=1, max_size=5))
    wrappers = st.sampled_from(draw(st.sampled_from([AROUND, TOKENS])))
    xml = "".join(draw(wrappers).format(word[0] + draw(st.sampled_from(INSIDE)).format(word[1:])) for word in words)
    name = draw(st.sampled_from(BLOCKS))
    return f"<{name}>{xml}</{name}>", words


@given(st.lists(blocks(), min_size=1, max_size=4))
def test_every_word_is_read_once_and_can_be_traced(drawn):
    edition = read_tei(parse_xml(tei("".join(xml for xml, _ in drawn)).encode(), "a.xml"), "a.xml")
    assert edition.extract.text.split() == [word for _, words in drawn for word in words]
    for word in re.finditer(r"\S+", edition.extract.text):
        origins = edition.origins_of(*word.span())
        assert "".join(getattr(element, slot)[start:end] for element, slot, start, end in origins) == word[0]
