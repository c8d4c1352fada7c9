"""What the gold treebank adds: names, compounds that no source has, and which homograph is the usual one."""

from collections import Counter
from collections.abc import Iterable
from math import log2
from typing import NamedTuple

from ang_bocere.dictionary.entry import Entry
from ang_bocere.dictionary.resolver import Resolver, respell
from ang_bocere.dictionary.variants import unmark
from ang_bocere.ud.sentence import BLANK, Sentence
from dataset_builder.dictionary.draft import Draft, short_gloss
from dataset_builder.dictionary.merging import Drafts
from dataset_builder.dictionary.names import NAMES, Name

SOURCE = "oedt"
MAX_PROMINENCE = 9


class Use(NamedTuple):
    """The arguments of a `Resolver`."""

    form: str
    upos: str
    feats: str
    lemma: str
    gloss: str


def list_uses(sentences: Iterable[Sentence]) -> list[Use]:
    words = (word for sentence in sentences for word in sentence.words if word.lemma != BLANK)
    return [Use(word.form, word.upos, word.feats, word.lemma, word.get("Gloss") or "") for word in words]


def add_treebank(drafts: Drafts, uses: Iterable[Use]) -> None:
    for name in NAMES:
        _add_name(drafts, name)
    resolve = Resolver(drafts.dictionary)
    counts: Counter[str] = Counter()
    for use in uses:
        entry = resolve(*use)
        if entry and (entry_id := entry.id or _add_compound(drafts, entry, use.gloss)):
            counts[entry_id] += 1
    for entry_id, count in counts.items():
        draft = drafts.by_id[entry_id]
        draft.prominence = min(MAX_PROMINENCE, draft.prominence + round(0.6 * log2(1 + count)))
        draft.sources.append(SOURCE)


def _add_name(drafts: Drafts, name: Name) -> None:
    """The table's headword and type overrule a source's."""
    known = [draft for word in (name.headword, *name.spellings) for draft in drafts.spelled(word, "name")]
    draft = next((draft for draft in known if SOURCE not in draft.sources), None) or Draft("", "name", prominence=1)
    draft.spellings += [*map(respell, name.spellings), *filter(None, [draft.headword])]
    if unmark(draft.headword) != unmark(name.headword) or draft.headword.lower() == unmark(draft.headword):
        draft.headword = name.headword
    draft.name_type, draft.gloss = name.type, draft.gloss or name.headword
    draft.labels = ["plural"] * (name.type == "NORP" and name.headword.endswith(("as", "e", "an")))
    draft.sources.append(SOURCE)
    if not draft.id:
        drafts.add(draft)


def _add_compound(drafts: Drafts, entry: Entry, gloss: str) -> str:
    """Only a compound of known words has a gloss. The treebank's other unlisted lemmas are mostly slips."""
    if known := drafts.spelled(entry.headword, entry.word_class):
        return next(iter(known)).id
    if not entry.gloss or not entry.headword.isalpha() or entry.headword.endswith("ing"):
        return ""
    draft = Draft(entry.headword, entry.word_class, genders=list(entry.genders), verb_class=entry.verb_class)
    draft.gloss, draft.senses = short_gloss(gloss) or entry.gloss, gloss
    drafts.add(draft)
    return draft.id
