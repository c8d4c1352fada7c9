"""The silver treebank: open text, labelled by the released model and filtered."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy

from ang_bocere.lang.spelling import GAP, is_punctuation
from ang_bocere.ud.review import confidence
from ang_bocere.ud.sentence import BLANK, Sentence
from dataset_builder.repository.corpus import AnalysedWork
from dataset_builder.revised.treebank import MODEL_LABELLED
from dataset_builder.sources.held_out import may_train
from dataset_builder.sources.works import Work
from dataset_builder.treebank.decontamination import HeldOut

# Classes that always inflect, so that a word of theirs without features is not fully analysed.
INFLECTED = frozenset({"NOUN", "VERB", "AUX"})
MIN_WORDS = 3
LAYOUT = ("Line", "SpacesAfter", "SpacesBefore")


def is_underspecified(sentence: Sentence) -> bool:
    return any(
        BLANK in (word.lemma, word.upos, word.xpos, word.deprel) or (word.upos in INFLECTED and word.feats == BLANK)
        for word in sentence.words
    )


def has_placeholder(sentence: Sentence) -> bool:
    return any(word.deprel == "dep" for word in sentence.words)


def is_fragment(sentence: Sentence) -> bool:
    """Too short to have a tree worth the name, or broken by a lacuna."""
    has_gap = any(GAP in form or ".." in form for form in sentence.forms)
    return has_gap or sum(not is_punctuation(form) for form in sentence.forms) < MIN_WORDS


def build_silver(corpus: Iterable[AnalysedWork], held_out: HeldOut) -> tuple[list[Sentence], dict[str, dict[str, int]]]:
    """The sentences that pass, and what each filter removed of what the earlier ones left."""
    filters: dict[str, Callable[[Work, Sentence], bool]] = {
        "test_text": lambda work, _: not may_train(work),
        "overlaps_evaluation": lambda work, sentence: held_out.overlaps(sentence.text, work.source),
        "underspecified": lambda _, sentence: is_underspecified(sentence),
        "dep_placeholder": lambda _, sentence: has_placeholder(sentence),
        "fragment": lambda _, sentence: is_fragment(sentence),
    }
    report = {name: Counter(sentences=0, tokens=0) for name in ("labelled", *filters, "kept")}
    kept = []
    for work, sentences in corpus:
        runs_on = False
        for sentence in sentences:
            verdict = next((name for name, removes in filters.items() if removes(work, sentence)), "kept")
            for outcome in ("labelled", verdict):
                report[outcome].update(sentences=1, tokens=len(sentence.words))
            if verdict == "kept":
                kept.append(_as_silver(sentence, work, opens_document=not runs_on))
            runs_on = verdict == "kept"
    return kept, {name: dict(counts) for name, counts in report.items()}


def _as_silver(sentence: Sentence, work: Work, *, opens_document: bool) -> Sentence:
    """A copy without the layout of its page."""
    silver = Sentence(list(map(copy, sentence.words)))
    for word in silver.words:
        word.remove(LAYOUT)
    sent_id = sentence.get("sent_id") or ""
    comments = {"newdoc id": sent_id} if opens_document else {}
    comments |= {"sent_id": sent_id, "work": work.source, "text": sentence.text, "annotation": MODEL_LABELLED}
    for key, value in (comments | {"confidence": f"{confidence(sentence):.3f}"}).items():
        silver.set(key, value)
    return silver
