"""The stand-off store. A batch is one file of labels, which points to words in the pinned sources and holds none.

A sentence opens with `@`, its origin, the number of letters that the origin has before it, and a checksum of its
words. Each word is then a row of `COLUMNS`. White space is not counted, so a source's layout may change freely.
"""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ang_bocere.errors import InputError
from ang_bocere.files import open_atomic, read_text
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.sentence import BLANK, Sentence, Word

LABELS = Path(__file__).with_name("labels")
VERSION = 1
HEADER = f"# Model-labelled stand-off annotation, version {VERSION}"
COLUMNS = ("length", "entry", "upos", "feats", "head", "deprel", "entity")
# In place of an entry's id: a headword that the dictionary lacks.
UNLISTED = "="

# The folders of the store. Validation and test are settled from a first and a second revision.
TRAIN, FIRST, SECOND, SETTLED = "train", "first", "second", "settled"
CORRECTIONS, AUDIT, AUDIT_DRAFTS = "corrections", "audit", "audit-drafts"


class Place(NamedTuple):
    """`origin` is the id of a work, or a treebank and one of its sentences, as in `rood/12`."""

    origin: str
    start: int

    @classmethod
    def of(cls, sentence: Sentence) -> "Place":
        return cls(sentence.get("origin") or "", int(sentence.get("start") or 0))

    def mark(self, sentence: Sentence) -> None:
        sentence.set("origin", self.origin)
        sentence.set("start", str(self.start))


class Stored(NamedTuple):
    """A sentence's labels. `where` is its file and line."""

    place: Place
    checksum: str
    rows: list[list[str]]
    where: str

    def forms(self, letters: str) -> list[str]:
        """The words that the labels point to, given all the letters of the origin."""
        forms, start = [], self.place.start
        for row in self.rows:
            forms.append(letters[start : (start := start + int(row[0]))])
        if checksum(forms) != self.checksum:
            raise InputError(
                f"{self.where}: {self.place.origin} no longer has the words that these labels were made for; "
                "undo the change to the source or to its reader"
            )
        return forms


def letters_of(text: str) -> str:
    return "".join(text.split())


def checksum(forms: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(map(letters_of, forms)).encode()).hexdigest()[:8]


def own_lemma(word: Word) -> str:
    """The lemma of what no dictionary lists: a figure, a foreign word or punctuation."""
    return SPELLING.plain(word.form).upper() if word.upos == "NUM" else word.form


def batch_path(batch: str, root: Path = LABELS) -> Path:
    """`batch` is a folder and a name, as in `train/001`."""
    return root / f"{batch}.tsv"


def list_batches(folder: str, root: Path = LABELS) -> list[str]:
    return [f"{folder}/{path.stem}" for path in sorted((root / folder).glob("*.tsv"))]


def write_batch(path: Path, sentences: Iterable[Sentence]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomic(path) as stream:
        stream.write(f"{HEADER}\n")
        for sentence in sentences:
            origin, start = Place.of(sentence)
            stream.write(f"@\t{origin}\t{start}\t{checksum(sentence.forms)}\n")
            stream.writelines("\t".join(_row(word)) + "\n" for word in sentence.words)


def read_batch(path: Path) -> list[Stored]:
    header, *lines = read_text(path).splitlines() or [""]
    if header != HEADER:
        raise InputError(f"{path}:1: is not a batch of version {VERSION}; it should open with {HEADER!r}")
    sentences: list[Stored] = []
    for number, line in enumerate(lines, start=2):
        match line.split("\t"):
            case ["@", origin, start, digest] if start.isdecimal():
                sentences.append(Stored(Place(origin, int(start)), digest, [], f"{path}:{number}"))
            case [length, _, _, _, head, _, _] as row if sentences and (length + head).isdecimal():
                sentences[-1].rows.append(row)
            case _:
                raise InputError(f"{path}:{number}: is no row of labels; give {', '.join(COLUMNS)}, with tabs between")
    return sentences


def _row(word: Word) -> Iterator[str]:
    yield str(len(letters_of(word.form)))
    yield word.get(ENTRY) or (BLANK if word.lemma == own_lemma(word) else UNLISTED + word.lemma)
    yield from (word.upos, word.feats, str(word.head), word.deprel, word.entity)
