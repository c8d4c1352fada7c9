"""The desk: a folder outside the repository, where each batch has its draft, its sheet and its answer."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ang_bocere.files import read_text
from ang_bocere.ud.conllu import format_conllu, read_conllu
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.sentence import Sentence, Word
from ang_bocere.ud.universal import PUNCT, ROOT
from dataset_builder.revised.answers import Answer
from dataset_builder.revised.checks import Finding, find_doubts, find_faults
from dataset_builder.revised.conforming import conform
from dataset_builder.revised.entries import Entries
from dataset_builder.revised.layout import Layout
from dataset_builder.revised.sheet import Refusal, Sheet
from dataset_builder.revised.store import AUDIT, CORRECTIONS, SETTLED, TRAIN, Place
from dataset_builder.treebank.conventions import apply_conventions

# `model` is a model's output, and `draft` the same in the guide's conventions. `rival` is a second opinion.
MODEL, DRAFT, RIVAL, ANSWER = "model.conllu", "draft.conllu", "rival.conllu", "answer.txt"


@dataclass
class Revision:
    """The sentences of an answered sheet, and what to look at again."""

    sentences: list[Sentence]
    remarks: list[str]


class Batch:
    def __init__(self, desk: Path, name: str) -> None:
        self.name, self.folder = name, desk / name
        self.kind = name.partition("/")[0]

    @property
    def adds_entries(self) -> bool:
        """No entry is written by looking at a text that models are scored on."""
        return self.kind in (TRAIN, CORRECTIONS)

    def write(self, name: str, sentences: list[Sentence]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(format_conllu(sentences), encoding="utf-8")

    def read(self, name: str) -> list[Sentence]:
        return read_conllu(self.folder / name)

    def prepare(self, entries: Entries) -> None:
        """Bring a model's output to today's conventions and dictionary. A draft never changes once it is there."""
        if not (self.folder / DRAFT).exists():
            if (self.folder / RIVAL).exists():
                self.write(RIVAL, [conform(sentence, entries) for sentence in self.read(RIVAL)])
            self.write(DRAFT, [conform(sentence, entries) for sentence in self.read(MODEL)])

    def lay_out(self, entries: Entries) -> list[str]:
        """The sheet, sentence by sentence."""
        sentences = self.read(DRAFT)
        sheet = Sheet(sentences)
        flags = defaultdict(list)
        for sentence in sheet.to_sentences():
            for word, finding in [*find_faults(sentence), *find_doubts(sentence, entries.dictionary)]:
                flags[word.line].append(finding)
        layout = Layout(sheet, entries, flags, self._rival())
        titles = [sentence.get("title") or sentence.get("work") or "" for sentence in sentences]
        headings = ["" if title == previous else title for previous, title in pairwise(["", *titles])]
        return [layout.sentence(number, headings[number - 1]) for number in self._to_read(sheet)]

    def revise(self, entries: Entries) -> Revision:
        """Make the answer's corrections and check the result, or raise a `Refusal`."""
        drafts = self.read(DRAFT)
        sheet = Sheet(drafts)
        required = self._to_read(sheet)
        answer = Answer(sheet, self._rival())
        answer.take(read_text(self.folder / ANSWER))
        if unread := [str(number) for number in required if number not in answer.read]:
            raise Refusal(f"no line for sentence {', '.join(unread)}; read each, and write `ok` if it is right")
        if answer.skipped and self.kind != TRAIN:
            raise Refusal("only a sheet of train may skip a sentence")
        entries.correct(answer, adds_entries=self.adds_entries)
        answer.spread_agreement()

        skipped = {word.line for number in answer.skipped for word in sheet.by_sentence[number]}
        sentences = sheet.to_sentences()
        boundaries = self._moved_boundaries(sheet, drafts, sentences)
        sentences = [sentence for sentence in sentences if skipped.isdisjoint(word.line for word in sentence.words)]
        faults, doubts = [*_check_roots(sentences)], [*boundaries, *entries.notes]
        for sentence in sentences if not faults else ():
            doubts += _apply_conventions(sentence, entries, answer)
            faults += find_faults(sentence)
            # The sheet showed the doubts about the words that were left alone.
            edited = {number for number, word in enumerate(sentence.words, start=1) if word.line in answer.edits}
            found = find_doubts(sentence, entries.dictionary)
            doubts += [(word, doubt) for word, doubt in found if word.line in answer.edits or word.head in edited]
        if faults:
            raise Refusal(*_describe(sheet, faults))
        return Revision(sentences, _describe(sheet, doubts))

    def _rival(self) -> Sheet | None:
        return Sheet(self.read(RIVAL)) if (self.folder / RIVAL).exists() else None

    def _to_read(self, sheet: Sheet) -> list[int]:
        """All the sentences, or to settle two revisions, those in which they differ."""
        rival = self._rival() if self.kind == SETTLED else None
        return [
            number
            for number, words in sheet.by_sentence.items()
            if not rival or any(_labels(w) != _labels(rival.words[w.line - 1]) for w in words if w.upos != PUNCT)
        ]

    def _moved_boundaries(self, sheet: Sheet, drafts: list[Sentence], sentences: list[Sentence]) -> list[Finding]:
        """New boundaries that no punctuation marks: a forgotten root may have made them."""
        old = set(map(Place.of, drafts))
        if self.kind in (CORRECTIONS, AUDIT) and old != set(map(Place.of, sentences)):
            roots = ([word for word in words if not word.head] for words in sheet.by_sentence.values())
            extra = (sheet.name(word) for words in roots if len(words) > 1 for word in words)
            raise Refusal(f"this sheet's sentences keep their boundaries, and one root each: {', '.join(extra)}")
        firsts = (sentence.words[0] for sentence in sentences if Place.of(sentence) not in old)
        return [
            (word, "now starts a sentence")
            for word in firsts
            if word.upos != PUNCT and sheet.words[word.line - 2].form not in '.;:?!"”'
        ]


def _apply_conventions(sentence: Sentence, entries: Entries, answer: Answer) -> list[Finding]:
    """Apply the conventions, and say where they overruled the reviser."""
    before = [(word.head, word.deprel) for word in sentence.words]
    apply_conventions(sentence)
    for word in sentence.words:
        entries.follow_lemma(word)
    return [
        (word, f"a convention made it {word.deprel} of {['nothing', *sentence.forms][word.head or 0]}")
        for word, (head, deprel) in zip(sentence.words, before, strict=True)
        if word.upos != PUNCT and (word.head != head or (word.deprel != deprel and answer.has_set(word, "arc")))
    ]


def _check_roots(sentences: list[Sentence]) -> list[Finding]:
    words = (word for sentence in sentences for word in sentence.words)
    wrong = (word for word in words if (word.deprel == ROOT) == bool(word.head))
    return [(word, "give its head and its relation together") for word in wrong]


def _labels(word: Word) -> tuple[object, ...]:
    return word.lemma, word.get(ENTRY), word.upos, word.feats, word.head, word.deprel, word.entity


def _describe(sheet: Sheet, findings: list[Finding]) -> list[str]:
    return [f"{sheet.name(word)}: {text}" for word, text in sorted(findings, key=lambda finding: finding[0].line)]
