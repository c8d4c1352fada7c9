"""Join the stored labels to the pinned sources."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

from ang_bocere.dictionary import Dictionary
from ang_bocere.errors import InputError
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.marks import ENTITIES
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from dataset_builder.revised.store import (
    CORRECTIONS,
    FIRST,
    LABELS,
    SETTLED,
    TRAIN,
    UNLISTED,
    Place,
    Stored,
    batch_path,
    letters_of,
    list_batches,
    own_lemma,
    read_batch,
)
from dataset_builder.sources.catalogue import find_work
from dataset_builder.sources.held_out import HELD_OUT_SPLITS
from dataset_builder.sources.works import VERSE, Work
from dataset_builder.treebank.conventions import apply_conventions
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.probes import read_rood
from dataset_builder.treebank.splits import SentencesBySplit

GOLD, ROOD = "gold", "rood"
MODEL_LABELLED = "model-labelled"


class Joiner:
    """Makes sentences of batches. Labels may point to a work, or to a sentence of `gold` or of the Rood."""

    def __init__(self, gold: SentencesBySplit, dictionary: Dictionary, root: Path = LABELS) -> None:
        self.gold, self.root, self.dictionary = gold, root, dictionary
        self._letters = cache(_Letters)

    def batch(self, name: str) -> list[Sentence]:
        return list(map(self._join, read_batch(batch_path(name, self.root))))

    def folder(self, folder: str, prefix: str = "") -> list[Sentence]:
        names = (name for name in list_batches(folder, self.root) if name.startswith(f"{folder}/{prefix}"))
        return [sentence for name in names for sentence in self.batch(name)]

    @cached_property
    def originals(self) -> dict[str, Sentence]:
        """The sentences of other treebanks, by their origin."""
        gold = {gold_origin(sentence): sentence for part in self.gold.values() for sentence in part}
        return gold | {f"{ROOD}/{number}": sentence for number, sentence in enumerate(read_rood(), start=1)}

    def _join(self, stored: Stored) -> Sentence:
        if "/" in stored.place.origin:
            sentence = self._copy_original(stored)
        else:
            sentence = self._letters(stored.place.origin).sentence(stored)
        for word, (_, entry, upos, feats, head, deprel, entity) in zip(sentence.words, stored.rows, strict=True):
            word.upos, word.feats, word.head, word.deprel, word.entity = upos, feats, int(head), deprel, entity
            self._give_entry(word, entry, stored.where)
        apply_conventions(sentence)
        stored.place.mark(sentence)
        sentence.set("annotation", MODEL_LABELLED)
        sentence.set(ENTITIES, "yes")
        return sentence

    def _copy_original(self, stored: Stored) -> Sentence:
        if not (original := self.originals.get(stored.place.origin)):
            raise InputError(f"{stored.where}: there is no sentence {stored.place.origin}; remove its labels")
        stored.forms(letters_of("".join(original.forms)))
        words = [Word(word.form) for word in original.words]
        for word, old in zip(words, original.words, strict=True):
            word.set("SpaceAfter", old.get("SpaceAfter"))
        return Sentence(words, list(original.comments), original.extras)

    def _give_entry(self, word: Word, cell: str, where: str) -> None:
        if cell == BLANK or cell.startswith(UNLISTED):
            word.lemma = own_lemma(word) if cell == BLANK else cell.removeprefix(UNLISTED)
        elif entry := self.dictionary.get(cell):
            word.lemma = entry.headword
            word.set(ENTRY, entry.id)
        else:
            raise InputError(f"{where}: the dictionary has no entry {cell}; add it, or merge it into another")


class _Letters:
    """A work without its white space, and the way back to its text."""

    def __init__(self, name: str) -> None:
        self._work = find_work(name)
        self._letters = letters_of(self._work.text)
        self._spaces = frozenset(accumulate(map(len, self._work.text.split())))
        self._unit_ends = list(accumulate(len(letters_of(unit.text)) for unit in self._work.units))

    def sentence(self, stored: Stored) -> Sentence:
        words = list(map(Word, stored.forms(self._letters)))
        end = stored.place.start
        for word in words:
            word.set("Ref", self._work.units[bisect_right(self._unit_ends, end)].reference)
            end += len(word.form)
            word.set("SpaceAfter", None if end in self._spaces or word is words[-1] else "No")
        sentence = Sentence(words)
        for key, value in _describe(self._work, stored.place, words).items():
            sentence.set(key, value)
        sentence.set("text", sentence.text)
        return sentence


def gold_origin(sentence: Sentence) -> str:
    return f"{GOLD}/{sentence.get('sent_id')}"


def build_revised(joiner: Joiner, held_out: HeldOut) -> SentencesBySplit:
    """Train is in the order of its batches. It loses what a moved boundary has made overlap an evaluation set."""
    corrected = _corrections(joiner)
    train = [corrected.get(Place.of(sentence), sentence) for sentence in joiner.folder(TRAIN)]
    splits = {"train": [s for s in train if not held_out.overlaps(s.text, find_work(Place.of(s).origin).source)]}
    splits |= {split: join_held_out(joiner, split) for split in HELD_OUT_SPLITS}
    return {split: list(_as_documents(sentences)) for split, sentences in splits.items()}


def join_held_out(joiner: Joiner, split: str) -> list[Sentence]:
    """Each batch as it was settled, or else its first revision."""
    settled = set(list_batches(SETTLED, joiner.root))
    names = (name for name in list_batches(FIRST, joiner.root) if name.startswith(f"{FIRST}/{split}"))
    names = (other if (other := name.replace(FIRST, SETTLED)) in settled else name for name in names)
    return [sentence for name in names for sentence in joiner.batch(name)]


def correct_gold(joiner: Joiner) -> list[Sentence]:
    """`gold` train with our corrections, for training only."""
    corrected = _corrections(joiner)
    return [_without_place(corrected.get(Place(gold_origin(s), 0), s)) for s in joiner.gold["train"]]


def _corrections(joiner: Joiner) -> dict[Place, Sentence]:
    """A later batch overrules an earlier one."""
    return {Place.of(sentence): sentence for sentence in joiner.folder(CORRECTIONS)}


def _describe(work: Work, place: Place, words: list[Word]) -> dict[str, str]:
    return {
        "sent_id": f"{work.id}-{place.start}",
        "work": work.title,
        "genre": VERSE if work.genre == VERSE else "prose",
        "line": words[0].get("Ref") or "",
    }


def _as_documents(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Open a document wherever the text does not run on."""
    following = None
    for sentence in sentences:
        place = Place.of(sentence)
        if place != following:
            sentence.comments.insert(0, f"# newdoc id = {sentence.get('sent_id')}")
        following = Place(place.origin, place.start + len("".join(sentence.forms)))
        yield _without_place(sentence)


def _without_place(sentence: Sentence) -> Sentence:
    keys = tuple(f"# {key} =" for key in Place._fields)
    sentence.comments = [comment for comment in sentence.comments if not comment.startswith(keys)]
    return sentence
