"""Offer lemmas, describe the one that a person chose, and give it to every use of a form."""

from collections.abc import Iterable
from dataclasses import replace

from spacy.language import Language

from ang_bocere.components import find_lemma_model
from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.layers import ENTRY, GLOSS, LEMMA, LEMMA_SOURCE
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.sentence import Sentence, Word

MAX_OFFERED = 12
_OF_A_LEMMA = (ENTRY, GLOSS, LEMMA_SOURCE)


def find_entries(dictionary: Dictionary, typed: str) -> list[Entry]:
    """The entries that have this headword, and then those that have this form."""
    typed = typed.strip()
    if not typed:
        return []
    readings = sorted(dictionary.readings(typed), key=lambda reading: (reading.cost, -reading.entry.prominence))
    return list(dict.fromkeys([*dictionary.find(typed), *(reading.entry for reading in readings)]))[:MAX_OFFERED]


def describe_lemma(nlp: Language, old: Word, word: Word, predicted: Word, dictionary: Dictionary | None) -> None:
    """Replace what MISC says of the old lemma. A lemma that is an entry's id becomes that entry's headword."""
    remarks = {key: predicted.get(key) for key in _OF_A_LEMMA}
    if dictionary and (entry := dictionary.get(word.lemma)):
        word.lemma = entry.headword
        remarks = {ENTRY: entry.id, GLOSS: entry.gloss.replace("|", "/") or None}
    # The lemma is now a person's. A source stays only where no entry shows that the gloss is the model's.
    if remarks[ENTRY]:
        remarks[LEMMA_SOURCE] = None
    if has_own_gloss(nlp, old):
        word.remove([LEMMA_SOURCE])
    else:
        word.update(remarks if remarks[ENTRY] or remarks[GLOSS] else dict.fromkeys(_OF_A_LEMMA))


def spread_lemma(
    nlp: Language, example: Word, sentences: Iterable[Sentence], *, replace_given: bool = False
) -> list[Sentence]:
    """Give the lemma of `example` to each word that has its form, in any spelling of the same letters.

    A sentence that is checked or damaged stays as it is. So does a lemma that a person gave, unless `replace_given`.
    """
    norm = SPELLING.fold(example.form)

    def follow(word: Word) -> Word:
        if SPELLING.fold(word.form) != norm or (word.lemma, word.get(ENTRY)) == (example.lemma, example.get(ENTRY)):
            return word
        if not (replace_given or word.get(str(LEMMA.confidence))):
            return word
        changed = replace(word, lemma=example.lemma)
        changed.remove([LEMMA.confidence or ""])
        describe_lemma(nlp, word, changed, example, None)
        return changed

    return [s if s.damage or is_checked(s) else replace(s, words=list(map(follow, s.words))) for s in sentences]


def has_own_gloss(nlp: Language, word: Word) -> bool:
    """A model's gloss comes with an entry or a lemma's source, or is the one that it adds to a given lemma."""
    if not word.get(GLOSS) or word.get(ENTRY) or word.get(LEMMA_SOURCE):
        return False
    model = find_lemma_model(nlp)
    return not model or word.get(GLOSS) != model.describe(word.lemma, word.upos, word.form, word.feats).gloss
