"""The silver treebank: open text, labelled by the released model and filtered."""

from collections import Counter
from collections.abc import Callable, Iterable

from spacy.language import Language

from ang_bocere.convert import to_sentences
from ang_bocere.lang.spelling import GAP, is_punctuation
from ang_bocere.ud.review import confidence
from ang_bocere.ud.sentence import BLANK, Sentence, format_pairs, parse_pairs
from dataset_builder.sources.texts import Excerpt
from dataset_builder.treebank.decontamination import HeldOut

# Classes that always inflect, so that a word of theirs without features is not fully analysed.
INFLECTED = frozenset({"NOUN", "VERB", "AUX"})
MIN_WORDS = 3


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


def build_silver(
    nlp: Language, passages: list[Excerpt], held_out: HeldOut
) -> tuple[list[Sentence], dict[str, dict[str, int]]]:
    """The sentences that pass, and what each filter removed of what the earlier ones left."""
    filters: dict[str, Callable[[Sentence], bool]] = {
        "overlaps_evaluation": lambda sentence: held_out.overlaps(sentence.text),
        "underspecified": is_underspecified,
        "dep_placeholder": has_placeholder,
        "fragment": is_fragment,
    }
    report = {name: Counter(sentences=0, tokens=0) for name in ("labelled", *filters, "kept")}
    kept = []
    docs = nlp.pipe(" ".join(passage.sentences) for passage in passages)
    for passage, name, doc in zip(passages, name_passages(passages), docs, strict=True):
        opening = [f"# newdoc id = {name}"]
        for number, sentence in enumerate(to_sentences(doc), start=1):
            verdict = next((name for name, removes in filters.items() if removes(sentence)), "kept")
            for outcome in ("labelled", verdict):
                report[outcome].update(sentences=1, tokens=len(sentence.words))
            if verdict == "kept":
                sentence.comments[:0] = [*opening, f"# sent_id = {name}-{number}", f"# work = {passage.work.source}"]
                _mark(sentence)
                kept.append(sentence)
                opening = []
    return kept, {name: dict(counts) for name, counts in report.items()}


def name_passages(passages: Iterable[Excerpt]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for passage in passages:
        seen[passage.work.source] += 1
        names.append(f"{passage.work.source}-{seen[passage.work.source]}")
    return names


def _mark(sentence: Sentence) -> None:
    for word in sentence.words:
        word.misc = format_pairs({name: value for name, value in parse_pairs(word.misc).items() if name != "Line"})
    sentence.set("annotation", "model-labelled")
    sentence.set("confidence", f"{confidence(sentence):.3f}")
