"""A model's drafts of the batches. Only this step runs a model."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, takewhile

from spacy.language import Language

from ang_bocere.convert import to_sentences
from ang_bocere.ud.sentence import Sentence
from dataset_builder.revised.packing import pack
from dataset_builder.revised.selection import (
    Passage,
    collection_of,
    crossing_interest,
    find_passages,
    interest,
    share_out,
)
from dataset_builder.revised.store import FIRST, SECOND, TRAIN, Place, letters_of, list_batches
from dataset_builder.revised.treebank import Joiner
from dataset_builder.sources.held_out import HELD_OUT_SPLITS, revised_passages
from dataset_builder.sources.texts import folded_words
from dataset_builder.sources.works import VERSE
from dataset_builder.treebank.decontamination import HeldOut

Draft = list[Sentence]
# How many more passages are drafted than are needed, so that crossing arcs can decide between them.
SHORTLIST = 1.2
LETTERS_PER_TOKEN = 5.2


def draft_held_out(nlp: Language) -> Iterator[tuple[str, Draft]]:
    """Each sheet of validation and test, twice."""
    for split in HELD_OUT_SPLITS:
        drafts = (draft_passage(nlp, Passage(*passage)) for passage in revised_passages(split))
        for number, sheet in enumerate(pack(drafts), start=1):
            yield from ((f"{folder}/{split}-{number}", sheet) for folder in (FIRST, SECOND))


def draft_train(nlp: Language, joiner: Joiner, *, verse: int, prose: int) -> Iterator[tuple[str, Draft]]:
    """A round of sheets with this many tokens of verse and of prose, in turn. They follow the stored ones."""
    gold, revised = joiner.gold, joiner.folder(TRAIN)
    vocabulary = frozenset(word for sentence in [*gold["train"], *revised] for word in folded_words(sentence.text))
    done = set(map(Place.of, revised))
    passages = [p for p in find_passages(HeldOut.for_splits(gold), gold["train"]) if _is_new(p, done)]
    sheets = []
    for is_verse, tokens in ((True, verse), (False, prose)):
        drafts = _draft_best(nlp, [p for p in passages if (p.work.genre == VERSE) == is_verse], vocabulary, tokens)
        packed = list(pack(drafts))
        sheets += [((number + 0.5) / len(packed), sheet) for number, sheet in enumerate(packed)]
    first = len(list_batches(TRAIN, joiner.root)) + 1
    for number, (_, sheet) in enumerate(sorted(sheets, key=lambda turn: turn[0]), start=first):
        yield f"{TRAIN}/{number:03}", sheet


def draft_passage(nlp: Language, passage: Passage) -> Draft:
    work, span = passage
    sentences = list(to_sentences(nlp(passage.text), keep_references=True))
    start = len(letters_of(work.text[: span.start]))
    for sentence in sentences:
        Place(work.id, start).mark(sentence)
        sentence.set("title", f"{work.title}, from {work.reference_at(span.start)}")
        start += len(letters_of("".join(sentence.forms)))
    return sentences


def _is_new(passage: Passage, done: set[Place]) -> bool:
    work, span = passage
    if not (starts := [start for origin, start in done if origin == work.id]):
        return True
    first = len(letters_of(work.text[: span.start]))
    letters = range(first, first + len(letters_of(passage.text)))
    return not any(start in letters for start in starts)


def _draft_best(nlp: Language, passages: list[Passage], vocabulary: frozenset[str], tokens: int) -> list[Draft]:
    sizes: Counter[str] = Counter()
    for passage in passages:
        sizes[collection_of(passage.work)] += len(passage.text)
    scores = {_key(passage): interest(passage, vocabulary) for passage in passages}

    def best(candidates: list[Passage], limit: float) -> list[Passage]:
        ordered = list(share_out(sorted(candidates, key=lambda passage: -scores[_key(passage)]), sizes))
        totals = accumulate(len(" ".join(passage.text.split())) / LETTERS_PER_TOKEN for passage in ordered)
        return ordered[: len(list(takewhile(lambda total: total < limit, totals)))]

    shortlist = best(passages, SHORTLIST * tokens)
    drafts = {_key(passage): draft_passage(nlp, passage) for passage in shortlist}
    for key, draft in drafts.items():
        scores[key] += crossing_interest(draft)
    return [drafts[_key(passage)] for passage in best(shortlist, tokens)]


def _key(passage: Passage) -> tuple[str, range]:
    return passage.work.id, passage.span
