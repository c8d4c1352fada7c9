"""Answer an edit with the sentences that it leaves."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from ang_bocere.dictionary.entry import WORD_CLASSES
from ang_bocere.editing import boundaries, cells, lemmas
from ang_bocere.errors import InputError
from ang_bocere.ud.sentence import Sentence
from server import resources
from server.packing import Packed, Upload, open_word_list, pack, unpack

MAX_EDITS = 500


class Correction(BaseModel):
    sentence: Packed
    edits: Annotated[list[cells.Edit], Field(max_length=MAX_EDITS)]


class Reshaping(BaseModel):
    """Only a join of sentences has a second one."""

    action: Literal["split_sentence", "join_sentences", "split_word", "join_words"]
    sentences: Annotated[list[Packed], Field(min_length=1, max_length=2)]
    word: int = 0
    characters: int = 0
    word_list: Upload | None = None


class Spreading(BaseModel):
    example: Packed
    word: int
    sentences: list[Packed]
    replace_given: bool = False


class Lookup(BaseModel):
    typed: Annotated[str, Field(max_length=200)]


def correct(correction: Correction) -> dict[str, Any]:
    """`reasons` has an item for each edit, which is null if it was accepted."""
    old = correction.sentence.unpack()
    sentence, refusals = cells.correct(resources.NLP, old, correction.edits, resources.DICTIONARY)
    return {"sentence": pack(sentence), "reasons": [refusals.get(edit) for edit in correction.edits]}


def reshape(reshaping: Reshaping) -> dict[str, Any]:
    return {"sentences": list(map(pack, _reshaped(reshaping)))}


def _reshaped(reshaping: Reshaping) -> list[Sentence]:
    nlp, sentences, word_list = resources.NLP, unpack(reshaping.sentences), open_word_list(reshaping.word_list)
    match reshaping.action:
        case "split_sentence":
            return boundaries.split_sentence(nlp, sentences[0], reshaping.word, word_list)
        case "join_sentences":
            return [boundaries.join_sentences(nlp, sentences[0], sentences[-1], word_list)]
        case "split_word":
            return [boundaries.split_word(nlp, sentences[0], reshaping.word, reshaping.characters, word_list)]
        case "join_words":
            return [boundaries.join_words(nlp, sentences[0], reshaping.word, word_list)]


def spread_lemma(spreading: Spreading) -> dict[str, Any]:
    words = spreading.example.unpack().words
    if not 1 <= spreading.word <= len(words):
        raise InputError(f"the sentence has no word {spreading.word}")
    changed = lemmas.spread_lemma(
        resources.NLP, words[spreading.word - 1], unpack(spreading.sentences), replace_given=spreading.replace_given
    )
    return {"sentences": list(map(pack, changed))}


def look_up(lookup: Lookup) -> dict[str, Any]:
    entries = lemmas.find_entries(resources.DICTIONARY, lookup.typed) if resources.DICTIONARY else []
    return {
        "entries": [
            {"id": entry.id, "headword": entry.headword, "kind": WORD_CLASSES[entry.word_class], "gloss": entry.gloss}
            for entry in entries
        ]
    }
