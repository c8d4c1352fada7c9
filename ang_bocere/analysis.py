"""From a file or a text to UD sentences. The command and the demo are thin layers over this."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from ang_bocere.components import obey_word_list
from ang_bocere.components.glosses import refresh_glosses
from ang_bocere.convert import complete, to_sentences
from ang_bocere.errors import describe_lines, warn
from ang_bocere.files import read_bytes
from ang_bocere.formats.passages import Passage, Rows, Text, read_passages
from ang_bocere.formats.word_list import WordList
from ang_bocere.lang.blanks import BLANK_CHARACTER, is_blank
from ang_bocere.lang.foreign import mark_foreign
from ang_bocere.lang.references import FOREIGN
from ang_bocere.model.joint import MAX_GIVEN_SENTENCE_WORDS, check_length
from ang_bocere.model.segmenter import CONTINUES, STARTS
from ang_bocere.ud.layers import clear
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.sentence import Sentence

_SPACED_TOKEN = regex.compile(rf"({BLANK_CHARACTER}++|(?:(?!{BLANK_CHARACTER})(?s:.))++)( ?)")
_LINE_BREAK = regex.compile(rf"\n{BLANK_CHARACTER}*+")
_EMPTY_LINE = regex.compile(rf"\n[^\S\n]*+\n{BLANK_CHARACTER}*+")


@dataclass(frozen=True)
class Options:
    """How to read the input. The first two apply to text, and `overwrite` to CoNLL-U. `lexicon` is the user's own."""

    sentence_per_line: bool = False
    tokenised: bool = False
    overwrite: bool = False
    lexicon: WordList | None = None


DEFAULTS = Options()


def parse_file(nlp: Language, path: str | Path, options: Options = DEFAULTS) -> Iterator[Sentence]:
    """Analyse a file in any of the input formats, a passage at a time."""
    _, passages = read_passages(read_bytes(Path(path)), str(path))
    return parse_passages(nlp, passages, document_name(str(path)), options)


def parse_passages(
    nlp: Language, passages: Iterable[Passage], name: str, options: Options = DEFAULTS
) -> Iterator[Sentence]:
    return number_sentences((sentence for passage in passages for sentence in analyse(nlp, passage, options)), name)


def number_sentences(sentences: Iterable[Sentence], name: str) -> Iterator[Sentence]:
    for number, sentence in enumerate(sentences, start=1):
        identify(sentence, f"{name}-{number}")
        yield sentence


def analyse(nlp: Language, passage: Passage, options: Options) -> list[Sentence]:
    if isinstance(passage, Text):
        return _analyse_text(nlp, passage, options)
    sentences = read_rows(passage, overwrite=options.overwrite)
    refresh_glosses(nlp, sentences)
    complete(nlp, sentences, options.lexicon)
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


def _analyse_text(nlp: Language, passage: Text, options: Options) -> list[Sentence]:
    doc = _make_doc(nlp, passage, options)
    _report_foreign(doc, passage)
    sentences = list(to_sentences(nlp(obey_word_list(nlp, doc, options.lexicon)), passage.citations))
    for word in (word for sentence in sentences for word in sentence.words) if passage.offset else ():
        if word.start is not None and word.end is not None:
            word.start += passage.offset
            word.end += passage.offset
    return sentences


def _report_foreign(doc: Doc, passage: Text) -> None:
    if spans := doc.spans.get(FOREIGN):
        at = passage.citations.at
        lines = describe_lines((at(span.start_char).line, at(span.end_char - 1).line) for span in spans)
        warn(f"{passage.source}: {lines}: this does not look like Old English, so its words are marked as foreign")


def _make_doc(nlp: Language, passage: Text, options: Options) -> Doc:
    if options.tokenised:
        tokens = _SPACED_TOKEN.findall(passage.text)
        doc = Doc(nlp.vocab, words=[word for word, _ in tokens], spaces=[bool(space) for _, space in tokens])
        if nlp.lang == "ang":
            mark_foreign(doc, passage.text)
    else:
        doc = nlp.make_doc(passage.text)
    offsets = list(passage.starts)
    if options.sentence_per_line or options.tokenised:
        breaks = _LINE_BREAK if options.sentence_per_line else _EMPTY_LINE
        offsets += [match.end() for match in breaks.finditer(passage.text)]
    is_segmented = options.sentence_per_line or passage.is_segmented
    if len(doc) and (offsets or is_segmented):
        _give_starts(doc, passage, offsets, is_segmented=is_segmented)
    return doc


def _give_starts(doc: Doc, passage: Text, offsets: list[int], *, is_segmented: bool) -> None:
    """Start a sentence at each offset and, in a text that is segmented, nowhere else."""
    characters, starts = doc.to_array([IDX, SENT_START]).astype(np.int64).T
    # An offset inside a token, such as a word that a line breaks, starts nothing.
    firsts = np.flatnonzero(np.isin(characters, [0, *offsets])).tolist()
    if is_segmented:
        starts[:] = CONTINUES
        for first, end in pairwise([*firsts, len(doc)]):
            if end - first > MAX_GIVEN_SENTENCE_WORDS:
                place = f"{passage.source}:{passage.citations.at(doc[first].idx).line}"
                check_length(sum(not is_blank(token.text) for token in doc[first:end]), place)
    starts[firsts] = STARTS
    doc.from_array([SENT_START], starts.astype(np.uint64))


def read_rows(rows: Rows, *, overwrite: bool = False) -> list[Sentence]:
    """CoNLL-U as the user gave it, or cleared. A sentence with `damage` is to be left as it is."""
    sentences = parse_leniently(rows.text, rows.source, first_line=rows.first_line, check_trees=not overwrite)
    if overwrite:
        sentences = [sentence if sentence.damage else clear(sentence) for sentence in sentences]
    for sentence in sentences:
        check_length(len(sentence.words), f"{rows.source}:{sentence.line}")
    return sentences
