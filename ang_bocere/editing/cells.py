"""Take a person's edits of a sentence's cells. Each is accepted or refused by itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from spacy.language import Language

from ang_bocere.components import find_analyser
from ang_bocere.dictionary import Dictionary
from ang_bocere.editing.consequences import follow_edits
from ang_bocere.editing.labels import read_features, tidy
from ang_bocere.errors import InputError
from ang_bocere.model.labels import Labels
from ang_bocere.search.labels import unknown
from ang_bocere.ud.check import check_sentence, check_tree
from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, LAYERS, LEMMA, NAMES, UPOS, XPOS, Layer
from ang_bocere.ud.lenient import accept_guess
from ang_bocere.ud.marks import CHECKED, ENTITIES, YES, without_marks
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from ang_bocere.ud.universal import ROOT

# What a checked sentence must say of every word.
REQUIRED = (LEMMA, UPOS, HEAD, DEPREL)


@dataclass(frozen=True)
class Edit:
    """`word` counts from 1, and `column` is a layer's name. The column `checked` of word 0 is the sentence's mark.

    A lemma may be given as the id of an entry of the dictionary.
    """

    word: int
    column: str
    value: str


def correct(
    nlp: Language, sentence: Sentence, edits: Sequence[Edit], dictionary: Dictionary | None = None
) -> tuple[Sentence, dict[Edit, str]]:
    """The sentence with the edits that can stand, and the reason for each of the others."""
    labels = find_analyser(nlp).model.labels
    cells = [edit for edit in edits if edit.column != CHECKED]
    edited, refusals = _apply_what_can_stand(sentence, cells, labels)
    if edited is not sentence:
        accepted = {(edit.word, edit.column) for edit in cells if edit not in refusals}
        follow_edits(nlp, sentence, edited, accepted, dictionary)
    for edit in (edit for edit in edits if edit.column == CHECKED):
        if edit.value not in YES:
            edited = _marked(edited, is_checked=False)
        elif obstacle := "an edit is refused; mend it or take it back" if refusals else _find_obstacle(edited):
            refusals[edit] = obstacle
        else:
            edited = _marked(edited, is_checked=True)
    return edited, refusals


def _apply_what_can_stand(sentence: Sentence, edits: list[Edit], labels: Labels) -> tuple[Sentence, dict[Edit, str]]:
    """An edit that is refused is tried again after the others, since one new head may undo another's cycle."""
    refusals: dict[Edit, str] = {}
    for edit in edits:
        try:
            sentence = _apply(sentence, edit, labels)
        except InputError as error:
            refusals[edit] = str(error)
    if 0 < len(refusals) < len(edits):
        return _apply_what_can_stand(sentence, list(refusals), labels)
    return sentence, refusals


def _apply(sentence: Sentence, edit: Edit, labels: Labels) -> Sentence:
    if edit.column not in LAYERS or not 1 <= edit.word <= len(sentence.words):
        raise InputError(f"the sentence has no {edit.column} of word {edit.word}")
    layer, old = LAYERS[edit.column], sentence.words[edit.word - 1]
    value = _read(tidy(edit.value), layer, old, labels)
    if value == getattr(old, layer.name):
        return sentence
    edited = replace(accept_guess(sentence), words=[replace(word) for word in sentence.words])
    if layer is NAMES:
        # Without the mark, a sentence whose only name was taken away would pass for unlabelled, and get it back.
        edited.comments = [*without_marks(edited.comments, ENTITIES), f"# {ENTITIES} = yes"]
    word = edited.words[edit.word - 1]
    setattr(word, layer.name, value)
    if (layer, value) in ((HEAD, 0), (DEPREL, ROOT)):
        _make_root(edited.words, edit.word)
    elif layer is HEAD and old.head == 0:
        word.deprel = BLANK
    # A fault that came with the file, such as a label of its own corpus, is not this edit's.
    known = {problem for _, problem, _ in check_sentence(sentence)}
    for _, problem, mend in check_sentence(edited):
        if problem not in known:
            raise InputError(f"{problem}; {mend}")
    return edited


def _read(typed: str, layer: Layer, word: Word, labels: Labels) -> str | int:
    if layer is FEATS:
        return read_features(typed, [*labels.feats, word.feats])
    if layer is NAMES:
        if typed not in (BLANK, word.entity, *labels.entity):
            raise unknown("label of a name", typed, labels.entity)
    elif typed == BLANK:
        raise InputError(f"the cell is empty; give the word its {layer.heading}, or take the edit back")
    elif layer is HEAD:
        if not re.fullmatch("[0-9]{1,9}", typed):
            raise InputError(f"the head {typed!r} is not a number; give a word's number, or 0 for the root")
        return int(typed)
    return typed.replace(" ", "-") if layer is XPOS else typed


def _make_root(words: list[Word], number: int) -> None:
    """The old root hangs from the new one, by a relation that is left for the model."""
    for word in words:
        if word.head == 0:
            word.head, word.deprel = number, BLANK
    words[number - 1].head, words[number - 1].deprel = 0, ROOT


def _find_obstacle(sentence: Sentence) -> str | None:
    """Why a sentence cannot be called checked."""
    for number, word in enumerate(sentence.words, start=1):
        for layer in REQUIRED:
            if not layer.is_given(word) and (layer is not LEMMA or word.form != BLANK):
                return f"word {number} has no {layer.heading}; fill the cell first"
    return next((f"{problem}; {mend}" for _, problem, mend in check_tree(sentence, own_root=True)), None)


def _marked(sentence: Sentence, *, is_checked: bool) -> Sentence:
    """The confidences stay, so that the doubts come back if the mark is taken away."""
    marked = accept_guess(sentence)
    marked.comments = without_marks(marked.comments, CHECKED)
    if is_checked:
        marked.set(CHECKED, "yes")
    return marked
