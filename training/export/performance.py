"""A model's scores, as spaCy keeps them in `nlp.meta`."""

from typing import Any

SPACY_NAMES = {
    "tokens": "token_f",
    "sentences": "sents_f",
    "upos": "pos_acc",
    "xpos": "tag_acc",
    "feats": "morph_acc",
    "lemma": "lemma_acc",
    "uas": "dep_uas",
    "las": "dep_las",
    "entities": "ents_f",
}


def performance_meta(scores: dict[str, float], measured_on: str) -> dict[str, Any]:
    """Entries for `nlp.meta`, from percentages by spaCy's scorer. `measured_on` names the split and the protocol."""
    fractions = {theirs: round(float(scores[ours]) / 100, 4) for ours, theirs in SPACY_NAMES.items() if ours in scores}
    return {"performance": fractions, "performance_measured_on": measured_on}
