"""Analysed texts, loaded once and held as columns, so that each further query is quick."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import compress
from pathlib import Path

import numpy as np

from ang_bocere.dictionary import Dictionary
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.spelling import Spelling
from ang_bocere.search.column import Column, Mask, Positions
from ang_bocere.search.headwords import released_dictionary
from ang_bocere.search.labels import MISC_KEYS, known_features, unknown
from ang_bocere.search.store import NO_HEAD, Block, Store
from ang_bocere.ud.conllu import parse_conllu
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.sentence import BLANK, Sentence, parse_pairs
from ang_bocere.ud.universal import PUNCT

# The form of the node that Grew puts before each sentence, as the head of its root.
ANCHOR = "__0__"
WORD_CELLS = ("form", "lemma", "upos", "xpos", "feats", "deprel")
# As Grew numbers them: `obl:agent` has `obl` as its part 1 and `agent` as its part 2.
RELATION_PARTS = {"1": 0, "2": 2}
TEXT_ATTRIBUTES = {"text": "title", "work": "name", "genre": "genre", "file": "file"}
COMMENTS = {"document": "newdoc id", "sent_id": "sent_id", "sentence": "text"}
# Up to this share of the nodes, their cells are read one by one.
FEW_NODES = 0.01


@dataclass(frozen=True)
class Text:
    """A file, or a work of the dataset. `sentences` are its sentences' numbers in the corpus."""

    name: str
    title: str
    sentences: range
    file: str = ""
    genre: str = ""

    @classmethod
    def of_file(cls, file: str, sentences: range) -> "Text":
        return cls(Path(file).stem or "text", file, sentences, file)


class Corpus:
    """A node is a word or a sentence's anchor, and is known by its position. Any thread may search a corpus."""

    def __init__(
        self,
        store: Store,
        blocks: Sequence[Block],
        texts: Sequence[Text],
        spelling: Spelling = SPELLING,
        dictionary: Callable[[], Dictionary | None] = released_dictionary,
    ) -> None:
        """`dictionary` gives that of the model which chose the lemmas. Only a search for a lemma calls it."""

        def joined(name: str) -> Positions:
            return np.concatenate([np.empty(0, np.int32), *(getattr(block, name) for block in blocks)])

        self.store = store
        self.texts = list(texts)
        self.spelling = spelling
        self.dictionary = dictionary
        firsts = np.flatnonzero(joined("ids") == 1)
        self.is_word: Mask = np.insert(joined("ids"), firsts, 0) > 0
        self.anchors: Positions = np.flatnonzero(~self.is_word).astype(np.int32)
        self.sentence_of: Positions = np.cumsum(~self.is_word, dtype=np.int32) - 1
        heads = np.insert(joined("heads"), firsts, NO_HEAD)
        self.heads: Positions = np.where(heads == NO_HEAD, heads, self.anchors[self.sentence_of] + heads)
        self._rows = np.insert(joined("rows"), firsts, -1)
        self._first_rows, self._last_rows = joined("first_rows"), joined("last_rows")
        self._all_texts = self.texts
        self._originals: list[Sentence] = []
        self._columns: dict[str, Column] = {}

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sentence], file: str = "", spelling: Spelling = SPELLING) -> "Corpus":
        """One text. Later changes to the sentences are not searched."""
        originals = [sentence for sentence in sentences if sentence.words]
        store = Store()
        corpus = cls(store, [store.add_sentences(originals)], [Text.of_file(file, range(len(originals)))], spelling)
        corpus._originals = originals
        return corpus

    @classmethod
    def from_conllu(cls, text: str, file: str = "") -> "Corpus":
        """One text, as `format_conllu` wrote it. Faulty sentences are searched as far as they can be read."""
        store = Store()
        block = store.add_plain_text(text) or store.add_sentences(parse_leniently(text, file))
        return cls(store, [block], [Text.of_file(file, range(len(block)))])

    def select(self, works: Collection[str] = (), genres: Collection[str] = ()) -> "Corpus":
        """The texts that are among `works`, by name or title, and among `genres`. An empty list admits all."""
        texts = self.texts
        if works:
            texts = self._named(texts, "work", works, lambda text: [text.name, text.title])
        if genres:
            texts = self._named(texts, "genre", genres, lambda text: [text.genre])
        return self.only(texts)

    def _named(
        self, texts: list[Text], kind: str, names: Collection[str], names_of: Callable[[Text], list[str]]
    ) -> list[Text]:
        known = {self.spelling.fold(name): name for text in self._all_texts for name in names_of(text) if name}
        for name in names:
            if self.spelling.fold(name) not in known:
                raise unknown(kind, name, known.values())
        wanted = set(map(self.spelling.fold, names))
        return [text for text in texts if not wanted.isdisjoint(map(self.spelling.fold, names_of(text)))]

    def only(self, texts: Iterable[Text]) -> "Corpus":
        """The same corpus, searched in some of its texts."""
        part = copy(self)
        part.texts = list(texts)
        vars(part).pop("is_searched", None)
        return part

    @cached_property
    def is_searched(self) -> Mask:
        """For each node, whether it is in one of `texts`."""
        chosen = np.zeros(len(self.anchors), bool)
        for text in self.texts:
            chosen[text.sentences.start : text.sentences.stop] = True
        return chosen[self.sentence_of]

    @property
    def is_counted(self) -> Mask:
        """The words that rates are reckoned by. Punctuation is left out, since it is mostly the editor's."""
        return self.is_searched & self.is_word & self.column("upos").where(lambda tag: tag != PUNCT)

    def count_words(self, by: str) -> dict[str, int]:
        """How many words count in each text, genre or other property of the sentences, in the corpus's order."""
        names = self.metadata(by)
        words = np.bincount(self.sentence_of[self.is_counted], minlength=len(self.anchors))
        searched = np.flatnonzero(self.is_searched[self.anchors]).astype(np.int32)
        counts: Counter[str] = Counter()
        for name, number in zip(names.take(searched), words[searched].tolist(), strict=True):
            counts[name] += number
        return counts

    def labels(self, name: str) -> list[str]:
        """The values that the words have for a column or feature, commonest first."""
        counts = self.column(name).count(self.is_searched & self.is_word)
        return [value for value, _ in counts.most_common() if value not in ("", BLANK)]

    def features(self) -> list[str]:
        return sorted({name for cell in self.column("feats").values if cell for name in parse_pairs(cell)})

    def column(self, name: str) -> Column:
        """Each node's value: one of `WORD_CELLS`, `norm`, a part of the relation, a feature or a key in MISC."""
        if name not in self._columns:
            self._columns[name] = self._make_column(name)
        return self._columns[name]

    def values(self, name: str, nodes: Positions) -> list[str]:
        """As `column`, for some nodes. If they are few, it saves reading a whole column."""
        if name in self._columns:
            return self._columns[name].take(nodes)
        if name in MISC_KEYS:
            return self.store.misc(name, self._rows[nodes]).take(np.arange(len(nodes), dtype=np.int32))
        if name in WORD_CELLS[1:] and len(nodes) < FEW_NODES * len(self.heads):
            return self.store.cells(name, self._rows[nodes]).take(np.arange(len(nodes), dtype=np.int32))
        return self.column(name).take(nodes)

    def _make_column(self, name: str) -> Column:
        if name in WORD_CELLS:
            stored = self.store.column(name)
            codes = np.where(self.is_word, stored.codes[self._rows], len(stored.values)).astype(np.int32)
            return Column([*stored.values, ANCHOR if name == "form" else ""], codes)
        if name == "norm":
            return self._norms()
        if name in RELATION_PARTS:
            return self.column("deprel").map(lambda relation: relation.partition(":")[RELATION_PARTS[name]])
        if name in known_features() or name in self.features():
            return self.column("feats").map(lambda cell: parse_pairs(cell).get(name, ""))
        if name in MISC_KEYS or name in (keys := self.store.misc_keys()):
            return self.store.misc(name, self._rows)
        raise unknown("feature", name, [*WORD_CELLS, "norm", *known_features(), *self.features(), *MISC_KEYS, *keys])

    def _norms(self) -> Column:
        """The forms in plain lower case, with a 7 read as "and" unless it is a number."""
        forms, spelling = self.column("form"), self.spelling
        norms = ["" if form == ANCHOR else spelling.fold(form) for form in forms.values]
        codes = forms.codes.copy()
        signs = np.flatnonzero(forms.where(lambda form: spelling.read_sign(form) != form)).astype(np.int32)
        following = [form if form != ANCHOR else "." for form in forms.take((signs + 1) % max(1, len(codes)))]
        pairs = zip(forms.take(signs), following, strict=True)
        readings = Column.of(spelling.fold(spelling.resolve(list(pair))[0]) for pair in pairs)
        codes[signs] = len(norms) + readings.codes
        return Column(norms + readings.values, codes)

    def spacing(self) -> Column:
        """What follows each node in the text: a space or nothing."""
        if " " not in self._columns:
            self._columns[" "] = Column([" ", ""], self.store.lacks_space()[self._rows].astype(np.int32))
        return self._columns[" "]

    def metadata(self, key: str) -> Column:
        """Each sentence's value: one of `TEXT_ATTRIBUTES` or `COMMENTS`, or any other comment's key."""
        if (name := f"# {key}") not in self._columns:
            self._columns[name] = self._make_metadata(key)
        return self._columns[name]

    def _make_metadata(self, key: str) -> Column:
        """A sentence's own comment goes before what its text would give it."""
        texts = self._all_texts
        text_of = np.repeat(np.arange(len(texts), dtype=np.int32), [len(text.sentences) for text in texts])
        if key == "text":
            return Column([text.title for text in texts], text_of)
        sentences, given = self._comments(COMMENTS.get(key, key))
        if not given and key not in (names := [*TEXT_ATTRIBUTES, *COMMENTS]):
            raise unknown("property of a sentence", key, names)
        attribute = "name" if key == "document" else TEXT_ATTRIBUTES.get(key)
        values = [getattr(text, attribute) if attribute else "" for text in texts] + given
        codes = text_of.copy()
        codes[sentences] = np.arange(len(texts), len(values))
        if key == "document":
            starts = (codes >= len(texts)) | (np.diff(text_of, prepend=-1) > 0)
            codes = codes[starts][np.cumsum(starts) - 1]
        if key == "sent_id":
            for sentence in np.flatnonzero(codes < len(texts)).tolist():
                text = texts[codes[sentence]]
                codes[sentence] = len(values)
                values.append(f"{text.name}-{sentence - text.sentences.start + 1}")
        return Column(values, codes)

    def _comments(self, key: str) -> tuple[Positions, list[str]]:
        """The sentences that have a comment, and its values."""
        rows, values = self.store.comments(key)
        sentences = np.searchsorted(self._last_rows, rows).astype(np.int32)
        # The store also keeps the lines of files that had to be read again.
        is_own = rows >= np.append(self._first_rows, np.iinfo(np.int32).max)[sentences]
        return sentences[is_own], list(compress(values, is_own.tolist()))

    def digest(self, text: Text) -> bytes:
        """The same for two texts of this corpus if they have the same words."""
        nodes = slice(*np.searchsorted(self.sentence_of, [text.sentences.start, text.sentences.stop]))
        return sha256(self.column("form").codes[nodes][self.is_word[nodes]].tobytes()).digest()

    def sentences(self, numbers: range) -> list[Sentence]:
        """Consecutive sentences of one text, such as `text.sentences` or a slice of it."""
        if self._originals or not numbers:
            return self._originals[numbers.start : numbers.stop]
        first_rows = self._first_rows[numbers.start : numbers.stop]
        lines = self.store.lines(int(first_rows[0]), int(self._last_rows[numbers[-1]]))
        for index in (first_rows[1:] - first_rows[0]).tolist():
            lines[index] = f"\n{lines[index]}"
        return list(parse_conllu("\n".join(lines), on_fault=lambda _: None))
