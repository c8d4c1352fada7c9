"""bocere beside other systems: speed, measured in turns with each peer at its best setting, and accuracy."""

from collections import defaultdict
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import spacy

from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.evaluation import documents, running_text
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.conllu import parse_conllu, read_conllu
from experiments.baselines import BOCERE, System
from experiments.benchmarks.texts import paragraphs, sentences
from experiments.benchmarks.trial import Trial, run_trial
from training.data.caching import Store
from training.data.fingerprints import digest_files

# On a shared machine, one round can be half as slow again as the next. The baselines are too slow for many.
ROUNDS, BASELINE_ROUNDS = 9, 3
WORDS = 60_000
TUNING_WORDS = 20_000
SENTENCES = 50

Row = dict[str, Any]


class Entrant(NamedTuple):
    """A system that is ready to run, with the processor time that building it took."""

    system: System
    folder: Path | None = None
    seconds: float | None = None


def prepare(system: System, data: Path, store: Store, **options: int) -> Entrant:
    """Train or install a system, unless the store has it."""
    builder = import_module(f"experiments.baselines.{system.builder}")
    name, inputs = str(system.builder), [digest_files(data.rglob("*")), options]
    folder = store.stage(name, inputs, lambda out: builder.build(data, out, **options), code=[builder])
    return Entrant(system, folder, store.account()["stages"][name]["seconds"])


def compare_speed(peers: list[Entrant], data: Path, rounds: int = ROUNDS) -> dict[str, Row]:
    entrants = [Entrant(BOCERE), *peers]
    tried = {entrant.system.title: _try_settings(entrant, data) for entrant in entrants}
    speeds: defaultdict[str, list[float]] = defaultdict(list)
    latencies: defaultdict[str, list[float]] = defaultdict(list)
    for _ in range(rounds):
        for system, folder, _ in entrants:
            texts = paragraphs(data, round(WORDS * system.share))
            trial = Trial(tried[system.title][0]["settings"], texts, tuple(sentences(data, SENTENCES)))
            timing = run_trial(system, folder, trial)
            speeds[system.title].append(_count_tokens(texts) / timing.seconds)
            latencies[system.title] += timing.sentence_seconds
    return {
        title: {
            "tokens_per_second": round(median(theirs)),
            "times_slower": round(median(a / b for a, b in zip(speeds[BOCERE.title], theirs, strict=True)), 2),
            "sentence_milliseconds": round(1000 * median(latencies[title]), 2),
            "tried": tried[title],
        }
        for title, theirs in speeds.items()
    }


def compare_in_full(peers: list[Entrant], data: Path) -> dict[str, Row]:
    """Speed, the time that training took, and scores on the test split under the raw protocol."""
    table = compare_speed(peers, data, BASELINE_ROUNDS)
    gold = list(documents(read_conllu(data / "test.conllu")))
    for system, folder, seconds in [Entrant(BOCERE), *peers]:
        outputs = run_trial(system, folder, Trial({}, list(map(running_text, gold)), wants_conllu=True)).conllu
        alignments = [Alignment(part, list(parse_conllu(text))) for part, text in zip(gold, outputs, strict=True)]
        minutes = None if seconds is None else round(seconds / 60)
        table[system.title] |= {"training_minutes": minutes, "scores": score_with_spacy(alignments)}
    return table


def _try_settings(entrant: Entrant, data: Path) -> list[Row]:
    """A system's settings, the fastest first."""
    system = entrant.system
    if len(system.settings) == 1:
        return [{"settings": system.settings[0]}]
    texts = paragraphs(data, round(TUNING_WORDS * system.share))
    tokens = _count_tokens(texts)
    timed = [(run_trial(system, entrant.folder, Trial(each, texts)).seconds, each) for each in system.settings]
    timed.sort(key=lambda pair: pair[0])
    return [{"settings": settings, "tokens_per_second": round(tokens / seconds)} for seconds, settings in timed]


def _count_tokens(texts: list[str]) -> int:
    """By our tokenizer, so that every system gets the same count for the same text."""
    nlp = spacy.blank("ang")
    return sum(not token.is_space for text in texts for token in nlp.make_doc(text))
