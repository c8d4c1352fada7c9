"""Score any pipeline on a run's held-out split, in the detail that reports and intervals need."""

import time
from typing import Any

from spacy.language import Language

from ang_bocere.scoring import breakdowns
from ang_bocere.scoring.evaluation import align_given, align_raw, documents, running_text
from ang_bocere.scoring.metrics import score_conll18, score_with_spacy
from training.data.corpus import Corpus
from training.data.treebanks import join
from training.recipes.schema import Scoring


def assess(nlp: Language, corpus: Corpus, scoring: Scoring) -> dict[str, Any]:
    splits = corpus.splits
    texts = splits.scored
    speed = _tokens_per_second(nlp, list(map(running_text, documents(join(texts)))))
    align = align_raw if scoring.input == "raw" else align_given
    by_text = {name: align(nlp, text) for name, text in texts.items()}
    alignments = [alignment for part in by_text.values() for alignment in part]
    seen = {corpus.spelling.fold(form) for sentence in splits.train for form in sentence.forms}
    overall = score_with_spacy(alignments)
    each = [score_with_spacy([alignment]) for alignment in alignments]
    return {
        "split": "test" if splits.test else "validation",
        "input": scoring.input,
        "spacy": overall,
        "conll18": score_conll18(alignments),
        "texts": {
            name: {"words": sum(len(alignment.pairs) for alignment in part)} | score_conll18(part)
            for name, part in by_text.items()
        },
        "familiarity": breakdowns.by_familiarity(alignments, corpus.spelling, seen),
        "crossing_arcs": breakdowns.crossing_arcs(alignments),
        "tags": breakdowns.by_fine_tag(alignments) or breakdowns.by_tag(alignments),
        "documents": {
            "words": [len(alignment.pairs) for alignment in alignments],
            "gold_sentences": [len(alignment.gold.sentences) for alignment in alignments],
            **{name: [scores.get(name, 0.0) for scores in each] for name in overall},
        },
        "tokens_per_second": speed,
    }


def _tokens_per_second(nlp: Language, texts: list[str]) -> int:
    started = time.process_time()
    tokens = sum(map(len, nlp.pipe(texts)))
    return round(tokens / max(time.process_time() - started, 1e-3))
