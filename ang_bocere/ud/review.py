"""How far an analysis can be trusted: the model's confidences, and a person's mark."""

import re
from math import prod
from statistics import fmean

from ang_bocere.ud.layers import DEPREL, FEATS, HEAD, LAYERS, LEMMA, UPOS, XPOS
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.sentence import Sentence, Word, parse_pairs

# The keys of the confidences in MISC, by their kind: `tag` for `TagConf`.
CONFIDENCES = {key.removesuffix("Conf").lower(): key for layer in LAYERS.values() if (key := layer.confidence)}
# The layers that each confidence speaks for.
COVERED_LAYERS = {
    CONFIDENCES["lemma"]: (LEMMA,),
    CONFIDENCES["tag"]: (UPOS, XPOS, FEATS),
    CONFIDENCES["head"]: (HEAD, DEPREL),
}
DOUBTFUL_BELOW = 0.7
_NUMBER = re.compile(r"[01](?:\.[0-9]+)?")


def confidences(word: Word) -> dict[str, float]:
    """The model's confidences that MISC holds. A word that it did not label has none."""
    misc = parse_pairs(word.misc)
    return {kind: float(misc[key]) for kind, key in CONFIDENCES.items() if _NUMBER.fullmatch(misc.get(key, ""))}


def confidence(sentence: Sentence) -> float:
    """The mean, over the words, of the chance that tag, lemma and head are all right."""
    return fmean(prod(confidences(word).values()) for word in sentence.words)


def doubted_cells(sentence: Sentence) -> list[tuple[int, str, float]]:
    """The word's number, the layer and the confidence of each cell that the model doubts and nobody has checked."""
    return [
        (number, COVERED_LAYERS[CONFIDENCES[kind]][0].name, chance)
        for number, word in enumerate([] if is_checked(sentence) else sentence.words, start=1)
        for kind, chance in confidences(word).items()
        if chance < DOUBTFUL_BELOW
    ]


def trusted(sentences: list[Sentence]) -> list[Sentence]:
    """Beside checked sentences, the rest are the model's own guesses."""
    return [sentence for sentence in sentences if is_checked(sentence)] or sentences
