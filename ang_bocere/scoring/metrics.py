"""Headline scores, as percentages, the way that spaCy and the CoNLL 2018 shared task count them."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from spacy.scorer import Scorer
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from ang_bocere.scoring.alignment import CELL_SCORES, ROOT_SPAN, Alignment, Analysis, Located
from ang_bocere.ud.sentence import BLANK, parse_pairs

# The features that the shared task scores.
UNIVERSAL_FEATURES = frozenset(
    """Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood Number NumType Person Polarity
    Polite Poss PronType Reflex Tense VerbForm Voice""".split()
)


def f_score(right: float, gold: float, predicted: float) -> float:
    return round(200 * right / (gold + predicted), 2) if gold + predicted else 0.0


def precision_and_recall(right: int, gold: int, predicted: int) -> dict[str, float]:
    return {
        "precision": round(100 * right / max(1, predicted), 2),
        "recall": round(100 * right / max(1, gold), 2),
        "f1": f_score(right, gold, predicted),
    }


def annotated_layers(alignments: Sequence[Alignment]) -> list[str]:
    """The scores that gold can judge. The others are left out."""
    words = [located.word for alignment in alignments for located in alignment.gold.words]
    columns = [name for name in CELL_SCORES if any(getattr(w, name) != BLANK for w in words)]
    names = columns + (["uas", "las"] if any(word.head is not None for word in words) else [])
    return [name for name in names if not all(name in alignment.unscored for alignment in alignments)]


def score_with_spacy(alignments: Sequence[Alignment]) -> dict[str, float]:
    """Punctuation is left out of UAS and LAS, and subtypes count."""
    vocab = Vocab()
    examples = [Example(_as_doc(a.predicted, vocab), _as_doc(a.gold, vocab)) for a in alignments]
    scores = {"tokens": Scorer.score_tokenization(examples)["token_f"]}
    scores["sentences"] = Scorer.score_spans(examples, "sents")["sents_f"]
    trees = Scorer.score_deps(examples, "dep", getter=lambda token, _: token.dep_.lower(), ignore_labels=["punct"])
    for name in annotated_layers(alignments):
        if name in ("uas", "las"):
            scores[name] = trees[f"dep_{name}"]
        else:
            missing = {None} if name == "feats" else {None, BLANK}
            scores[name] = Scorer.score_token_attr(examples, name, getter=_cell, missing_values=missing)[f"{name}_acc"]
    return {name: round(100 * score, 2) for name, score in scores.items() if score is not None}


def score_conll18(alignments: Sequence[Alignment]) -> dict[str, float]:
    """F1 over aligned words (Zeman et al. 2018). Punctuation counts, and subtypes do not."""
    agreements: dict[str, Callable[[Located, Located], bool]] = {
        **{name: partial(_have_same_cell, name) for name in CELL_SCORES},
        "feats": lambda gold, ours: _universal_features(gold) == _universal_features(ours),
        "lemma": lambda gold, ours: gold.word.lemma in (BLANK, ours.word.lemma),
        "uas": lambda gold, ours: gold.head == ours.head,
        "las": lambda gold, ours: gold.head == ours.head and _universal_relation(gold) == _universal_relation(ours),
    }
    scores = {}
    for unit in ("tokens", "sentences"):
        spans = [(getattr(a.gold, unit), getattr(a.predicted, unit)) for a in alignments]
        scores[unit] = f_score(*map(sum, zip(*((len(g & p), len(g), len(p)) for g, p in spans), strict=True)))
    pairs = [(gold, ours) for alignment in alignments for gold, ours in alignment.pairs if ours]
    sides = [w for a in alignments for w in a.gold.words], [w for a in alignments for w in a.predicted.words]
    for name in annotated_layers(alignments):
        right = sum(agreements[name](gold, ours) for gold, ours in pairs if name not in gold.unjudged)
        scores[name] = f_score(right, *(sum(name not in located.unjudged for located in side) for side in sides))
    return scores


def _have_same_cell(column: str, gold: Located, ours: Located) -> bool:
    return bool(getattr(gold.word, column) == getattr(ours.word, column))


def _cell(token: Token, column: str) -> str | None:
    located = token.doc.user_data["words"][token.i]
    return None if column in located.unjudged else getattr(located.word, column)


def _universal_features(located: Located) -> dict[str, str]:
    return {name: value for name, value in parse_pairs(located.word.feats).items() if name in UNIVERSAL_FEATURES}


def _universal_relation(located: Located) -> str:
    return located.word.deprel.partition(":")[0]


def _as_doc(analysis: Analysis, vocab: Vocab) -> Doc:
    """spaCy aligns by characters, so filler of the right lengths aligns as the spans do."""
    words = analysis.words
    positions = {located.span: position for position, located in enumerate(words)}
    heads = [position if w.head in (None, ROOT_SPAN) else positions[w.head] for position, w in enumerate(words)]
    doc = Doc(
        vocab,
        words=["x" * (located.span[1] - located.span[0]) for located in words],
        spaces=[False] * len(words),
        heads=heads,
        deps=["" if located.head is None else located.word.deprel for located in words],
        user_data={"words": words},
    )
    return doc.from_array(["SENT_START"], np.array([-1 if w.index else 1 for w in words]).astype(np.uint64))
