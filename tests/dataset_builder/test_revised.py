"""The committed labels, joined to the pinned sources."""

from collections import Counter

import pytest

from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.validity import Tree, find_violations
from dataset_builder.dictionary.build import build_dictionary
from dataset_builder.revised.store import CORRECTIONS, Place
from dataset_builder.revised.treebank import Joiner, build_revised, gold_origin
from dataset_builder.sources.catalogue import find_work
from dataset_builder.sources.held_out import HELD_OUT_SPLITS, REVISED_HELD_OUT_WORKS, TEST_WORKS, revised_passages
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.probes import read_pavia, read_rood


@pytest.fixture(scope="module")
def joiner(treebank):
    return Joiner(treebank.configs["gold"], build_dictionary())


@pytest.fixture(scope="module")
def revised(joiner):
    return build_revised(joiner, HeldOut.for_splits(joiner.gold))


def test_train_overlaps_no_evaluation_set(revised, joiner):
    scored = [sentence for splits in (joiner.gold, revised) for split in HELD_OUT_SPLITS for sentence in splits[split]]
    held_out = HeldOut([*scored, *read_rood(), *read_pavia()["test"]])
    assert not [sentence.text for sentence in revised["train"] if held_out.overlaps(sentence.text)]
    works = {sentence.get("sent_id").rpartition("-")[0] for sentence in revised["train"]}
    assert works
    assert works.isdisjoint(REVISED_HELD_OUT_WORKS | TEST_WORKS)
    assert all(map(find_work, works))


@pytest.mark.parametrize("split", HELD_OUT_SPLITS)
def test_validation_and_test_are_the_whole_passages(revised, split):
    text = "".join(work[span] for work, span in revised_passages(split))
    assert "".join(form for sentence in revised[split] for form in sentence.forms) == "".join(text.split())
    genres = Counter(sentence.get("genre") for sentence in revised[split] for _ in sentence.words)
    assert genres.total() >= 5000
    assert genres["verse"] / genres.total() == pytest.approx(0.5, abs=0.05)


def test_every_sentence_passes_level_3_and_has_its_own_id(revised):
    sentences = [sentence for part in revised.values() for sentence in part]
    assert not [s.get("sent_id") for s in sentences if any(find_violations(Tree.of(s.words)))]
    assert len({sentence.get("sent_id") for sentence in sentences}) == len(sentences)


def test_no_correction_touches_validation_or_test(joiner):
    scored = {gold_origin(sentence) for split in HELD_OUT_SPLITS for sentence in joiner.gold[split]}
    origins = {Place.of(sentence).origin for sentence in joiner.folder(CORRECTIONS)}
    assert origins.isdisjoint(scored | REVISED_HELD_OUT_WORKS)


def test_a_second_join_gives_the_same_rows(joiner):
    again = Joiner(joiner.gold, joiner.dictionary)
    assert format_conllu(again.batch("train/002")) == format_conllu(joiner.batch("train/002"))
