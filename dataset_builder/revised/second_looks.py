"""Batches of sentences that have labels already: two revisions to settle, and labels that are faulty or disputed."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path

from ang_bocere.errors import InputError
from ang_bocere.ud.layers import HEAD, UPOS
from ang_bocere.ud.sentence import Sentence, Word, parse_pairs
from ang_bocere.ud.universal import PUNCT
from ang_bocere.ud.validity import Tree, find_violations
from dataset_builder.revised.desk import DRAFT, MODEL, RIVAL, Batch
from dataset_builder.revised.entries import Entries
from dataset_builder.revised.packing import pack
from dataset_builder.revised.store import CORRECTIONS, FIRST, SECOND, SETTLED, TRAIN, Place
from dataset_builder.revised.treebank import Joiner, gold_origin

# A model that is this sure of another label disputes ours firmly.
FIRM = 0.95


def prepare_settlement(desk: Path, name: str, joiner: Joiner, entries: Entries) -> str:
    """The first revision is the draft, and the second its rival."""
    first, second = (joiner.batch(f"{folder}/{name}") for folder in (FIRST, SECOND))
    for sentence in first:
        for word in sentence.words:
            entries.offer(word)
    batch = Batch(desk, f"{SETTLED}/{name}")
    batch.write(DRAFT, first)
    batch.write(RIVAL, second)
    return batch.name


def prepare_faults(desk: Path, joiner: Joiner) -> Iterator[str]:
    """The sentences of `gold` train that fail the validator's level 3."""
    faulty = [[sentence] for sentence in _gold_train(joiner) if any(find_violations(Tree.of(sentence.words)))]
    for number, sentences in enumerate(pack(faulty), start=1):
        batch = Batch(desk, f"{CORRECTIONS}/faults-{number}")
        batch.write(MODEL, sentences)
        yield batch.name


def prepare_disputes(desk: Path, name: str, joiner: Joiner, predictions: list[Sentence]) -> Iterator[str]:
    """The training sentences that the predictions firmly dispute, the most disputed first. `sent_id` pairs them."""
    sentences = [*_gold_train(joiner), *joiner.folder(TRAIN), *joiner.folder(CORRECTIONS)]
    ours = {sentence.get("sent_id"): sentence for sentence in sentences}
    rivals = {sentence.get("sent_id"): sentence for sentence in predictions}
    for sent_id, rival in rivals.items():
        if sent_id not in ours or ours[sent_id].forms != rival.forms:
            raise InputError(f"line {rival.line} of the predictions: no training sentence has this sent_id and words")
    shares = {key: count_disputes(ours[key], rival) / len(rival.words) for key, rival in rivals.items()}
    disputed = sorted(filter(shares.__getitem__, shares), key=shares.__getitem__, reverse=True)
    for number, sheet in enumerate(pack([ours[key]] for key in disputed), start=1):
        batch = Batch(desk, f"{CORRECTIONS}/{name}-{number:02}")
        batch.write(MODEL, sheet)
        batch.write(RIVAL, [rivals[sentence.get("sent_id")] for sentence in sheet])
        yield batch.name


def count_disputes(sentence: Sentence, prediction: Sentence) -> int:
    pairs = zip(sentence.words, prediction.words, strict=True)
    return sum(_disputes(word, other) for word, other in pairs if word.upos != PUNCT)


def _disputes(word: Word, other: Word) -> bool:
    sure_of_tag, sure_of_head = (float(other.get(layer.confidence or "") or 0) >= FIRM for layer in (UPOS, HEAD))
    tags = {(each.upos, parse_pairs(each.feats).get("Case")) for each in (word, other)}
    return (sure_of_tag and len(tags) > 1) or (sure_of_head and word.head != other.head)


def _gold_train(joiner: Joiner) -> Iterable[Sentence]:
    for sentence in deepcopy(joiner.gold["train"]):
        Place(gold_origin(sentence), 0).mark(sentence)
        yield sentence
