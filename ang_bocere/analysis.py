"""From a file or a text to UD sentences. The command and the demo are thin layers over this."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex
from spacy.language import Language
from spacy.tokens import Doc

from ang_bocere.convert import complete, to_sentences
from ang_bocere.files import read_bytes
from ang_bocere.formats.passages import Passage, Rows, Text, read_passages
from ang_bocere.lang.blanks import BLANK_CHARACTER, is_blank
from ang_bocere.lang.recognition import doubt_language
from ang_bocere.model.joint import MAX_GIVEN_SENTENCE_WORDS, check_length
from ang_bocere.model.segmenter import CONTINUES, STARTS, UNDECIDED
from ang_bocere.ud.layers import clear
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.sentence import Sentence

_SPACED_TOKEN = regex.compile(rf"({BLANK_CHARACTER}++|(?:(?!{BLANK_CHARACTER})(?s:.))++)( ?)")


@dataclass(frozen=True)
class Options:
    """How to read the input. The first two apply to text, and `overwrite` to CoNLL-U."""

    sentence_per_line: bool = False
    tokenised: bool = False
    overwrite: bool = False


DEFAULTS = Options()


def parse_file(nlp: Language, path: str | Path, options: Options = DEFAULTS) -> Iterator[Sentence]:
    """Analyse a file of text, TEI, Word or CoNLL-U, a passage at a time."""
    _, passages = read_passages(read_bytes(Path(path)), str(path))
    return parse_passages(nlp, passages, document_name(str(path)), options)


def parse_passages(
    nlp: Language, passages: Iterable[Passage], name: str, options: Options = DEFAULTS
) -> Iterator[Sentence]:
    analysed = shift_offsets((passage, analyse(nlp, passage, options)) for passage in passages)
    return number_sentences((sentence for _, sentences in analysed for sentence in sentences), name)


def shift_offsets(analysed: Iterable[tuple[Passage, list[Sentence]]]) -> Iterator[tuple[Passage, list[Sentence]]]:
    """Make the words' offsets count from the start of the text that these passages were cut from."""
    offset = 0
    for passage, sentences in analysed:
        for word in (word for sentence in sentences for word in sentence.words):
            if word.start is not None and word.end is not None:
                word.start += offset
                word.end += offset
        offset += len(passage.text)
        yield passage, sentences


def number_sentences(sentences: Iterable[Sentence], name: str) -> Iterator[Sentence]:
    for number, sentence in enumerate(sentences, start=1):
        identify(sentence, f"{name}-{number}")
        yield sentence


def analyse(nlp: Language, passage: Passage, options: Options) -> list[Sentence]:
    if isinstance(passage, Text):
        return list(to_sentences(nlp(_make_doc(nlp, passage, options)), passage.citations))
    sentences = read_rows(passage, overwrite=options.overwrite)
    complete(nlp, sentences)
    return sentences


def identify(sentence: Sentence, sent_id: str) -> None:
    """Give a sentence the two comments that UD requires, if it lacks them."""
    if sentence.get("text") is None:
        sentence.set("text", sentence.text)
    if sentence.get("sent_id") is None:
        sentence.comments.insert(sum(c.startswith("# new") for c in sentence.comments), f"# sent_id = {sent_id}")


def document_name(source: str) -> str:
    """A file's name as the first part of its sentence ids."""
    return re.sub(r"[^\w.-]+", "_", unicodedata.normalize("NFC", Path(source).stem)).strip("_.-") or "text"


def language_warning(nlp: Language, passage: Passage) -> str | None:
    return doubt_language(passage.text) if nlp.lang == "ang" and isinstance(passage, Text) else None


def _make_doc(nlp: Language, passage: Text, options: Options) -> Doc:
    if options.tokenised:
        tokens = _SPACED_TOKEN.findall(passage.text)
        doc = Doc(nlp.vocab, words=[word for word, _ in tokens], spaces=[bool(space) for _, space in tokens])
    else:
        doc = nlp.make_doc(passage.text)
    if not (options.tokenised or options.sentence_per_line) or not len(doc):
        return doc

    starts = np.full(len(doc), CONTINUES if options.sentence_per_line else UNDECIDED)
    breaks_needed = 1 if options.sentence_per_line else 2
    firsts = [t.i + 1 for t in doc[:-1] if is_blank(t.text) and t.text.count("\n") >= breaks_needed]
    starts[[0, *firsts]] = STARTS
    if options.sentence_per_line:
        for first, end in pairwise([0, *firsts, len(doc)]):
            if end - first > MAX_GIVEN_SENTENCE_WORDS:
                place = f"{passage.source}:{passage.citations.at(doc[first].idx).line}"
                check_length(sum(not is_blank(token.text) for token in doc[first:end]), place)
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))


def read_rows(rows: Rows, *, overwrite: bool = False) -> list[Sentence]:
    """CoNLL-U as the user gave it, or cleared. A sentence with `damage` is to be left as it is."""
    sentences = parse_leniently(rows.text, rows.source, first_line=rows.first_line, check_trees=not overwrite)
    if overwrite:
        sentences = [sentence if sentence.damage else clear(sentence) for sentence in sentences]
    for sentence in sentences:
        check_length(len(sentence.words), f"{rows.source}:{sentence.line}")
    return sentences
