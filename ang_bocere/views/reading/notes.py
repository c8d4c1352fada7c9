"""What the edition says of one word. A corrected row wins over what the model left in MISC."""

from dataclasses import dataclass

import regex

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.entry import ID, OTHER_CLASSES, OWN_CLASSES, WORD_CLASSES
from ang_bocere.lang.lex_attrs import ROMAN_NUMERAL
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.layers import ENTRY, GLOSS, LEMMA_SOURCE
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.review import DOUBTFUL_BELOW, confidences
from ang_bocere.ud.sentence import BLANK
from ang_bocere.ud.universal import PUNCT
from ang_bocere.views.reading.works import Occurrence

DOUBTS = {"lemma": "The headword is doubtful.", "tag": "The grammar is doubtful."}
GUESS = "The headword is a guess."
MAX_BRIEF_LETTERS = 18
_LETTER = regex.compile(r"\p{L}")
_LEFT_OUT_OF_BRIEF = regex.compile(r"^(?:to|an?) |\([^()]*\)|[,;].*")


@dataclass(frozen=True, slots=True)
class Note:
    """`entry` is the dictionary's, or else one made from the word's row, whose id may be empty."""

    entry: Entry
    sense: str
    is_guess: bool
    doubts: tuple[str, ...]
    doubts_head: bool

    @property
    def headword(self) -> str:
        return self.entry.headword

    @property
    def word_class(self) -> str:
        return WORD_CLASSES.get(self.entry.word_class, "")

    @property
    def key(self) -> tuple[str, ...]:
        """What the words of one article share."""
        return self.headword, self.entry.word_class, self.entry.id

    @property
    def brief_sense(self) -> str:
        """The first sense, short enough to stand under the word."""
        first = _LEFT_OUT_OF_BRIEF.sub("", self.sense).strip()
        return first if len(first) <= MAX_BRIEF_LETTERS else f"{first[: MAX_BRIEF_LETTERS - 1]}…"


def is_glossed(occurrence: Occurrence) -> bool:
    """A glossary leaves out punctuation, figures, Roman numerals and words in other languages."""
    word = occurrence.word
    if word.upos == PUNCT or word.is_foreign:
        return False
    if word.upos == "NUM" and (word.form.isdecimal() or ROMAN_NUMERAL.fullmatch(SPELLING.fold(word.form))):
        return False
    # A sign such as ⁊ has letters only in its lemma.
    return bool(_LETTER.search(word.form + word.lemma))


def write_note(occurrence: Occurrence, dictionary: Dictionary | None) -> Note:
    word = occurrence.word
    headword = word.form if word.lemma == BLANK else word.lemma
    entry_id, gloss = word.get(ENTRY) or "", word.get(GLOSS) or ""
    given = dictionary.get(entry_id) if dictionary else None
    entry = _find_entry(headword, word.upos, entry_id, dictionary)
    chances = {} if is_checked(occurrence.sentence) else confidences(word)
    if given and given.id != entry.id:
        # The lemma or the class was corrected, and what the model said of the old entry was left behind.
        gloss = "" if gloss == given.gloss else gloss
        chances.pop("lemma", None)
    is_guess = word.lemma == BLANK or (word.get(LEMMA_SOURCE) == "guess" and "lemma" in chances and not entry.id)
    unsure = [kind for kind, chance in chances.items() if chance < DOUBTFUL_BELOW]
    doubts = {kind: DOUBTS[kind] for kind in DOUBTS if kind in unsure} | ({"lemma": GUESS} if is_guess else {})
    return Note(entry, gloss or entry.gloss, is_guess, tuple(doubts.values()), "head" in unsure)


def _find_entry(headword: str, upos: str, entry_id: str, dictionary: Dictionary | None) -> Entry:
    """The entry that MISC names if it still fits the row, or else one with this very headword and class."""
    own = OWN_CLASSES.get(upos, ("",))
    fitting = (*own, *OTHER_CLASSES.get(upos, WORD_CLASSES))
    if dictionary:
        given = dictionary.get(entry_id)
        if given and given.headword == headword and given.word_class in fitting:
            return given
        for entry in dictionary.find(headword):
            if entry.headword == headword and entry.word_class in own:
                return entry
    elif (named := ID.fullmatch(entry_id)) and named["word"] == SPELLING.plain(headword):
        # Even without its dictionary, an id tells homographs apart.
        return Entry(entry_id, headword, named["word_class"] if named["word_class"] in fitting else own[0])
    return Entry("", headword, own[0])
