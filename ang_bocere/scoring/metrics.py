"""Headline scores, as percentages, the way that spaCy and the CoNLL 2018 shared task count them."""

from collections.abc import Sequence

from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ang_bocere.sentence import BLANK, Sentence

Document = Sequence[Sentence]


def score_with_spacy(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, float]:
    """Punctuation is left out of UAS and LAS, and relation subtypes count."""
    vocab = Vocab()
    examples = [Example(_as_doc(p, vocab), _as_doc(g, vocab)) for g, p in zip(gold, predicted, strict=True)]
    found = Scorer.score_tokenization(examples)
    for attribute in ("pos", "tag", "lemma"):
        found |= Scorer.score_token_attr(examples, attribute)
    found |= Scorer.score_token_attr(examples, "morph", getter=lambda token, _: token.morph.key)
    found |= Scorer.score_deps(
        examples, "dep", getter=lambda token, _: token.dep_.lower(), ignore_labels=("p", "punct")
    )
    found |= Scorer.score_spans(examples, "sents")
    names = {
        "tokens": "token_f",
        "sentences": "sents_f",
        "upos": "pos_acc",
        "xpos": "tag_acc",
        "feats": "morph_acc",
        "lemma": "lemma_acc",
        "uas": "dep_uas",
        "las": "dep_las",
    }
    return {name: 100 * found[key] for name, key in names.items() if found[key] is not None}


def _as_doc(document: Document, vocab: Vocab) -> Doc:
    words = [word for sentence in document for word in sentence.words]
    heads: list[int] = []
    for sentence in document:
        start = len(heads)
        heads += [start + (word.head or number) - 1 for number, word in enumerate(sentence.words, 1)]

    def column(name: str) -> list[str]:
        return ["" if (cell := getattr(word, name)) == BLANK else cell for word in words]

    has_feats = any(word.feats != BLANK for word in words)
    has_trees = all(word.head is not None for word in words)
    return Doc(
        vocab,
        words=[word.form for word in words],
        lemmas=column("lemma"),
        pos=column("upos"),
        tags=column("xpos"),
        morphs=[word.feats for word in words] if has_feats else None,
        heads=heads if has_trees else None,
        deps=[word.deprel for word in words] if has_trees else None,
        sent_starts=None if has_trees else [not i for s in document for i in range(len(s.words))],
    )
