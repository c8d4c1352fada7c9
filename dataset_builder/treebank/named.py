"""What the dictionary is built from: `gold` train with every convention but the dictionary's own lemmas."""

from ang_bocere.ud.sentence import Sentence
from dataset_builder.treebank.conventions import CLASS_RULES, LATER_RULES, apply_conventions, names
from dataset_builder.treebank.splits import read_repaired


def named_train() -> list[Sentence]:
    sentences = read_repaired().configs["gold"]["train"]
    for sentence in sentences:
        apply_conventions(sentence, (*CLASS_RULES, names.one_headword_for_a_name, *LATER_RULES, names.mark_entities))
    return sentences
