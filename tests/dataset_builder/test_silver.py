"""The silver treebank at its full size. The tests of the release build it from a few works."""

from ang_bocere.ud.check import read_checked
from ang_bocere.ud.conllu import format_conllu
from dataset_builder.repository.corpus import analyse_works
from dataset_builder.repository.silver import build_silver
from dataset_builder.sources.catalogue import OPEN_SOURCES, read_works
from dataset_builder.treebank.decontamination import HeldOut


def test_silver_is_large_sound_and_free_of_the_test_texts(nlp, treebank, tmp_path):
    held_out = HeldOut.for_splits(treebank.configs["gold"])
    works = [work for source in OPEN_SOURCES for work in read_works(source)]
    silver, _ = build_silver(analyse_works(nlp, works), held_out)
    assert sum(len(sentence.words) for sentence in silver) >= 400_000
    assert not any(word.deprel == "dep" for sentence in silver for word in sentence.words)
    assert not any(held_out.overlaps(sentence.text, sentence.get("work")) for sentence in silver)
    assert {sentence.get("work") for sentence in silver} == set(OPEN_SOURCES)
    (tmp_path / "silver.conllu").write_text(format_conllu(silver), encoding="utf-8")
    assert len(read_checked(tmp_path / "silver.conllu")) == len(silver)
