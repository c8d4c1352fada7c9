"""The layers of annotation. The networks, the decoder, the components, the writers and the scorer read this table."""

from dataclasses import replace
from typing import NamedTuple

from ang_bocere.ud.marks import CHECKED, ENTITIES, is_marked, without_marks
from ang_bocere.ud.sentence import BLANK, ENTITY, Sentence, Word

# What MISC says of a lemma, and only of that lemma.
ENTRY, GLOSS, LEMMA_SOURCE = "Entry", "Gloss", "LemmaSource"


class Layer(NamedTuple):
    """`name` is the attribute of a `Word` and of the `Labels`, and `attribute` that of a spaCy token.

    `confidence` is a key in MISC. `loss_weight` is 0 for a layer that the network does not learn.
    """

    name: str
    heading: str
    attribute: str
    component: str
    loss_weight: float
    confidence: str | None = None
    blank: str | None = BLANK

    def is_given(self, word: Word) -> bool:
        return getattr(word, self.name) != self.blank


LEMMA = Layer("lemma", "Lemma", "LEMMA", "lemmatizer", 0, "LemmaConf")
UPOS = Layer("upos", "UPOS", "POS", "morphologizer", 1, "TagConf")
XPOS = Layer("xpos", "XPOS", "TAG", "tagger", 0.3)
FEATS = Layer("feats", "FEATS", "MORPH", "morphologizer", 1)
HEAD = Layer("head", "Head", "HEAD", "parser", 1, "HeadConf", blank=None)
DEPREL = Layer("deprel", "Relation", "DEP", "parser", 1)
NAMES = Layer("entity", "Entity", "ENT_TYPE", "ner", 1)

LAYERS = {layer.name: layer for layer in (LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, NAMES)}
# The layers with a CoNLL-U column of their own, and those that the network learns.
COLUMNS = [layer for layer in LAYERS.values() if layer is not NAMES]
LEARNT = [layer for layer in LAYERS.values() if layer.loss_weight]
# The keys of MISC that a model writes.
REMARKS = [ENTRY, GLOSS, LEMMA_SOURCE, ENTITY, *(layer.confidence for layer in COLUMNS if layer.confidence)]


def gives(sentence: Sentence, layer: Layer) -> list[bool]:
    """Which words are annotated in a layer. A blank can be an answer: no features, or no name."""
    if layer is FEATS:
        return sentence.gives_feats()
    given = [layer.is_given(word) for word in sentence.words]
    if layer is NAMES:
        return [any(given) or is_marked(sentence, ENTITIES)] * len(given)
    return given


def clear(sentence: Sentence) -> Sentence:
    """A copy without the annotation that a model gives, and without what was said of that annotation."""
    comments = without_marks(sentence.comments, CHECKED, ENTITIES)
    cleared = replace(sentence, words=[replace(word, alternatives=()) for word in sentence.words], comments=comments)
    for word in cleared.words:
        word.remove(REMARKS)
        for layer in COLUMNS:
            setattr(word, layer.name, layer.blank)
    return cleared
