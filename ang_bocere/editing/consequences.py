"""Bring into line whatever depended on a cell that a person has changed."""

from collections.abc import Collection
from dataclasses import replace

from spacy.language import Language

from ang_bocere.components import find_analyser
from ang_bocere.convert import to_doc, to_sentences
from ang_bocere.dictionary import Dictionary
from ang_bocere.editing.lemmas import describe_lemma
from ang_bocere.model.labels import Labels
from ang_bocere.ud.check import check_tree
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, LEMMA, UPOS, XPOS
from ang_bocere.ud.review import COVERED_LAYERS, confidences
from ang_bocere.ud.sentence import BLANK, Sentence, Word


def follow_edits(
    nlp: Language, old: Sentence, new: Sentence, edited: Collection[tuple[int, str]], dictionary: Dictionary | None
) -> None:
    """Change `new` in place. `edited` holds the word's number and the column of each cell that the person gave."""
    labels = find_analyser(nlp).model.labels
    rows = zip(old.words, new.words, _predict(nlp, new), strict=True)
    for number, (before, word, predicted) in enumerate(rows, start=1):
        given = {column for at, column in edited if at == number}
        if word.deprel == BLANK != before.deprel:
            word.deprel = predicted.deprel
        if word.upos != before.upos:
            _follow_class(before, word, predicted, labels, given)
        if (word.lemma, word.upos) != (before.lemma, before.upos):
            describe_lemma(nlp, before, word, predicted, dictionary)
        if (word.head, word.deprel) != (before.head, before.deprel):
            _follow_arc(before, word)
        word.remove([key for key, layers in COVERED_LAYERS.items() if any(layer.name in given for layer in layers)])


def _predict(nlp: Language, sentence: Sentence) -> list[Word]:
    """What the model makes of the words, given their lemmas, classes and arcs."""
    kept = [LEMMA, UPOS] if next(check_tree(sentence), None) else [LEMMA, UPOS, HEAD, DEPREL]
    words = [replace(Word(w.form), **{layer.name: getattr(w, layer.name) for layer in kept}) for w in sentence.words]
    (predicted,) = to_sentences(nlp(to_doc(nlp.vocab, Sentence(words))))
    return predicted.words


def _follow_class(before: Word, word: Word, predicted: Word, labels: Labels, given: Collection[str]) -> None:
    """A label is chosen again if it was the model's, or if it goes with the old word class and not the new one."""
    was_predicted = "tag" in confidences(before)
    for layer, of_class in ((XPOS, labels.xpos_of), (FEATS, labels.feats_of)):
        label = getattr(word, layer.name)
        is_stale = label in of_class.get(before.upos, ()) and label not in of_class.get(word.upos, [label])
        if (was_predicted or is_stale) and layer.name not in given:
            setattr(word, layer.name, getattr(predicted, layer.name))


def _follow_arc(before: Word, word: Word) -> None:
    """In DEPS, the new arc takes the place of the old one. Any further arcs stay."""
    if word.deps != BLANK:
        arcs = [arc for arc in word.deps.split("|") if arc.partition(":")[0] not in (str(before.head), str(word.head))]
        word.deps = "|".join(sorted([*arcs, f"{word.head}:{word.deprel}"], key=_place_of_head))


def _place_of_head(arc: str) -> list[int]:
    """An empty node, such as 5.1, follows its word."""
    return [int(part) for part in arc.partition(":")[0].split(".") if part.isdecimal()]
