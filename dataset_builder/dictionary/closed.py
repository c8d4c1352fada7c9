"""The closed classes, from our own table."""

from collections.abc import Callable

from ang_bocere.dictionary.stems import parse_forms
from ang_bocere.dictionary.variants import unmark
from ang_bocere.dictionary.verbs import find_simplex
from dataset_builder.dictionary.draft import Draft
from dataset_builder.sources.pinned import load_table

SOURCE = "closed"
TABLE = load_table(__file__, "closed")
PROMINENCE = 8
# The classes under which the sources list a word of ours, where they are not ours alone.
_ALSO_LISTED_AS = {
    "pron": ("adj", "num"), "num": ("adj", "pron"), "part": ("adv", "adj"), "prep": ("adj",), "conj": ("adj",),
}  # fmt: skip


def read_closed_classes() -> tuple[list[Draft], Callable[[Draft], bool]]:
    """The drafts, and a test of whether a source's draft is one of them over again."""
    drafts = [
        _draft(headword, word_class, *row)
        for word_class, rows in TABLE.items()
        if isinstance(rows, dict)
        for headword, row in rows.items()
    ]
    absorbed = {(word, kind) for word in TABLE["absorbed"].split() for kind in ("v", "adj", "pron")}
    absorbed |= {(word, "adj") for word in TABLE["compared"].split()}
    for draft in drafts:
        words = [draft.headword, *draft.spellings]
        if draft.word_class != "v":
            words += [stem.letters for stem in parse_forms(draft.forms)]
        # Hwæt "keen" and nēah "near" are adjectives in their own right.
        as_adjective = [
            word for word in words if word not in ("hwæt", "nēah", "gemang", "andlang", "mid", "fram", "hwæs")
        ]
        for kind in (draft.word_class, *_ALSO_LISTED_AS.get(draft.word_class, ())):
            absorbed |= {(word, kind) for word in (as_adjective if kind == "adj" else words)}
    unmarked = {(unmark(word), kind) for word, kind in absorbed if kind in ("pron", "num", "prep", "conj")}

    def is_absorbed(draft: Draft) -> bool:
        if draft.verb_class.startswith("s") and draft.headword != "wesan":
            return False
        return (draft.headword, draft.word_class) in absorbed or (unmark(draft.headword), draft.word_class) in unmarked

    return drafts, is_absorbed


def _draft(headword: str, word_class: str, gloss: str, spellings: str = "", forms: str = "") -> Draft:
    is_verb = word_class == "v"
    return Draft(
        headword,
        word_class,
        gloss=gloss,
        senses=gloss,
        verb_class="irregular" * is_verb,
        labels=["listed"] if forms and not (is_verb and find_simplex(headword, "anomalous")) else [],
        spellings=spellings.split(),
        forms=forms.split(),
        prominence=PROMINENCE,
        sources=[SOURCE],
    )
