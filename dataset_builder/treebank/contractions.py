"""Training sentences with negative contractions, which the treebank mostly spells out as two words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from ang_bocere.lang.tokenizer_exceptions import JOINED_NEGATIONS
from ang_bocere.ud.sentence import BLANK, NO_SPACE, Sentence, format_pairs, parse_pairs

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
        words = []
        for number, word in enumerate(sentence.words, start=1):
            head = word.head and word.head - sum(particle < word.head for particle in particles)
            word = replace(word, head=head)
            if number - 1 in particles:
                onset = next(pattern for pattern in ONSETS if re.match(pattern, word.form))
                word.form = sentence.words[number - 2].form[0] + re.sub(onset, ONSETS[onset], word.form)
                word.feats = format_pairs(parse_pairs(word.feats) | {"Polarity": "Neg"})
                if word.upos not in ("VERB", "AUX") and not word.lemma.startswith("n"):
                    word.lemma, word.misc = "n" + word.lemma, BLANK if word.space_after else NO_SPACE
            if number not in particles:
                words.append(word)
        yield Sentence(words)
