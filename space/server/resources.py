"""What all visitors share, and none can change: the model and, where there is one, the corpus."""

import os
from pathlib import Path

import ang_bocere
from ang_bocere.components import find_dictionary
from ang_bocere.errors import InputError
from ang_bocere.search import Corpus, Query, read_dataset, search
from ang_bocere.search.dataset import CORPUS_FILE
from ang_bocere.views.concordance import concordance

FOLDER = Path(__file__).parents[1]


def _load_corpus() -> Corpus | None:
    source = os.environ.get("BOCERE_CORPUS") or (FOLDER if (FOLDER / CORPUS_FILE).exists() else None)
    if source is None:
        return None
    corpus = read_dataset(source)
    # The first use of a column is slow, and no visitor should pay for it.
    concordance(search(corpus, Query(form="and", lemma="and", upos="CCONJ", deprel="cc"))[:1])
    return corpus


NLP = ang_bocere.load()
DICTIONARY = find_dictionary(NLP)
CORPUS = _load_corpus()


def require_corpus() -> Corpus:
    if CORPUS is None:
        raise InputError("this demo has no corpus; start it with BOCERE_CORPUS set to the dataset's folder or id")
    return CORPUS
