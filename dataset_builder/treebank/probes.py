"""Other people's annotations, used only to see how a model carries over. Never released."""

from ang_bocere.dictionary.resolver import respell
from ang_bocere.ud.conllu import read_conllu
from ang_bocere.ud.sentence import Sentence, format_pairs, parse_pairs
from dataset_builder.sources.pinned import fetch
from dataset_builder.treebank.splits import SPLITS, SentencesBySplit

# The treebank's other invalid cells are blanks, which count as unannotated.
PAVIA_RELATIONS = {"acl?": "acl"}


def read_pavia() -> SentencesBySplit:
    splits = {split: read_conllu(path) for split, path in zip(SPLITS, fetch("pavia"), strict=True)}
    for word in (word for part in splits.values() for sentence in part for word in sentence.words):
        word.deprel = PAVIA_RELATIONS.get(word.deprel, word.deprel)
    return splits


def read_rood() -> list[Sentence]:
    """The poem with its lemmas in our letters, and without the notes that strayed into FEATS."""
    sentences = read_conllu(fetch("rood")[0])
    for word in (word for sentence in sentences for word in sentence.words):
        word.lemma = respell(word.lemma) or word.lemma
        features = parse_pairs(word.feats.replace("Case=Inst", "Case=Ins")).items()
        word.feats = format_pairs({name: value for name, value in features if name[:1].isupper()})
    return sentences
