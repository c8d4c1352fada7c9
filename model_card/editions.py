"""Respell a treebank as other editions would print it, to measure what that costs."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from random import Random

from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from ang_bocere.ud.trees import without_words

_THORN = str.maketrans("ðÐ", "þÞ")
_INSULAR = str.maketrans("wWgGdfrst", "ƿǷᵹȜꝺꝼꞃꞅꞇ")


def _length_marks(form: str, random: Random) -> str:
    """Macrons and dots at random, which is harder than an editor's consistent ones."""
    marks = dict.fromkeys("aeiouyæ", "\u0304") | dict.fromkeys("cg", "\u0307")
    return unicodedata.normalize("NFC", "".join(c + marks.get(c, "") * (random.random() < 0.4) for c in form))


def _brackets(form: str, random: Random) -> str:
    if not form.isalpha() or len(form) < 3 or random.random() > 0.3:
        return form
    start = random.randrange(len(form) - 1)
    end = random.randint(start + 1, len(form) - (not start))
    opening, closing = random.choice([("[", "]"), ("(", ")"), ("<", ">")])
    return f"{form[:start]}{opening}{form[start:end]}{closing}{form[end:]}"


SPELLINGS: dict[str, Callable[[str, Random], str]] = {
    "Thorn": lambda form, _: form.translate(_THORN),
    "Wynn and insular letters": lambda form, _: form.translate(_INSULAR),
    "Length marks and dots": _length_marks,
    "Editorial brackets": _brackets,
}


def respell(sentences: list[Sentence], spelling: Callable[[str, Random], str]) -> list[Sentence]:
    random = Random(0)
    return [replace(s, words=[replace(w, form=spelling(w.form, random)) for w in s.words]) for s in sentences]


def lower_case(sentences: list[Sentence]) -> list[Sentence]:
    return respell(sentences, lambda form, _: form.lower())


def pointed(sentences: list[Sentence]) -> list[Sentence]:
    """One raised point for every mark, and no capitals."""
    return respell(sentences, lambda form, _: "·" if is_punctuation(form) else form.lower())


def unpunctuated(sentences: list[Sentence]) -> list[Sentence]:
    stripped = (replace(sentence, words=_without_punctuation(sentence.words)) for sentence in sentences)
    return [sentence for sentence in stripped if sentence.words]


def _without_punctuation(words: list[Word]) -> list[Word]:
    """A word that hung from a mark is left without a head, and is not scored."""
    marks = {number for number, word in enumerate(words, start=1) if is_punctuation(word.form)}
    return [replace(word, misc=BLANK) for word in without_words(words, marks)]
