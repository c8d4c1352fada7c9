"""`bocere search`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ang_bocere.cli.arguments import add_inputs, add_lexicon, add_model, add_output, positive
from ang_bocere.cli.inputs import find_files, load_lexicon, load_pipeline, report_faults, say
from ang_bocere.cli.outputs import choose_format, open_output
from ang_bocere.errors import InputError
from ang_bocere.files import read_bytes, read_text
from ang_bocere.formats.passages import Passage, Rows, read_passages
from ang_bocere.formats.writers import format_spreadsheet
from ang_bocere.search import Conditions, Corpus, Hits, Query, read_dataset, search, tabulate
from ang_bocere.search.counts import split_names
from ang_bocere.search.grew import parse_request
from ang_bocere.search.loading import Loader
from ang_bocere.search.options import to_request
from ang_bocere.search.request import Request
from ang_bocere.search.selection import MAX_SECONDS
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.sentence import BLANK, Sentence
from ang_bocere.views.concordance import Table, concordance, count_data, count_table, full_table, works_table
from ang_bocere.views.tables import format_table

CONDITIONS = {
    "form": "a form or a phrase in any spelling; * stands for any letters, and commas separate alternatives",
    "lemma": "a headword in any usual spelling",
    "upos": "a word class, such as NOUN",
    "feats": "features, such as 'Case=Dat|Number=Plur'",
    "deprel": "a relation, such as obj, with its subtypes",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser, required=False)
    add_model(parser)
    add_lexicon(parser)
    add = parser.add_argument_group("the dataset's corpus, instead of files").add_argument
    add("--corpus", metavar="DATASET", help="the dataset's folder, or its id on the Hub")
    add("--work", action="append", default=[], help="only this work, by name or title; may be repeated")
    add("--genre", action="append", default=[], help="only this genre; may be repeated")
    add("--list-works", action="store_true", help="list the works and their genres")

    add = parser.add_argument_group("a request, or conditions on a word").add_argument
    add("--query", metavar="REQUEST", help="in Grew's language, such as 'pattern { V -[obj]-> O; O << V }'")
    add("--query-file", type=Path, metavar="FILE", help="the same, from a file")
    for name, meaning in CONDITIONS.items():
        add(f"--{name}", action="append", default=[], help=meaning)
    for name in CONDITIONS:
        add(f"--head-{name}", action="append", default=[], metavar=name.upper(), help="the same, of the word's head")
    add("--order", choices=["before", "after"], help="where the word stands in relation to its head")

    add = parser.add_argument_group("the result").add_argument
    add("--count", action="extend", type=split_names, metavar="COLUMNS", help="such as lemma,Case or O.upos,V#O")
    add("--by", metavar="GROUP", help="count apart in each text, genre or document")
    add("--format", choices=["table", "csv"], help="by default, the suffix of OUT or else table")
    add("--seconds", type=positive, default=MAX_SECONDS, help="give up a request that takes longer (%(default)d)")
    add_output(parser)


def run(arguments: Namespace) -> int:
    as_csv = choose_format(arguments.format, arguments.output, ["table", "csv"]) == "csv"
    # A fault in the query or the word list should be found before any file is parsed.
    request = None if arguments.list_works else _request(arguments)
    load_lexicon(arguments)
    paths = [path for path, _ in find_files(arguments.files)]
    corpus, failures = _load(paths, arguments)
    if request is None:
        header, rows = works_table(corpus)
    else:
        hits = search(corpus, request, seconds=arguments.seconds)
        header, rows = _tabulate(hits, arguments, as_csv=as_csv)
        for note in hits.notes:
            say(note)
    with open_output(arguments.output, force=arguments.force, inputs=paths) as out:
        if as_csv:
            out.write(format_spreadsheet(header, rows))
        elif rows:
            out.write(format_table(header, rows, right=["Left"]) + "\n")
    if request is not None:
        print(f"{len(hits):,} hit{'s' * (len(hits) != 1)}", file=sys.stderr)
    return 1 if failures else 0


def _request(arguments: Namespace) -> Request:
    def conditions(prefix: str) -> dict[str, str]:
        """An option that is repeated adds to its list."""
        return {name: ("|" if name == "feats" else ",").join(getattr(arguments, prefix + name)) for name in CONDITIONS}

    query = Query(**conditions(""), head=Conditions(**conditions("head_")), order=arguments.order)
    texts = [*filter(None, [arguments.query]), *map(read_text, filter(None, [arguments.query_file]))]
    if len(texts) + (not query.is_empty()) > 1:
        raise InputError("give either one request or conditions such as --lemma; a request can hold them all")
    return parse_request(texts[0]) if texts else to_request(query)


def _load(paths: list[Path], arguments: Namespace) -> tuple[Corpus, list[InputError]]:
    if bool(arguments.files) == bool(arguments.corpus):
        raise InputError("give either the files to search or --corpus")
    if arguments.corpus:
        return read_dataset(arguments.corpus).select(arguments.work, arguments.genre), []
    loader = Loader(partial(_read, arguments=arguments), arguments.input_format)
    corpus = _load_as_the_model_spells(loader, paths, arguments) if arguments.model else loader.load(paths)
    for message in (*loader.notes, *loader.failures):
        say(message)
    if not corpus.texts:
        raise InputError("no file could be searched")
    return corpus.select(arguments.work, arguments.genre), loader.failures


def _tabulate(hits: Hits, arguments: Namespace, *, as_csv: bool) -> Table:
    if arguments.count is None and not arguments.by:
        return full_table(hits) if as_csv else concordance(hits)
    counts = tabulate(hits, arguments.count or [], arguments.by)
    return count_data(counts) if as_csv else count_table(counts)


def _load_as_the_model_spells(loader: Loader, paths: list[Path], arguments: Namespace) -> Corpus:
    from ang_bocere.components import find_analyser, find_dictionary

    nlp = load_pipeline(arguments)
    return loader.load(paths, find_analyser(nlp).model.spelling, partial(find_dictionary, nlp))


def _read(path: Path, arguments: Namespace) -> Iterator[Sentence]:
    _, passages = read_passages(read_bytes(path), str(path), arguments.input_format)
    sentences = (sentence for passage in passages for sentence in _analysed(passage, arguments))
    return report_faults(sentences, str(path), "searched as far as they could be read")


def _analysed(passage: Passage, arguments: Namespace) -> list[Sentence]:
    """spaCy and the model are loaded only for what is not yet analysed."""
    if isinstance(passage, Rows):
        sentences = parse_leniently(passage.text, passage.source, first_line=passage.first_line)
        if not any(map(_has_blanks, sentences)):
            return sentences
    from ang_bocere.analysis import Options, analyse

    options = Options(arguments.sentence_per_line, arguments.tokenised, lexicon=load_lexicon(arguments))
    filled = analyse(load_pipeline(arguments), passage, options)
    if not isinstance(passage, Rows):
        return filled
    # A finished sentence stays as it is, even without features.
    return [new if _has_blanks(old) else old for old, new in zip(sentences, filled, strict=True)]


def _has_blanks(sentence: Sentence) -> bool:
    return not sentence.damage and any(
        word.head is None or BLANK in (word.upos, word.deprel) or word.lemma == BLANK != word.form
        for word in sentence.words
    )
