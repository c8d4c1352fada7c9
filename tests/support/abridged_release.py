"""Run the release with a short work of each source as its corpus. Parsing and checking them all takes minutes."""

from unittest.mock import patch

from dataset_builder.sources.catalogue import read_works
from dataset_builder.sources.held_out import may_train
from scripts.release import main

LONG_ENOUGH = 2000


def read_one_work(source):
    return sorted(filter(may_train, read_works(source)), key=lambda work: abs(len(work.text) - LONG_ENOUGH))[:1]


if __name__ == "__main__":
    with patch("dataset_builder.repository.configs.read_works", read_one_work):
        main()
