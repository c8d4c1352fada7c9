"""The files that a visitor can take away. The page writes CoNLL-U itself, so that it can without the server."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic import BaseModel

from ang_bocere.errors import InputError
from ang_bocere.formats.writers import WRITERS
from ang_bocere.ud.sentence import Sentence
from ang_bocere.views.reading.document import glossary_document
from ang_bocere.views.reading.glossary import Glossary, compile_glossary
from ang_bocere.views.reading.lines import set_out, titled
from ang_bocere.views.reading.spreadsheet import glossary_spreadsheet
from ang_bocere.views.reading.web import edition_page, glossary_page
from server import resources
from server.packing import Packed, unpack


class Download(NamedTuple):
    title: str
    purpose: str
    write: Callable[[list[Sentence], str], str | bytes]


def _of_glossary(write: Callable[[Glossary], str | bytes]) -> Callable[[list[Sentence], str], str | bytes]:
    return lambda sentences, source: write(compile_glossary(set_out(titled(sentences, source)), resources.DICTIONARY))


# By the ending of the file's name.
DOWNLOADS = {
    ".html": Download(
        "Reading edition", "One page with a glossary, to read offline or print.", _of_glossary(edition_page)
    ),
    "-glossary.docx": Download("Glossary for Word", "As editions print it.", _of_glossary(glossary_document)),
    "-glossary.html": Download("Glossary as a page", "The same, for a browser.", _of_glossary(glossary_page)),
    "-glossary.csv": Download("Glossary as CSV", "A row for each form.", _of_glossary(glossary_spreadsheet)),
    ".csv": Download("CSV", "A row for each word, for a spreadsheet.", WRITERS["csv"]),
    ".xml": Download("TEI XML", "An element for each word.", WRITERS["xml"]),
    ".jsonl": Download("JSON Lines", "A line for each sentence, for programs.", WRITERS["jsonl"]),
}
# What stands near the start of those downloads that could be taken for a text.
_SIGNS = (
    b"<title>An analysis by bocere</title>",
    b'<meta name="generator" content="bocere">',
    b"file,sent_id,id,form,lemma,",
    b"headword,class,gender,subclass,",
    b'{"file": ',
)


class Order(BaseModel):
    ending: str
    source: str
    sentences: list[Packed]


def write_file(order: Order) -> bytes:
    if order.ending not in DOWNLOADS:
        raise InputError(f"no download ends in {order.ending!r}; there are {', '.join(DOWNLOADS)}")
    content = DOWNLOADS[order.ending].write(unpack(order.sentences), order.source)
    return content.encode() if isinstance(content, str) else content


def refuse_dead_end(data: bytes, source: str) -> None:
    """Read as a text, such a file would come back without its corrections."""
    if any(sign in data[:500] for sign in _SIGNS):
        raise InputError(
            f"{source}: is a download whose analysis cannot be read back; to go on, upload the .conllu download"
        )
