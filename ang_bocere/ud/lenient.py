"""Read other people's CoNLL-U: go on past a faulty sentence, and keep it as it is."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ang_bocere.files import split_lines
from ang_bocere.ud.check import check_tree
from ang_bocere.ud.conllu import Fault, format_sentence, parse_conllu, refuse
from ang_bocere.ud.sentence import Damage, Sentence
from ang_bocere.ud.trees import find_cycle

UNREAD = "unread_row"


def parse_leniently(text: str, source: str, *, first_line: int = 1, check_trees: bool = True) -> list[Sentence]:
    """Every sentence of `text`. One with a broken row, or with heads that form no tree, has `damage`.

    Its words are then a best guess that is safe to search and to draw. Labels are the user's own affair.
    Only a text without a single readable row is refused.
    """
    faults: list[Fault] = []
    sentences = list(parse_conllu(text, source, first_line=first_line, on_fault=faults.append))
    if faults and not sentences:
        refuse(faults[0])
    if faults:
        _keep_lines(sentences, faults, list(split_lines(text)), first_line)
    for sentence in sentences:
        if check_trees and not sentence.damage and (found := next(check_tree(sentence, own_root=True), None)):
            line, problem, mend = found
            sentence.damage = Damage(str(Fault.at(source, line, sentence, problem, mend)), format_sentence(sentence))
        if sentence.damage:
            _blank_impossible_heads(sentence)
    return sentences


def accept_guess(sentence: Sentence) -> Sentence:
    """A copy without `damage`. A faulty row that the best guess does not hold whole is kept as a comment."""
    accepted = replace(sentence, damage=None)
    if not sentence.damage:
        return accepted
    faults: list[Fault] = []
    list(parse_conllu(sentence.damage.conllu, on_fault=faults.append))
    lines = list(split_lines(sentence.damage.conllu))
    held = [line.split()[1:] for line in format_sentence(accepted).split("\n")]
    rows = (lines[number - 1].split() for number in sorted({fault.line for fault in faults}))
    accepted.comments = sentence.comments + [f"# {UNREAD} = {' '.join(row)}" for row in rows if row[1:] not in held]
    return accepted


@dataclass
class FaultCount:
    """Counts the damaged sentences among those that pass through `watch`."""

    sentences: int = 0
    damaged: int = 0
    first: str = ""

    def watch(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for sentence in sentences:
            self.sentences += 1
            if sentence.damage:
                self.damaged += 1
                self.first = self.first or sentence.damage.fault
            yield sentence

    def describe(self, outcome: str = "kept unchanged") -> str | None:
        if not self.damaged:
            return None
        verb = "is" if self.damaged == 1 else "are"
        return (
            f"{self.damaged:,} of {self.sentences:,} sentences {verb} faulty and {outcome} "
            f"(`bocere check` lists every fault). The first: {self.first}"
        )


def _keep_lines(sentences: list[Sentence], faults: list[Fault], lines: list[str], first_line: int) -> None:
    """Give each sentence with a broken row its own lines. Stray ones go with the next sentence, or else the last."""
    blanks = [index for index, line in enumerate(lines) if not line.strip()]
    ends = [*(blanks[bisect_left(blanks, sentence.line - first_line)] for sentence in sentences[:-1]), len(lines)]
    for fault in faults:
        index = bisect_left(ends, fault.line - first_line)
        if not sentences[index].damage:
            own = lines[ends[index - 1] if index else 0 : ends[index]]
            sentences[index].damage = Damage(str(fault), "\n".join(own).strip("\n") + "\n\n")


def _blank_impossible_heads(sentence: Sentence) -> None:
    words = sentence.words
    for word in words:
        if (word.head or 0) > len(words):
            word.head = None
    while cycle := find_cycle([0, *(word.head or 0 for word in words)]):
        words[cycle[0] - 1].head = None
