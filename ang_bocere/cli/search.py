"""`bocere search`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ang_bocere.analysis import Options, analyse, document_name, number_sentences, read_rows
from ang_bocere.cli.arguments import add_inputs, add_model
from ang_bocere.cli.inputs import find_files, report_faults, say
from ang_bocere.components import find_analyser
from ang_bocere.components.loading import load_model
from ang_bocere.convert import complete
from ang_bocere.errors import InputError
from ang_bocere.files import read_bytes
from ang_bocere.formats.passages import Passage, Rows, read_passages
from ang_bocere.formats.writers import format_spreadsheet
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.search import WORD_ATTRIBUTES, Conditions, Hit, Query, search
from ang_bocere.ud.sentence import BLANK, Sentence
from ang_bocere.views.concordance import Table, concordance, count_table, full_table
from ang_bocere.views.tables import format_table

CONDITIONS = {
    "form": "a form in any spelling; * stands for any letters, and commas separate alternatives",
    "lemma": "a headword, with or without length marks",
    "upos": "a word class, such as NOUN",
    "feats": "features, such as 'Case=Dat|Number=Plur'",
    "deprel": "a relation, such as obj, with its subtypes",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_model(parser)
    add = parser.add_argument
    for name, meaning in CONDITIONS.items():
        add(f"--{name}", help=meaning)
    for name in CONDITIONS:
        add(f"--head-{name}", metavar=name.upper(), help="the same, of the word's head")
    add("--order", choices=["before", "after"], help="where the word stands in relation to its head")
    add("--count", type=lambda names: names.split(","), metavar="BY", help="count by attributes, such as lemma,Case")
    add("--format", choices=["table", "csv"], default="table")


def run(arguments: Namespace) -> int:
    head = Conditions(*(getattr(arguments, f"head_{name}") for name in WORD_ATTRIBUTES))
    query = Query(**{name: getattr(arguments, name) for name in WORD_ATTRIBUTES}, head=head, order=arguments.order)
    spelling = find_analyser(load_model(arguments.model)).model.spelling if arguments.model else SPELLING
    as_csv = arguments.format == "csv"

    def tabulate(hits: Iterator[Hit]) -> Table:
        return (
            count_table(hits, arguments.count) if arguments.count else full_table(hits) if as_csv else concordance(hits)
        )

    # A fault in the query should be found before any file is parsed.
    tabulate(search([], query))
    failures = []

    def hits() -> Iterator[Hit]:
        for path, _ in find_files(arguments.files):
            try:
                yield from search(report_faults(_read(path, arguments), str(path)), query, str(path), spelling)
            except InputError as error:
                say(error)
                failures.append(path)

    header, rows = tabulate(hits())
    if as_csv:
        sys.stdout.write(format_spreadsheet(header, rows))
    elif rows:
        print(format_table(header, rows, right=["Left"]))
    total = sum(int(str(row[-1])) for row in rows) if arguments.count else len(rows)
    print(f"{total:,} hit{'s' * (total != 1)}", file=sys.stderr)
    return 1 if failures else 0


def _read(path: Path, arguments: Namespace) -> Iterator[Sentence]:
    """A file's sentences. The model is loaded only for what is not yet analysed."""
    options = Options(arguments.sentence_per_line, arguments.tokenised)

    def analysed(passage: Passage) -> list[Sentence]:
        if not isinstance(passage, Rows):
            return analyse(load_model(arguments.model), passage, options)
        sentences = read_rows(passage)
        if unfinished := [sentence for sentence in sentences if _has_blanks(sentence) and not sentence.damage]:
            complete(load_model(arguments.model), unfinished)
        return sentences

    _, passages = read_passages(read_bytes(path), str(path), arguments.input_format)
    return number_sentences(
        (sentence for passage in passages for sentence in analysed(passage)), document_name(str(path))
    )


def _has_blanks(sentence: Sentence) -> bool:
    return any(word.head is None or BLANK in (word.lemma, word.upos, word.deprel) for word in sentence.words)
