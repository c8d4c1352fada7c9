"""The names that ECHOE's editors marked, as tokens with `NE=` alone. They are GPL: never publish them."""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate

from ang_bocere.formats.markup import Element, local_name, parse_xml
from ang_bocere.formats.tei import text_of
from ang_bocere.formats.tei_rules import XML_ID
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.tokenizer import split
from ang_bocere.ud.marks import ENTITIES
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from dataset_builder.sources.catalogue import TEI, homily_id
from dataset_builder.sources.held_out import HELD_OUT_HOMILIES, HELD_OUT_SPLITS, TEST_WORKS
from dataset_builder.sources.pinned import fetch
from dataset_builder.sources.works import tidy

SOURCE = "echoe-tei"
# In the text of a homily, a `name` is always a people's.
TYPES = {"persName": "PERSON", "placeName": "LOC", "name": "NORP"}
TOKENS_WITH_NAMES, TOKENS_WITHOUT = 22_000, 3_000
_NAME_TAGS = [TEI + tag for tag in TYPES]
# The TEI reader gives plain text, so these brackets carry a name's place and type through it.
_MARKED = re.compile(r"⟪(\w+)⟫ ?(.*?) ?⟪⟫")
# A prime step through the sentences without names reaches every homily.
_STEP = 97


def read_entities(overlaps: Callable[[str], bool]) -> dict[str, list[Sentence]]:
    """Validation and test are whole homilies. Train is a sample of the others' sentences that `overlaps` clears."""
    splits: dict[str, list[Sentence]] = {split: [] for split in HELD_OUT_SPLITS}
    named: list[Element] = []
    nameless: list[Element] = []
    for path in fetch(SOURCE):
        name = homily_id(path.stem)
        elements = list(parse_xml(path.read_bytes(), str(path)).iter(f"{TEI}s"))
        if name in HELD_OUT_HOMILIES:
            sentences = list(filter(None, map(read_sentence, elements)))
            sentences[0].comments.insert(0, f"# newdoc id = {name}")
            splits[HELD_OUT_HOMILIES[name]] += sentences
        elif name not in TEST_WORKS:
            for element in elements:
                (nameless if next(element.iter(*_NAME_TAGS), None) is None else named).append(element)

    def clean(elements: list[Element]) -> list[Sentence]:
        return [sentence for sentence in map(read_sentence, elements) if sentence and not overlaps(sentence.text)]

    train = _first(_richest_first(clean(named)), TOKENS_WITH_NAMES) + _first(
        iter(clean(nameless[::_STEP])), TOKENS_WITHOUT
    )
    for sentence in train:
        sentence.comments.insert(0, f"# newdoc id = {sentence.get('sent_id')}")
    return {"train": train, **splits}


def read_sentence(element: Element) -> Sentence | None:
    """A name inside another belongs to the outer one. A sentence that the scribe deleted has no words."""
    for name in list(element.iter(*_NAME_TAGS)):
        if next(name.iterancestors(*_NAME_TAGS), None) is None:
            name.text = f"⟪{TYPES[local_name(name)]}⟫{name.text or ''}"
            name.tail = f"⟪⟫{name.tail or ''}"
    pieces = _MARKED.split(tidy(text_of(element)))
    forms, spaces = split(tidy("".join(piece for index, piece in enumerate(pieces) if index % 3 != 1)))
    # The label of each letter.
    labels: list[str] = []
    for plain, kind, name_text in zip(pieces[::3], [*pieces[1::3], ""], [*pieces[2::3], ""], strict=True):
        labels += [BLANK] * len(plain.replace(" ", ""))
        labels += [f"{'I' if place else 'B'}-{kind}" for place in range(len(name_text.replace(" ", "")))]
    words = list(map(Word, forms))
    starts = accumulate((len(form.replace(" ", "")) for form in forms), initial=0)
    for word, start, has_space in zip(words, starts, spaces, strict=False):
        word.entity = next((label for label in labels[start : start + len(word.form)] if label != BLANK), BLANK)
        word.set("SpaceAfter", None if has_space or word is words[-1] else "No")
    sentence = Sentence(words, [f"# sent_id = echoe-{element.get(XML_ID)}", f"# {ENTITIES} = yes"])
    sentence.set("text", sentence.text)
    return sentence if words else None


def _richest_first(sentences: list[Sentence]) -> Iterator[Sentence]:
    """Each time, the sentence with the most names for its length, where a name counts less the more it was taken."""
    taken: Counter[str] = Counter()
    names = [[SPELLING.fold(word.form) for word in s.words if word.entity != BLANK] for s in sentences]

    def poverty(index: int) -> float:
        return -sum(1 / (1 + taken[name]) ** 2 for name in sorted(set(names[index]))) / len(sentences[index].words)

    heap = sorted((poverty(index), index) for index in range(len(sentences)))
    while heap:
        old, index = heapq.heappop(heap)
        if (new := poverty(index)) > old:
            heapq.heappush(heap, (new, index))
        else:
            taken.update(names[index])
            yield sentences[index]


def _first(sentences: Iterator[Sentence], tokens: int) -> list[Sentence]:
    kept = []
    while tokens > 0 and (sentence := next(sentences, None)):
        kept.append(sentence)
        tokens -= len(sentence.words)
    return kept
