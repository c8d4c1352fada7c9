"""Load users' files as a corpus."""

from collections.abc import Callable, Iterable
from pathlib import Path

from ang_bocere.dictionary import Dictionary
from ang_bocere.errors import InputError
from ang_bocere.files import MAX_BYTES
from ang_bocere.formats.kinds import each_text_once, is_conllu
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.spelling import Spelling
from ang_bocere.search.corpus import Corpus, Text
from ang_bocere.search.headwords import released_dictionary
from ang_bocere.search.store import Block, Store
from ang_bocere.ud.sentence import Sentence


class Loader:
    """Gathers files into a corpus, so that no text is in it twice. `notes` say what was left out for that.

    `read` gives the analysed sentences of a file that is not plain, complete CoNLL-U.
    """

    def __init__(self, read: Callable[[Path], Iterable[Sentence]], input_format: str | None = None) -> None:
        self.notes: list[str] = []
        self.failures: list[InputError] = []
        self._read = read
        self._input_format = input_format

    def load(
        self,
        paths: Iterable[Path],
        spelling: Spelling = SPELLING,
        dictionary: Callable[[], Dictionary | None] = released_dictionary,
    ) -> Corpus:
        """A file that cannot be read goes to `failures`, and the others are loaded."""
        store = Store()
        blocks, texts, start = [], [], 0
        for path in each_text_once(paths, self._input_format, self.notes.append):
            try:
                block = self._add(store, path)
            except InputError as error:
                self.failures.append(error)
                continue
            blocks.append(block)
            texts.append(Text.of_file(str(path), range(start, start := start + len(block))))
        corpus = Corpus(store, blocks, texts, spelling, dictionary)
        return corpus.only(self._without_copies(corpus))

    def _is_conllu(self, path: Path) -> bool:
        return is_conllu(path, self._input_format)

    def _add(self, store: Store, path: Path) -> Block:
        may_be_plain = self._is_conllu(path) and path.is_file() and path.stat().st_size <= MAX_BYTES
        return (store.add_plain_file(path) if may_be_plain else None) or store.add_sentences(self._read(path))

    def _without_copies(self, corpus: Corpus) -> list[Text]:
        """Leave out a text that has the very words of another. Two files of CoNLL-U may be there to be compared."""
        analysed = [text for text in corpus.texts if self._is_conllu(Path(text.file))]
        raw = [text for text in corpus.texts if text.sentences and not self._is_conllu(Path(text.file))]
        if not raw or len(corpus.texts) == 1:
            return corpus.texts
        originals = {corpus.digest(text): text for text in analysed}
        copies = {text: first for text in raw if (first := originals.setdefault(corpus.digest(text), text)) != text}
        for text, first in copies.items():
            self.notes.append(f"{text.file} is left out, since {first.file} has the same words")
        return [text for text in corpus.texts if text not in copies]
