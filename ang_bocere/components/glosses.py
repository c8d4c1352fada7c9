"""Keep a model's entries and glosses true to lemmas that someone has corrected in a file."""

import re
from collections.abc import Iterable
from functools import lru_cache

from spacy.language import Language

from ang_bocere.components import find_dictionary, find_lemma_model
from ang_bocere.dictionary import Dictionary
from ang_bocere.dictionary.entry import is_id_of
from ang_bocere.dictionary.resolver import respell
from ang_bocere.model.entries.model import EntryModel
from ang_bocere.model.lemmas import USERS_LIST
from ang_bocere.model.lemmatizer import LemmaModel
from ang_bocere.ud.layers import ENTRY, GLOSS, LEMMA, LEMMA_SOURCE
from ang_bocere.ud.sentence import BLANK, Sentence, Word


def refresh_glosses(nlp: Language, sentences: Iterable[Sentence]) -> None:
    """A model's gloss comes with an entry or a lemma's source. Any other gloss is the user's own, and stays."""
    model, dictionary = find_lemma_model(nlp), find_dictionary(nlp)
    words = (word for sentence in sentences if not sentence.damage for word in sentence.words)
    for word in words:
        is_remarked = word.get(ENTRY) or (word.get(GLOSS) and word.get(LEMMA_SOURCE))
        if model and is_remarked and word.lemma != BLANK and word.get(LEMMA_SOURCE) != USERS_LIST:
            _refresh(word, model, dictionary)


def _refresh(word: Word, model: LemmaModel | EntryModel, dictionary: Dictionary | None) -> None:
    entry_id, gloss = word.get(ENTRY), word.get(GLOSS) or ""
    entry = dictionary.get(entry_id) if dictionary else None
    if entry_id and (entry.headword == respell(word.lemma) if entry else is_id_of(entry_id, word.lemma)):
        # The entry itself may have been corrected, to a homograph.
        if entry and _is_anothers(gloss, entry.gloss, model):
            word.set(GLOSS, entry.gloss or None)
        return
    lemma = model.describe(word.lemma, word.upos, word.form, word.feats)
    is_stale = gloss == entry.gloss if entry else bool(entry_id)
    if is_stale or _is_anothers(gloss, lemma.gloss, model):
        word.set(GLOSS, lemma.gloss or None)
    if entry_id:
        word.update({ENTRY: lemma.entry or None, LEMMA_SOURCE: None, str(LEMMA.confidence): None})


def _is_anothers(gloss: str, right: str, model: LemmaModel | EntryModel) -> bool:
    """A gloss that the model gives some word, and that has nothing in common with this word's."""
    if gloss == right or not _words(gloss).isdisjoint(_words(right)):
        return False
    return " + " in gloss or gloss in _known_glosses(model)


@lru_cache(maxsize=2)
def _known_glosses(model: LemmaModel | EntryModel) -> frozenset[str]:
    """Whole glosses and their senses."""
    return frozenset(part for gloss in model.glosses() for part in (gloss, *re.split("[,;] ", gloss)) if part)


def _words(gloss: str) -> set[str]:
    words = set(re.findall(r"\w+", gloss.lower()))
    return words - {"a", "an", "of", "the", "to"} or words
