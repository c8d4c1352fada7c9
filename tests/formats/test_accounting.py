"""Every letter of two real corpora is read, or left out by a rule that the docs name."""

import re

import pytest
from lxml import etree
from rapidfuzz.distance import Indel

from ang_bocere.formats.markup import parse_xml
from ang_bocere.formats.tei import read_tei
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.tokenizer import lay_out
from dataset_builder.sources.pinned import fetch

pytestmark = [pytest.mark.usefixtures("corpora"), pytest.mark.filterwarnings("error::ang_bocere.errors.InputWarning")]

# The documented rules that these corpora need, stated apart from the reader. XSLT copies all other text.
ORACLE = etree.XSLT(
    etree.XML(
        """<stylesheet xmlns="http://www.w3.org/1999/XSL/Transform" xmlns:t="http://www.tei-c.org/ns/1.0" version="1.0">
          <output method="text" encoding="UTF-8"/>
          <template match="t:teiHeader | t:standOff | t:note | t:fw | t:bibl"/>
          <template match="t:surplus | t:del[not(parent::t:restore)]"/>
          <template match="t:choice/t:abbr | t:choice[t:ex | t:expan]/t:am"/>
          <template match="t:choice/t:sic | t:choice/t:orig | t:expan//t:am"/>
          <template match="t:gap">…</template>
        </stylesheet>"""
    )
)


def read_accounted(path):
    """The text, once its characters are found to be the oracle's and no letter to be in an editor's mark."""
    root = parse_xml(path.read_bytes(), path.name)
    edition = read_tei(root, path.name)
    text = edition.extract.text
    assert "".join(text.split()) == "".join(str(ORACLE(root)).split()), path.name
    if re.search("[0-9]", text):
        tokens, _, layout = lay_out(text)
        assert not any(letter.isalpha() for index in layout.references for letter in tokens[index]), path.name
    return root, text


def comparable_words(text):
    """The editors' plain text has no punctuation, and u for v."""
    return [word.replace("v", "u") for word in map(SPELLING.fold, text.split()) if word.isalpha()]


def test_the_letters_of_the_poetic_records():
    root, text = read_accounted(*fetch("aspr"))
    lines = {line.replace("…", "") for line in map(" ".join, map(str.split, text.splitlines()))}
    plain = [line for line in root.iter("{*}l") if all(child.tag.endswith("caesura") for child in line)]
    assert len(plain) > 25_000
    assert {" ".join(" ".join(line.itertext()).split()) for line in plain} - lines <= {""}


def test_the_letters_and_the_words_of_the_homilies():
    editors = {path.stem: path.read_text(encoding="utf-8").splitlines() for path in fetch("echoe")}
    paths = fetch("echoe-tei")
    assert len(paths) == 337
    for path in paths:
        root, text = read_accounted(path)
        theirs = " ".join(line.partition(": ")[2] for line in editors[path.stem])
        ours, theirs = comparable_words(text), comparable_words(theirs)
        # The editors' plain text has no headings.
        headings = sum(1 for heading in root.iter("{*}head", "{*}trailer") for _ in heading.iter("{*}w"))
        assert Indel.distance(ours, theirs) - headings < 0.02 * (len(ours) + len(theirs)), path.name
