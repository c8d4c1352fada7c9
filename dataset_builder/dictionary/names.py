"""The names of the gold treebank's training split, each with one headword and a type."""

from typing import NamedTuple

from dataset_builder.sources.pinned import load_table


class Name(NamedTuple):
    """`type` is empty for a proper noun that is no entity, such as *God*."""

    headword: str
    type: str
    spellings: tuple[str, ...] = ()


def _read_name(item: str, kind: str) -> Name:
    headword, _, others = item.partition(":")
    return Name(headword, "" if kind == "none" else kind, tuple(filter(None, others.split(","))))


NAMES = [_read_name(item, kind) for kind, items in load_table(__file__, "names").items() for item in items.split()]
