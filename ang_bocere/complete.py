"""Fill in the blanks of sentences that came as CoNLL-U."""

import numpy as np
from spacy.language import Language

from ang_bocere.components import find_analyser, find_lemma_model
from ang_bocere.model.parser import ANY_BUT_ROOT, FREE, Parse
from ang_bocere.model.segmenter import CONTINUES, STARTS
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from ang_bocere.ud.universal import ROOT


def clear(sentence: Sentence) -> Sentence:
    """A copy without the annotation that the model gives."""
    words = [Word(word.form, deps=word.deps, misc=word.misc, line=word.line) for word in sentence.words]
    return Sentence(words, list(sentence.comments), sentence.extras, sentence.line)


def complete(nlp: Language, sentences: list[Sentence]) -> None:
    """Annotate in place. What is there stays, and the new tags and arcs are chosen to fit it.
    A layer that the model has not learnt stays blank.

    A `Doc` cannot serve here, because it cannot hold a head without a relation or the reverse.
    """
    model = find_analyser(nlp).model
    lemmas = find_lemma_model(nlp)
    labels = model.labels
    tag_ids = {tag: index for index, tag in enumerate(labels.upos) if tag != BLANK}
    words = [word for sentence in sentences for word in sentence.words]
    lengths = [len(sentence.words) for sentence in sentences]
    firsts = np.repeat(np.cumsum([0, *lengths])[:-1], lengths).tolist()

    parse = Parse.blank(len(words))
    parse.upos[:] = [tag_ids.get(word.upos, FREE) for word in words]
    parse.heads[:] = [_given_head(word, position, firsts[position]) for position, word in enumerate(words)]
    forms = [form for sentence in sentences for form in model.spelling.plain_forms(sentence.forms)]
    model(forms, np.where(np.arange(len(words)) == firsts, STARTS, CONTINUES), np.zeros(len(words), bool), parse)

    gives_feats = [given for sentence in sentences for given in sentence.gives_feats()]
    predicted = np.array([parse.upos, parse.xpos, parse.feats, parse.heads, parse.deprel]).T.tolist()
    for position, (word, (upos, xpos, feats, head, deprel)) in enumerate(zip(words, predicted, strict=True)):
        if word.upos == BLANK:
            word.upos = labels.upos[upos]
        if word.xpos == BLANK:
            word.xpos = labels.xpos[xpos]
        if not gives_feats[position]:
            word.feats = labels.feats[feats]
        if word.head is None and labels.has_trees:
            word.head = 0 if head == position else head - firsts[position] + 1
        if word.deprel == BLANK and labels.has_trees:
            word.deprel = labels.deprel[deprel]
        if word.lemma == BLANK and lemmas:
            word.lemma = lemmas.lemmatise(word.form, word.upos, word.feats).lemma


def _given_head(word: Word, position: int, first: int) -> int:
    if word.head == 0 or (word.head is None and word.deprel.lower() == ROOT):
        return position
    if word.head is None:
        return FREE if word.deprel == BLANK else ANY_BUT_ROOT
    return first + word.head - 1
