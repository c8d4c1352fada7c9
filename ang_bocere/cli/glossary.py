"""`bocere glossary`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ang_bocere.cli.arguments import add_inputs, add_lexicon, add_model, add_output
from ang_bocere.cli.inputs import find_files, load_pipeline, say
from ang_bocere.cli.outputs import choose_format, open_output
from ang_bocere.cli.texts import Texts, source_name
from ang_bocere.cli.workers import Workers
from ang_bocere.components import find_dictionary
from ang_bocere.errors import InputError
from ang_bocere.formats.kinds import each_text_once
from ang_bocere.views.reading.document import glossary_document
from ang_bocere.views.reading.glossary import Glossary, compile_glossary
from ang_bocere.views.reading.lines import set_out, titled
from ang_bocere.views.reading.spreadsheet import glossary_spreadsheet
from ang_bocere.views.reading.web import glossary_page

FORMATS: dict[str, Callable[[Glossary], bytes]] = {
    "csv": lambda glossary: glossary_spreadsheet(glossary).encode(),
    "html": lambda glossary: glossary_page(glossary).encode(),
    "docx": glossary_document,
}


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_model(parser)
    add_lexicon(parser)
    add_output(parser)
    parser.add_argument("--format", choices=FORMATS, help="by default, the suffix of OUT or else csv")
    parser.set_defaults(overwrite=False)


def run(arguments: Namespace) -> int:
    """A file that cannot be read stops the command, since a glossary with a text missing would mislead."""
    name = choose_format(arguments.format, arguments.output, FORMATS)
    if name == "docx" and arguments.output in (None, "-") and sys.stdout.isatty():
        raise InputError("a Word document cannot be shown here; name a file, as in -o glossary.docx")
    paths = [path for path, _ in find_files(arguments.files)]
    if not paths:
        return 1
    with open_output(arguments.output, force=arguments.force, inputs=paths) as output, Workers(1) as workers:
        texts = Texts(arguments, workers)
        chosen = each_text_once(paths, arguments.input_format, say)
        works = set_out(sentence for path in chosen for sentence in titled(texts.analyse(path), source_name(path)))
        output.buffer.write(FORMATS[name](compile_glossary(works, find_dictionary(load_pipeline(arguments)))))
    return 0
