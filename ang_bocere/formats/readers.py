"""Pass a file with markup to the reader for its format."""

from lxml import etree

from ang_bocere.files import check_characters
from ang_bocere.formats.extracts import Extract
from ang_bocere.formats.markup import local_name, parse_xml
from ang_bocere.formats.penn import read_parsed, read_tagged
from ang_bocere.formats.proiel import read_proiel
from ang_bocere.formats.sgml import parse_sgml
from ang_bocere.formats.tei import read_tei
from ang_bocere.formats.web import read_web_page
from ang_bocere.formats.word import read_word


def read_markup(kind: str, data: bytes, text: str, source: str) -> Extract:
    """`text` is the decoded `data`. Word and XML do without it, since they declare their own encoding."""
    if kind == "word":
        return read_word(data, source)
    if kind == "tei":
        return _read_xml(data, source)
    check_characters(len(text), source)
    if kind == "sgml":
        return read_tei(parse_sgml(text, source), source).extract
    return {"html": read_web_page, "psd": read_parsed, "pos": read_tagged}[kind](text, source)


def _read_xml(data: bytes, source: str) -> Extract:
    root = parse_xml(data, source)
    if local_name(root) == "html":
        return read_web_page(etree.tostring(root, encoding="unicode", method="html"), source)
    return read_proiel(root) if local_name(root) == "proiel" else read_tei(root, source).extract
