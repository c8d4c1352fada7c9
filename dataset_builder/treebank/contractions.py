"""Training sentences with negative contractions, which the treebank mostly spells out as two words."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import pairwise

from ang_bocere.lang.tokenizer_exceptions import JOINED_NEGATIONS
from ang_bocere.ud.sentence import BLANK, NO_SPACE, Sentence, Word, format_pairs, parse_pairs
from ang_bocere.ud.trees import without_words

# What the start of the second word becomes. The first pattern that fits is used.
ONSETS = {"^w[iy](?=l)": "e", "^wi": "y", "^[hw]": "", "^": ""}


def contract(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Copy each sentence that has a joined `ne` + `wolde`, with `nolde` and `Polarity=Neg` instead."""
    for sentence in sentences:
        heads = {word.head for word in sentence.words}
        particles = [
            number
            for number, (word, following) in enumerate(pairwise(sentence.words), start=1)
            if not word.space_after and word.form + following.form in JOINED_NEGATIONS and number not in heads
        ]
        if not particles:
            continue
        words = list(map(copy, sentence.words))
        for number in particles:
            _negate(words[number], words[number - 1].form[0])
        yield Sentence(without_words(words, particles))


def _negate(word: Word, initial: str) -> None:
    onset = next(pattern for pattern in ONSETS if re.match(pattern, word.form))
    word.form = initial + re.sub(onset, ONSETS[onset], word.form)
    word.feats = format_pairs(parse_pairs(word.feats) | {"Polarity": "Neg"})
    if word.upos not in ("VERB", "AUX") and not word.lemma.startswith("n"):
        word.lemma, word.misc = "n" + word.lemma, BLANK if word.space_after else NO_SPACE
