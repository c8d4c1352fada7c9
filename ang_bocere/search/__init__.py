"""Search analysed texts, with a request in Grew's language or with simple conditions, and count the hits."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.spelling import Spelling
from ang_bocere.search.corpus import Corpus, Text
from ang_bocere.search.counts import Counts, tabulate
from ang_bocere.search.dataset import read_dataset
from ang_bocere.search.engine import match
from ang_bocere.search.grew import parse_request
from ang_bocere.search.hits import Hit, Hits
from ang_bocere.search.loading import Loader
from ang_bocere.search.options import Conditions, Query, to_request
from ang_bocere.search.request import Request
from ang_bocere.search.selection import MAX_SECONDS, Selector
from ang_bocere.ud.conllu import read_conllu
from ang_bocere.ud.sentence import Sentence

__all__ = [
    "Conditions",
    "Corpus",
    "Counts",
    "Hit",
    "Hits",
    "Query",
    "Text",
    "count",
    "read_corpus",
    "read_dataset",
    "search",
    "tabulate",
]


def search(
    sentences: Corpus | Iterable[Sentence],
    query: Query | Request | str,
    file: str = "",
    spelling: Spelling = SPELLING,
    *,
    seconds: float = MAX_SECONDS,
) -> Hits:
    """The matches of a query, or of a request in Grew's language. It is refused if it takes more than `seconds`.

    `file` and `spelling` describe plain sentences. To ask several questions, make a `Corpus` of them once.
    """
    if isinstance(query, Query):
        query = to_request(query)
    request = parse_request(query) if isinstance(query, str) else query
    corpus = sentences if isinstance(sentences, Corpus) else Corpus.from_sentences(sentences, file, spelling)
    selector = Selector(corpus, seconds)
    return Hits(request, match(request, selector), selector)


def count(hits: Iterable[Hit], attributes: list[str]) -> list[tuple[tuple[str, ...], int]]:
    """How often each combination of values occurs, commonest first. The hits may come from several searches."""
    return Counter(tuple(map(hit.get, attributes)) for hit in hits).most_common()


def read_corpus(*paths: str | Path) -> Corpus:
    """Files of CoNLL-U as they are, each as a text."""
    loader = Loader(read_conllu, "conllu")
    corpus = loader.load(map(Path, paths))
    if loader.failures:
        raise loader.failures[0]
    return corpus
