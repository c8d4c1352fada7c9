"""Audit the glosses: `python -m dataset_builder.dictionary.audit sheet|score`. docs/dictionary.md has the method."""

import argparse
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.resolver import Resolver
from ang_bocere.errors import InputError, report_errors
from ang_bocere.files import read_text
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.sentence import Sentence, Word
from dataset_builder.dictionary.build import build_dictionary
from dataset_builder.dictionary.correcting import SOURCE
from dataset_builder.revised.treebank import Joiner, build_revised, join_held_out
from dataset_builder.sources.catalogue import OPEN_SOURCES, read_works
from dataset_builder.sources.held_out import may_train
from dataset_builder.sources.texts import folded_words
from dataset_builder.sources.works import VERSE
from dataset_builder.treebank.decontamination import HeldOut
from dataset_builder.treebank.gold import build_treebank

VERDICTS = Path(__file__).with_name("audit.tsv")
SEED, SAMPLE_SIZE = 1, 300
PROSE = "prose"
FITS, MISFITS, WRONG_ENTRY = "fits", "misfits", "wrong-entry"
CONTENT_TAGS = ("NOUN", "VERB", "ADJ")


class Question(NamedTuple):
    """What a verdict is about. It lapses when the word's entry or the entry's gloss changes."""

    sent_id: str
    number: str
    entry: str
    gloss: str


class Sampled(NamedTuple):
    question: Question
    verdict: str | None
    sentence: Sentence
    word: Word


def read_verdicts(path: Path) -> dict[Question, str]:
    verdicts = {}
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        if not line or line.startswith("#"):
            continue
        *cells, verdict = line.split("\t")
        if len(cells) != len(Question._fields) or verdict not in (FITS, MISFITS, WRONG_ENTRY):
            raise InputError(f"{path}:{number}: give a row of the sheet, ending in {FITS}, {MISFITS} or {WRONG_ENTRY}")
        verdicts[Question(*cells)] = verdict
    return verdicts


def draw_sample(
    sentences: Iterable[Sentence], dictionary: Dictionary, verdicts: Mapping[Question, str], size: int = SAMPLE_SIZE
) -> list[Sampled]:
    """Words with an entry, in a seeded order, until there are `size` whose entry is not judged wrong."""
    words = []
    for sentence in sentences:
        for number, word in enumerate(sentence.words, start=1):
            if entry := dictionary.get(word.get(ENTRY)):
                question = Question(sentence.get("sent_id") or "", str(number), entry.id, entry.gloss)
                words.append(Sampled(question, verdicts.get(question), sentence, word))
    # A shuffle would draw a new sample whenever one word gained or lost an entry.
    words.sort(key=lambda w: hashlib.sha256(f"{SEED} {w.question.sent_id} {w.question.number}".encode()).digest())
    right = [count for count, sampled in enumerate(words, start=1) if sampled.verdict != WRONG_ENTRY]
    return words[: right[size - 1]] if len(right) >= size else words


def lay_out(sample: Iterable[Sampled]) -> Iterator[str]:
    """Each sentence with its unjudged words numbered, and a row for each of these, which lacks only the verdict."""
    questions = sorted((s for s in sample if not s.verdict), key=lambda s: (s.question.sent_id, int(s.question.number)))
    for sentence, group in groupby(questions, key=lambda sampled: sampled.sentence):
        rows = {int(sampled.question.number): sampled.question for sampled in group}
        yield "# " + " ".join(f"[{n} {form}]" if n in rows else form for n, form in enumerate(sentence.forms, start=1))
        yield from ("\t".join(question) + "\t" for question in rows.values())


def score_sample(sample: list[Sampled]) -> dict[str, object]:
    judged = [sampled for sampled in sample if sampled.verdict in (FITS, MISFITS)]
    content = [sampled for sampled in judged if sampled.word.upos in CONTENT_TAGS]
    return {
        "gloss fits": _share(sum(s.verdict == FITS for s in judged), len(judged)),
        "gloss fits, nouns, verbs and adjectives": _share(sum(s.verdict == FITS for s in content), len(content)),
        "wrong entries, replaced": sum(sampled.verdict == WRONG_ENTRY for sampled in sample),
        "not yet judged": sum(not sampled.verdict for sampled in sample),
    }


def count_own_glosses(sentences: Iterable[Sentence], dictionary: Dictionary) -> str:
    words = [word for sentence in sentences for word in sentence.words if word.upos != "PUNCT"]
    return _share(sum(_has_own_gloss(dictionary.get(word.get(ENTRY))) for word in words), len(words))


def estimate_own_glosses(
    texts: Mapping[str, Counter[str]], labelled: Iterable[Sentence], dictionary: Dictionary
) -> dict[str, str]:
    """The share of each genre's running words, given as counts of norms, whose entry has a gloss of our own.

    A norm is shared out as its labelled tokens are, in its own genre or else in any. Failing those, it goes to its
    likeliest entry. Figures and foreign words count as unglossed.
    """
    seen: dict[tuple[str | None, str], list[bool]] = defaultdict(list)
    for sentence in labelled:
        for word in sentence.words:
            for genre in (_genre(sentence), None):
                seen[genre, SPELLING.fold(word.form)].append(_has_own_gloss(dictionary.get(word.get(ENTRY))))
    rank = cache(Resolver(dictionary).rank)

    def chance(genre: str, norm: str) -> float:
        tokens = seen.get((genre, norm)) or seen.get((None, norm)) or [any(map(_has_own_gloss, rank(norm)[:1]))]
        return sum(tokens) / len(tokens)

    return {
        genre: _share(round(sum(count * chance(genre, norm) for norm, count in norms.items())), norms.total())
        for genre, norms in texts.items()
    }


def find_doubles(dictionary: Dictionary, labelled: Iterable[Sentence]) -> dict[str, list[list[str]]]:
    """Entries that have two lemmas in the treebanks, and entries that a reader could not tell apart."""
    lemmas = [(entry, word.lemma) for s in labelled for word in s.words if (entry := word.get(ENTRY))]
    headwords = [(entry.id, entry.headword) for entry in dictionary]
    return {
        "entries with two spellings": _collisions([*headwords, *lemmas]),
        "same headword, class and gloss": _collisions(((e.headword, e.word_class, e.gloss), e.id) for e in dictionary),
    }


def _collisions(pairs: Iterable[tuple[Hashable, str]]) -> list[list[str]]:
    groups = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    return sorted(sorted(group) for group in groups.values() if len(group) > 1)


def _has_own_gloss(entry: Entry | None) -> bool:
    return entry is not None and SOURCE in entry.sources


def _genre(sentence: Sentence) -> str:
    return VERSE if sentence.get("genre") == VERSE else PROSE


def _share(part: int, whole: int) -> str:
    return f"{part / max(1, whole):.1%} ({part} of {whole})"


def _count_open_text() -> dict[str, Counter[str]]:
    texts: dict[str, Counter[str]] = {PROSE: Counter(), VERSE: Counter()}
    for work in filter(may_train, (work for source in OPEN_SOURCES for work in read_works(source))):
        texts[VERSE if work.genre == VERSE else PROSE].update(folded_words(work.text))
    return texts


def _in_genre(sentences: Iterable[Sentence], genre: str) -> list[Sentence]:
    return [sentence for sentence in sentences if _genre(sentence) == genre]


def _report(
    samples: Mapping[str, list[Sampled]], validation: list[Sentence], dictionary: Dictionary
) -> dict[str, object]:
    gold = build_treebank().configs["gold"]
    train = build_revised(Joiner(gold, dictionary), HeldOut.for_splits(gold))["train"]
    estimates = estimate_own_glosses(_count_open_text(), [*train, *gold["train"]], dictionary)
    report = {
        genre: {
            **score_sample(sample),
            "own gloss, open text (estimate)": estimates[genre],
            "own gloss, revised validation": count_own_glosses(_in_genre(validation, genre), dictionary),
            "own gloss, revised train": count_own_glosses(_in_genre(train, genre), dictionary),
        }
        for genre, sample in samples.items()
    }
    return {**report, **find_doubles(dictionary, [*train, *validation, *gold["train"]])}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m dataset_builder.dictionary.audit")
    parser.add_argument("command", choices=("sheet", "score"), help="print the words yet to judge, or the figures")
    command = parser.parse_args().command
    with report_errors("audit"):
        verdicts, dictionary = read_verdicts(VERDICTS), build_dictionary()
        # Validation points to no sentence of `gold`, which is slow to build.
        validation = join_held_out(Joiner({}, dictionary), "validation")
        samples = {genre: draw_sample(_in_genre(validation, genre), dictionary, verdicts) for genre in (PROSE, VERSE)}
        if command == "sheet":
            print(*(f"{line}\n" for sample in samples.values() for line in lay_out(sample)), sep="", end="")
        else:
            print(json.dumps(_report(samples, validation, dictionary), indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()
