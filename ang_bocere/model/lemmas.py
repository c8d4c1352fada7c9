"""A lemma as either lemmatiser gives it, and the tokens that are their own lemma."""

from typing import NamedTuple
from unicodedata import normalize

from ang_bocere.lang.spelling import Spelling, is_punctuation
from ang_bocere.model.embedding import NUMERAL
from ang_bocere.model.features import MAX_WORD_LENGTH
from ang_bocere.ud.sentence import Alternative

# The source of a lemma from the user's own word list.
USERS_LIST = "lexicon"


class Lemma(NamedTuple):
    """`source` is `treebank`, `dictionary`, `guess` or `lexicon`, or `form` for a token that is its own lemma."""

    lemma: str
    source: str
    gloss: str
    confidence: float
    entry: str = ""
    alternatives: tuple[Alternative, ...] = ()


def read_norm(spelling: Spelling, form: str, upos: str) -> tuple[str, str]:
    """A form in plain letters, and its norm. A digit that is tagged as a conjunction is a sign, such as 7 for "and"."""
    plain = spelling.plain(form)
    plain = spelling.read_sign(plain) if upos == "CCONJ" else plain
    return plain, plain.lower()


def lemma_of_sign(form: str, plain: str, upos: str, *, is_foreign: bool) -> Lemma | None:
    """Punctuation, figures and foreign words are their own lemmas."""
    if not plain.isalpha() and is_punctuation(plain):
        return Lemma(normalize("NFC", "".join(form.split()) or form), "form", "", 1.0)
    is_figure = upos == "NUM" and NUMERAL.fullmatch(plain.upper())
    if is_figure or is_foreign or len(plain) > MAX_WORD_LENGTH:
        return Lemma(plain, "form", "", 0.99 if is_figure else 0.5)
    return None
