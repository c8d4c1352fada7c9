"""How good the method is: blind revisions scored against labels that people made, and two revisions compared."""

from collections.abc import Iterator
from itertools import accumulate, takewhile

from spacy.language import Language

from ang_bocere.convert import complete
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.evaluation import documents
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.layers import clear
from ang_bocere.ud.sentence import Sentence, parse_pairs
from dataset_builder.revised.packing import count_tokens
from dataset_builder.revised.store import AUDIT, AUDIT_DRAFTS, FIRST, SECOND, Place, list_batches
from dataset_builder.revised.treebank import GOLD, ROOD, Joiner, gold_origin
from dataset_builder.sources.held_out import HELD_OUT_SPLITS

AUDIT_TOKENS = 1500
# Every third document of `gold` validation reaches all through the split.
DOCUMENT_STEP = 3
# The Rood's XPOS are another tagset, and ours follow by rule.
_UNSCORED = ("xpos",)


def draft_audit(nlp: Language, joiner: Joiner) -> Iterator[tuple[str, list[Sentence]]]:
    """Drafts of given words in given sentences. The Rood is shorter than `AUDIT_TOKENS`, and is taken whole."""
    sample = [sentence for part in list(documents(joiner.gold["validation"]))[::DOCUMENT_STEP] for sentence in part]
    before = accumulate((len(sentence.words) for sentence in sample), initial=0)
    sample = sample[: len(list(takewhile(lambda tokens: tokens < AUDIT_TOKENS, before)))]
    rood = [origin for origin in joiner.originals if origin.startswith(ROOD)]
    for name, origins in ((GOLD, list(map(gold_origin, sample))), (ROOD, rood)):
        drafts = [Sentence(clear(joiner.originals[origin]).words) for origin in origins]
        for draft, origin in zip(drafts, origins, strict=True):
            Place(origin, 0).mark(draft)
        complete(nlp, drafts)
        yield f"{AUDIT}/{name}", drafts


def score_audit(joiner: Joiner) -> dict[str, dict[str, float]]:
    """The scores of each audited text's draft, and of its revision."""
    report = {}
    for batch in list_batches(AUDIT, joiner.root):
        name = batch.partition("/")[2]
        versions = {"draft": joiner.batch(f"{AUDIT_DRAFTS}/{name}"), "revision": joiner.batch(batch)}
        reference = [joiner.originals[Place.of(sentence).origin] for sentence in versions["revision"]]
        for version, sentences in versions.items():
            report[f"{name}, {version}"] = _score(reference, sentences)
    return report


def score_agreement(joiner: Joiner) -> dict[str, dict[str, float]]:
    """The second revision of each split scored against the first, on the batches that have both."""
    report = {}
    names = set.intersection(*({b.partition("/")[2] for b in list_batches(f, joiner.root)} for f in (FIRST, SECOND)))
    for split in HELD_OUT_SPLITS:
        if both := sorted(name for name in names if name.startswith(split)):
            first, second = ([s for name in both for s in joiner.batch(f"{f}/{name}")] for f in (FIRST, SECOND))
            report[split] = _score(first, second)
    return report


def _score(reference: list[Sentence], ours: list[Sentence]) -> dict[str, float]:
    alignment = Alignment(reference, ours, _UNSCORED)
    cases = [
        parse_pairs(theirs.word.feats)["Case"] == parse_pairs(own.word.feats).get("Case")
        for theirs, own in alignment.pairs
        if own and theirs.word.upos == "NOUN" and "Case" in parse_pairs(theirs.word.feats)
    ]
    # The words are the same, so their number says more than the score of the tokens.
    noun_case = round(100 * sum(cases) / max(1, len(cases)), 2)
    return score_with_spacy([alignment]) | {"tokens": count_tokens(reference), "noun_case": noun_case}
