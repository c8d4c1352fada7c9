"""The dictionary's headwords for a lemma as it was typed."""

from functools import cache

from ang_bocere import WEIGHTS
from ang_bocere.dictionary import Dictionary

# It is read apart from the model, which would bring spaCy with it.
RELEASED_DICTIONARY = WEIGHTS / "lemmatizer" / "dictionary.json.gz"
# Keeps bēon for wesan, a listed variant, and drops winn for wynn, which only sounds alike in late texts.
MAX_EXTRA_COST = 0.75


def find_headwords(dictionary: Dictionary | None, typed: str) -> list[str]:
    costs = dictionary.headword_costs(typed) if dictionary and typed else {}
    least = min(costs.values(), default=0)
    return [entry.headword for entry, cost in costs.items() if cost <= least + MAX_EXTRA_COST]


@cache
def released_dictionary() -> Dictionary | None:
    """A model of format 2 has none."""
    from ang_bocere.model.storage import unpack

    return Dictionary(**unpack(RELEASED_DICTIONARY.read_bytes())) if RELEASED_DICTIONARY.exists() else None
