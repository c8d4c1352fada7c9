"""Give a user's own word list the first word on a `Doc`. The model then fits the rest of the analysis to it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numpy as np
import srsly
from spacy.attrs import LEMMA, ORTH, POS
from spacy.tokens import Doc

from ang_bocere.components import records
from ang_bocere.components.analyser import Analyser
from ang_bocere.components.symbols import symbol
from ang_bocere.formats.word_list import ListedWord, WordList
from ang_bocere.model.entries.model import EntryModel
from ang_bocere.model.lemmas import USERS_LIST
from ang_bocere.model.lemmatizer import LemmaModel
from ang_bocere.ud.layers import UPOS
from ang_bocere.ud.sentence import BLANK

FILE = "words.json"


class WordListAnnotator:
    def __init__(
        self, analyser: Callable[[], Analyser], lemma_model: Callable[[], LemmaModel | EntryModel | None]
    ) -> None:
        self._analyser, self._lemma_model = analyser, lemma_model
        self.word_list = WordList()

    def __call__(self, doc: Doc) -> Doc:
        """Lemmas and tags that the `Doc` has stay, and a row must agree with them."""
        strings, marks = doc.vocab.strings, records.find_marks(doc)
        forms = doc.to_array(ORTH).tolist()
        found = {form: words for form in set(forms) if (words := self.word_list.find(strings[form]))}
        if not found:
            return doc
        columns = doc.to_array([POS, LEMMA])
        chosen: dict[int, tuple[ListedWord, str]] = {}
        for index in (index for index, form in enumerate(forms) if form in found and index not in marks):
            upos, lemma = (strings[key] for key in columns[index].tolist())
            words = [word for word in found[forms[index]] if lemma in ("", word.lemma)]
            if readings := [(word, tag) for word in words for tag in ([upos] if upos else word.tags or [""])]:
                chosen[index] = self._likeliest(doc, index, readings)
        for index, (word, upos) in chosen.items():
            columns[index] = symbol(doc.vocab, UPOS, upos) if upos else 0, strings.add(word.lemma)
        doc.from_array([POS, LEMMA], columns)
        records.store_some(doc, LEMMA, {index: self._record(*reading) for index, reading in chosen.items()})
        return doc

    def _likeliest(self, doc: Doc, index: int, readings: list[tuple[ListedWord, str]]) -> tuple[ListedWord, str]:
        """The tagger chooses among homographs, and among the tags of a class."""
        if len({tag for _, tag in readings}) == 1:
            return max(readings, key=lambda reading: reading[1] in reading[0].tags)
        analyser = self._analyser()
        chances = dict(
            zip(analyser.model.labels.upos, analyser.predictions(doc).upos_probabilities[index], strict=True)
        )
        # A row without a class takes whatever the others leave.
        chances[""] = np.float32(1) - sum(chances.get(tag, 0) for tag in {tag for _, tag in readings})
        return max(readings, key=lambda reading: chances.get(reading[1], 0))

    def _record(self, word: ListedWord, upos: str) -> records.LemmaRecord:
        """The dictionary supplies the entry, and a gloss where the list has none."""
        model = self._lemma_model()
        known = model.describe(word.lemma, upos or BLANK, word.form, BLANK, word.gloss) if model else None
        gloss = word.gloss or (known.gloss if known else "")
        return records.LemmaRecord(USERS_LIST, gloss, 1.0, known.entry if known else "")

    def to_bytes(self, **kwargs: Any) -> bytes:
        return srsly.json_dumps([word for words in self.word_list.by_norm.values() for word in words]).encode()

    def from_bytes(self, data: bytes, **kwargs: Any) -> Self:
        rows = srsly.json_loads(data)
        self.word_list = WordList.of(ListedWord(form, lemma, tuple(tags), gloss) for form, lemma, tags, gloss in rows)
        return self

    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **kwargs: Any) -> Self:
        return self.from_bytes(Path(path, FILE).read_bytes())
