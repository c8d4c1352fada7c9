"""Between spaCy's `Doc` and UD sentences."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ang_bocere.components import OWN_COMPONENTS, obey_word_list, records
from ang_bocere.components.misc import describe_words
from ang_bocere.components.symbols import symbol
from ang_bocere.formats.citations import Citations
from ang_bocere.formats.word_list import WordList
from ang_bocere.lang.blanks import is_blank
from ang_bocere.lang.marks import unbreak
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.layers import COLUMNS, DEPREL, ENTRY, GLOSS, HEAD, LAYERS, LEMMA, LEMMA_SOURCE, UPOS, Layer, gives
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.sentence import BLANK, Alternative, Sentence, Word, parse_pairs
from ang_bocere.ud.universal import ROOT, UD_TAGS

_LABELLED = [layer for layer in COLUMNS if layer is not HEAD]


def to_conllu(doc: Doc, name: str = "text") -> str:
    """A parsed `Doc` as CoNLL-U, with the sentence ids `name-1`, `name-2` and so on."""
    sentences = list(to_sentences(doc))
    for number, sentence in enumerate(sentences, start=1):
        sentence.comments.insert(0, f"# sent_id = {name}-{number}")
    return format_conllu(sentences)


def to_sentences(doc: Doc, citations: Citations | None = None, *, keep_references: bool = False) -> Iterator[Sentence]:
    """The sentences of a `Doc`, without its white space. The editor's marks become MISC."""
    if not len(doc):
        return
    labels = doc.to_array(["ORTH", *(layer.attribute for layer in _LABELLED)])
    strings = {key: doc.vocab.strings[key] or BLANK for key in np.unique(labels).tolist()}
    offsets, starts, characters, lengths = doc.to_array(["HEAD", "SENT_START", "IDX", "LENGTH"]).astype(np.int64).T
    is_word = np.array([not is_blank(strings[key]) for key in labels[:, 0].tolist()])
    marks = records.find_marks(doc)
    if not keep_references:
        is_word[list(marks)] = False
    words = np.flatnonzero(is_word)
    if not len(words):
        return

    is_first = np.diff((starts == 1).cumsum()[words], prepend=-1) > 0
    firsts = np.flatnonzero(is_first)
    ids = np.zeros(len(doc), np.int64)
    ids[words] = np.arange(len(words)) - firsts[is_first.cumsum() - 1] + 1
    heads = np.where(offsets[words] == 0, 0, ids[words + offsets[words]])
    miscs = describe_words(doc, words, np.append(is_first[1:], True), marks, citations)
    lemmas = records.recall(doc, attrs.LEMMA)
    numbers = np.array([words, heads, characters[words], lengths[words]]).T.tolist()
    rows = [
        Word(
            _clean(strings[form]),
            strings[lemma],
            strings[upos],
            strings[xpos],
            strings[feats],
            head if deprel else None,
            strings[deprel] if head or not deprel else ROOT,
            misc=misc,
            start=start,
            end=start + length,
            alternatives=_alternatives(record[-1]) if (record := lemmas[token]) and record[-1] else (),
        )
        for (form, lemma, upos, xpos, feats, deprel), (token, head, start, length), misc in zip(
            labels[words].tolist(), numbers, miscs, strict=True
        )
    ]
    for first, end in pairwise([*firsts.tolist(), len(rows)]):
        sentence = Sentence(rows[first:end])
        sentence.set("text", sentence.text)
        yield sentence


def to_doc(vocab: Vocab, sentence: Sentence) -> Doc:
    """One sentence with whatever annotation it has. A `Doc` cannot hold a UPOS that is not UD's."""
    words = sentence.words
    doc = Doc(vocab, words=[BLANK if is_blank(word.form) else word.form for word in words])
    if sentence.is_annotated or any(map(DEPREL.is_given, words)):
        columns = [_values(vocab, sentence, layer) for layer in COLUMNS]
        doc.from_array([layer.attribute for layer in COLUMNS], np.array(columns, np.uint64).T)
    return doc.from_array(["SENT_START"], np.where(np.arange(len(words)), -1, 1).astype(np.uint64))


def complete(nlp: Language, sentences: list[Sentence], word_list: WordList | None = None) -> None:
    """Fill the blanks in place. What is there stays, and the new tags and arcs are chosen to fit it.

    A sentence that is checked, damaged or whole is left as it is. A layer that the model has not learnt stays blank.
    """
    unfinished = [s for s in sentences if not (s.damage or is_checked(s) or all(all(gives(s, c)) for c in COLUMNS))]
    others = [name for name, component in nlp.pipeline if not isinstance(component, OWN_COMPONENTS)]
    given_docs = (obey_word_list(nlp, to_doc(nlp.vocab, sentence), word_list) for sentence in unfinished)
    docs = nlp.pipe(given_docs, disable=others)
    for sentence, doc in zip(unfinished, docs, strict=True):
        (analysed,) = to_sentences(doc)
        given = {layer: gives(sentence, layer) for layer in LAYERS.values()}
        for index, (word, predicted) in enumerate(zip(sentence.words, analysed.words, strict=True)):
            _fill(word, predicted, [layer for layer, is_given in given.items() if not is_given[index]])


def _fill(word: Word, predicted: Word, blanks: list[Layer]) -> None:
    """A cell that the model fills gets its confidence. A lemma that was given gets a gloss if it has none.

    The user's own gloss stays. It gets no entry or source beside it, which would make it pass for the model's.
    """
    remarks = parse_pairs(predicted.misc)
    filled = [layer for layer in blanks if layer.is_given(predicted)]
    keys = [key for key in (ENTRY, GLOSS) if word.get(key) is None]
    if LEMMA in filled:
        keys, word.alternatives = [ENTRY, GLOSS, LEMMA_SOURCE], predicted.alternatives
    if word.get(GLOSS) not in (None, remarks.get(GLOSS)) and not (word.get(ENTRY) or word.get(LEMMA_SOURCE)):
        keys = []
    for layer in filled:
        setattr(word, layer.name, getattr(predicted, layer.name))
    word.update({key: remarks.get(key) for key in [*keys, *(layer.confidence for layer in filled if layer.confidence)]})


def _values(vocab: Vocab, sentence: Sentence, layer: Layer) -> list[int]:
    """A layer as `Doc.from_array` takes it, with 0 where it is blank."""
    words = sentence.words
    if layer is HEAD:
        return [(word.head - number) % 2**64 if word.head else 0 for number, word in enumerate(words, start=1)]
    if layer is DEPREL:
        is_root = (word.head == 0 or (word.head is None and word.deprel.lower() == ROOT) for word in words)
        return [symbol(vocab, layer, ROOT if root else word.deprel) for word, root in zip(words, is_root, strict=True)]
    labels = zip((getattr(word, layer.name) for word in words), gives(sentence, layer), strict=True)
    return [symbol(vocab, layer, x) if given and (layer is not UPOS or x in UD_TAGS) else 0 for x, given in labels]


@lru_cache(maxsize=2**16)
def _clean(text: str) -> str:
    """A token as a FORM: in NFC, and whole again if a line broke it."""
    return normalize("NFC", " ".join(unbreak(text).split()))


def _alternatives(readings: tuple[tuple[str, str, str, str, float], ...]) -> list[Alternative]:
    return list(map(Alternative._make, readings))
