"""The corpus: every open work, whole and in order, as a model analyses it."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from spacy.language import Language

from ang_bocere.convert import to_sentences
from ang_bocere.formats.citations import Citations, Place
from ang_bocere.ud.sentence import Sentence
from dataset_builder.sources.works import Work

AnalysedWork = tuple[Work, list[Sentence]]


def analyse_works(nlp: Language, works: Iterable[Work]) -> Iterator[AnalysedWork]:
    """A word's `Ref` is the edition's line, verse or page, and its `Line` tells where verse lines end."""
    for work in works:
        lines = accumulate((unit.ending.count("\n") for unit in work.units), initial=1)
        places = [Place(line, reference=unit.reference) for line, unit in zip(lines, work.units, strict=False)]
        # The editor's marks are gone already, so any figure that is left belongs to the text.
        sentences = list(to_sentences(nlp(work.text), Citations(work.starts[:-1], places), keep_references=True))
        for number, sentence in enumerate(sentences, start=1):
            described = {"sent_id": f"{work.id}-{number}", "work": work.id, "title": work.title, "genre": work.genre}
            sentence.comments[:0] = [f"# {key} = {value}" for key, value in described.items()]
        yield work, sentences
