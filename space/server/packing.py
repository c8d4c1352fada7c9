"""Files and sentences as they travel, and as the browser stores them."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Base64Bytes, BaseModel, Field

from ang_bocere.errors import InputError
from ang_bocere.files import check_size
from ang_bocere.formats.word_list import WordList, read_word_list
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.model.joint import check_length
from ang_bocere.ud.conllu import format_sentence
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.positions import count_letters
from ang_bocere.ud.review import confidence, doubted_cells
from ang_bocere.ud.sentence import Alternative, Damage, Sentence
from ang_bocere.ud.universal import PUNCT

MAX_UPLOAD_BYTES = 48 * 2**20


class Upload(BaseModel):
    name: Annotated[str, Field(max_length=1000)]
    data: Base64Bytes

    def read(self) -> bytes:
        check_size(len(self.data), self.name, MAX_UPLOAD_BYTES)
        return self.data


def open_word_list(file: Upload | None) -> WordList | None:
    return read_word_list(file.read(), file.name) if file else None


class Packed(BaseModel):
    """CoNLL-U, and for each word what CoNLL-U cannot hold. A damaged sentence's rows are the best guess."""

    conllu: str
    damage: Damage | None = None
    offsets: list[tuple[int | None, int | None]] = []
    alternatives: list[list[Alternative]] = []

    def unpack(self) -> Sentence:
        found = parse_leniently(self.conllu, "the sentence")
        if len(found) != 1:
            raise InputError(f"the request holds {len(found)} sentences in place of one")
        (sentence,) = found
        check_length(len(sentence.words), "the request")
        sentence.damage = self.damage or sentence.damage
        for word, (start, end) in zip(sentence.words, self.offsets, strict=False):
            word.start, word.end = start, end
        for word, alternatives in zip(sentence.words, self.alternatives, strict=False):
            word.alternatives = alternatives
        return sentence


def unpack(sentences: list[Packed]) -> list[Sentence]:
    return [sentence.unpack() for sentence in sentences]


def pack(sentence: Sentence) -> dict[str, Any]:
    """The fields of `Packed`, and what the page must know of a sentence without asking."""
    words = sentence.words
    return {
        "conllu": format_sentence(replace(sentence, damage=None)),
        "damage": sentence.damage and {"fault": sentence.damage.fault, "conllu": sentence.damage.conllu},
        "offsets": [(word.start, word.end) for word in words],
        "alternatives": [list(word.alternatives) for word in words],
        "id": sentence.get("sent_id") or "",
        "checked": is_checked(sentence),
        "confidence": confidence(sentence),
        "doubts": doubted_cells(sentence),
        "words": sum(word.upos != PUNCT for word in words),
        "lengths": [count_letters([word]) for word in words],
        "norms": [SPELLING.fold(word.form) for word in words],
    }
