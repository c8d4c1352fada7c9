"""Read one annotated text: CoNLL-U, a spaCy `DocBin`, or TEI with `<w>` elements."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ang_bocere.convert import to_sentences
from ang_bocere.errors import InputError
from ang_bocere.files import read_bytes
from ang_bocere.formats.citations import Citations, Place
from ang_bocere.ud.conllu import read_conllu
from ang_bocere.ud.review import trusted
from ang_bocere.ud.sentence import BLANK, NO_SPACE, Sentence, Word
from ang_bocere.ud.universal import UD_TAGS
from training.data.tei import are_upos, read_tagged_tei

SUFFIXES = (".conllu", ".conll", ".spacy", ".xml", ".tei")
FINAL_MARKS = frozenset(".?!")
MAX_UNPARSED_WORDS = 150


def read_annotated(path: Path, *, has_tagset: bool = False) -> list[Sentence]:
    """A file with none of the `SUFFIXES` is CoNLL-U."""
    suffix = path.suffix.lower()
    if suffix == ".spacy":
        sentences = list(_read_docs(path))
    elif suffix in (".xml", ".tei"):
        sentences, has_boundaries = read_tagged_tei(read_bytes(path), str(path))
        sentences = sentences if has_boundaries else [part for block in sentences for part in _at_final_marks(block)]
    else:
        sentences = read_conllu(path)
    if not sentences:
        raise InputError(f"{path}: holds no sentences; give CoNLL-U, a .spacy file, or TEI with <w> elements")
    sentences = trusted(sentences)
    _move_own_tags([word for sentence in sentences for word in sentence.words], has_tagset)
    return [part for sentence in sentences for part in _shorten(sentence)]


def _move_own_tags(words: list[Word], has_tagset: bool) -> None:
    """A tagset of its own that stands in the UPOS column is XPOS. Given its table, one tag beyond UD's shows that."""
    tags = [word.upos for word in words if word.upos != BLANK]
    is_ud = set(tags).issubset(UD_TAGS) if has_tagset else are_upos(tags)
    if not is_ud and all(word.xpos == BLANK for word in words):
        for word in words:
            word.upos, word.xpos = BLANK, word.upos


def _read_docs(path: Path) -> Iterator[Sentence]:
    data = read_bytes(path)
    try:
        docs = list(DocBin().from_bytes(data).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}: is no spaCy DocBin; write it with `spacy convert` or `DocBin.to_disk`") from None
    for number, doc in enumerate(docs, start=1):
        has_boundaries = any(token.is_sent_start is not None for token in doc[1:])
        for sentence in to_sentences(doc, Citations([0], [Place(number)])):
            # The document's number stands in for a line in messages.
            sentence.line = number
            for word in sentence.words:
                word.line, word.misc = number, BLANK if word.space_after else NO_SPACE
            yield from [sentence] if has_boundaries else _at_final_marks(sentence)


def _at_final_marks(block: Sentence) -> list[Sentence]:
    forms = block.forms
    ends = [end for end in range(1, len(forms)) if forms[end - 1] in FINAL_MARKS and forms[end] not in FINAL_MARKS]
    return _cut(block, ends)


def _shorten(sentence: Sentence) -> list[Sentence]:
    return _cut(sentence, list(range(MAX_UNPARSED_WORDS, len(sentence.words), MAX_UNPARSED_WORDS)))


def _cut(sentence: Sentence, cuts: list[int]) -> list[Sentence]:
    """A sentence with a tree or with multiword tokens stays whole."""
    if not cuts or sentence.extras or any(word.head is not None for word in sentence.words):
        return [sentence]
    parts = [sentence.words[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    return [Sentence(words, line=words[0].line) for words in parts]
