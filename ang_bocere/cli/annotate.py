"""`bocere annotate`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ang_bocere.analysis import Options, document_name, parse_passages
from ang_bocere.cli.arguments import add_lexicon, add_model, add_output
from ang_bocere.cli.inputs import load_lexicon, load_pipeline, say
from ang_bocere.cli.outputs import choose_format, open_output
from ang_bocere.errors import InputError
from ang_bocere.files import read_bytes
from ang_bocere.formats.markup import local_name, parse_xml
from ang_bocere.formats.passages import extract_passages
from ang_bocere.formats.tei import read_tei
from ang_bocere.formats.tei_tagging import tag_words

OTHER_ROOTS = {"html": "a web page", "proiel": "PROIEL XML"}
# A document starts with markup, after any byte order mark and white space, in UTF-8 or UTF-16.
_BEFORE_MARKUP = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("edition", type=Path, metavar="EDITION.xml", help="a TEI document, or - for stdin")
    add_model(parser)
    add_lexicon(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    choose_format(None, arguments.output, ["xml"])
    source, data = str(arguments.edition), read_bytes(arguments.edition)
    root = parse_xml(data, source) if data.lstrip(_BEFORE_MARKUP).startswith(b"<") else None
    if root is None or local_name(root) in OTHER_ROOTS:
        kind = OTHER_ROOTS.get(local_name(root), "not XML")
        raise InputError(f"{source}: is {kind}, and annotate needs TEI; `bocere parse --format xml` writes new TEI")
    edition = read_tei(root, source)
    if not edition.extract.text:
        say(f"{source}: holds no text, so nothing is tagged")
    options = Options(lexicon=load_lexicon(arguments))
    with open_output(arguments.output, force=arguments.force, inputs=[arguments.edition]) as output:
        passages = extract_passages(edition.extract, source)
        sentences = parse_passages(load_pipeline(arguments), passages, document_name(source), options)
        output.buffer.write(tag_words(data, root, edition, sentences, source))
    return 0
