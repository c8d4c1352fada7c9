"""Score a pipeline against a treebank, under the three protocols."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from spacy.language import Language

from ang_bocere.components import find_analyser, find_lemma_model
from ang_bocere.convert import complete, to_sentences
from ang_bocere.model.labels import Labels
from ang_bocere.scoring import breakdowns
from ang_bocere.scoring.alignment import CELL_SCORES, Alignment
from ang_bocere.scoring.entities import score_entities
from ang_bocere.scoring.lemmas import score_lemmas
from ang_bocere.scoring.metrics import score_conll18, score_with_spacy
from ang_bocere.ud.layers import DEPREL, LEMMA, clear
from ang_bocere.ud.sentence import BLANK, Sentence

DOCUMENT_SENTENCES = 10
# The layers whose labels come from a tagset, and the score that each decides.
TAGSET_SCORES = {name: name for name in CELL_SCORES if name != LEMMA.name} | {DEPREL.name: "las"}


def documents(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Divide a treebank at its `newdoc` comments or, if it has none, into blocks of ten sentences."""
    starts = [index for index, sentence in enumerate(sentences) if sentence.starts_document]
    bounds = sorted({0, *(starts or range(0, len(sentences), DOCUMENT_SENTENCES)), len(sentences)})
    return (sentences[start:end] for start, end in pairwise(bounds))


def running_text(document: list[Sentence]) -> str:
    return " ".join(sentence.text for sentence in document)


def align_raw(nlp: Language, gold: list[Sentence], unscored: Collection[str] = ()) -> list[Alignment]:
    """Analyse each document from its running text."""
    parts = list(documents(gold))
    docs = nlp.pipe(map(running_text, parts))
    return [
        Alignment(part, list(to_sentences(doc, keep_references=True)), unscored)
        for part, doc in zip(parts, docs, strict=True)
    ]


def align_given(nlp: Language, gold: list[Sentence], unscored: Collection[str] = ()) -> list[Alignment]:
    """Analyse the gold tokens in the gold sentences."""
    predicted = [clear(sentence) for sentence in gold]
    complete(nlp, predicted)
    return [
        Alignment(theirs, ours, unscored) for theirs, ours in zip(documents(gold), documents(predicted), strict=True)
    ]


def foreign_tagsets(gold: list[Sentence], labels: Labels) -> list[str]:
    """The layers in which the model could not give even half of gold's labels. Their scores would mean nothing."""
    foreign = []
    for layer in TAGSET_SCORES:
        known = {part for label in getattr(labels, layer) for part in label.split("|")}
        cells = (getattr(word, layer) for sentence in gold for word in sentence.words)
        used = [part for cell in cells if cell != BLANK for part in cell.split("|")]
        if 2 * sum(part in known for part in used) < len(used):
            foreign.append(layer)
    return foreign


def evaluate(nlp: Language, gold: list[Sentence]) -> dict[str, Any]:
    """Percentages by protocol, and breakdowns of the raw protocol."""
    labels = find_analyser(nlp).model.labels
    foreign = foreign_tagsets(gold, labels)
    unscored = [TAGSET_SCORES[layer] for layer in foreign]
    raw = align_raw(nlp, gold, unscored)
    lemmas = find_lemma_model(nlp)
    return {
        "size": {"sentences": len(gold), "words": sum(len(sentence.words) for sentence in gold)},
        "protocols": {
            "raw": score_with_spacy(raw),
            "conll18": score_conll18(raw),
            "given": score_with_spacy(align_given(nlp, gold, unscored)),
        },
        "foreign_tagsets": foreign,
        "lemmas": score_lemmas(raw, lemmas.spelling) if lemmas else {},
        "entities": score_entities(raw),
        "familiarity": breakdowns.by_familiarity(raw, lemmas.spelling, lemmas.seen) if lemmas else {},
        "genres": breakdowns.by_group(raw, lambda located: located.sentence.get("genre")),
        "works": breakdowns.by_group(raw, lambda located: located.sentence.get("work")),
        "crossing_arcs": breakdowns.crossing_arcs(raw),
        "confidence": breakdowns.calibration(raw),
        "tags": breakdowns.by_tag(raw),
        "fine_tags": breakdowns.by_fine_tag(raw),
        "features": breakdowns.by_feature(raw),
        "relations": breakdowns.by_relation(raw),
    }
