"""The passages and homilies that no model trains on. `held_out.toml` lists them."""

from dataset_builder.sources.catalogue import find_work, homily_id
from dataset_builder.sources.pinned import load_table
from dataset_builder.sources.works import Work

TABLE = load_table(__file__, "held_out")
HELD_OUT_SPLITS = ("validation", "test")
HELD_OUT_HOMILIES = {
    homily_id(name): split for split in HELD_OUT_SPLITS for copies in TABLE["homilies"][split] for name in copies
}
TEST_WORKS = frozenset(load_table(__file__, "works")["tests"])
REVISED_HELD_OUT_WORKS = frozenset(work for passages in TABLE["revised"].values() for work, _, _ in passages)


def revised_passages(split: str) -> list[tuple[Work, range]]:
    """Each passage of `revised` validation or test, widened to whole sentences."""
    passages = []
    for name, first, last in TABLE["revised"][split]:
        work = find_work(name)
        span = work.span(first, last)
        inside = [sentence for sentence in work.sentence_spans() if sentence.start in span]
        passages.append((work, range(inside[0].start, inside[-1].stop)))
    return passages


def may_train(work: Work) -> bool:
    return work.id not in TEST_WORKS and work.id not in HELD_OUT_HOMILIES
