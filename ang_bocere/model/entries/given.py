"""The entry of a lemma that someone has typed."""

from collections.abc import Iterable

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.entry import OTHER_CLASSES, OWN_CLASSES
from ang_bocere.dictionary.resolver import respell, share_words
from ang_bocere.dictionary.variants import unmark

# The highest `Reading.cost` of a lemma's spelling.
MAX_COST = 2.0


def find_given(
    dictionary: Dictionary, lemma: str, upos: str, gloss: str, chances: Iterable[tuple[float, Entry]]
) -> Entry | None:
    """`chances` are those of the entries that the word's form may have, compounds included."""
    if lemma in dictionary:
        return dictionary[lemma]
    headword = respell(lemma) or lemma
    costs = {entry: cost for entry, cost in dictionary.headword_costs(headword).items() if cost < MAX_COST}
    by_form = {entry: chance for chance, entry in chances}
    costs |= {entry: MAX_COST for entry in by_form if not entry.id and unmark(entry.headword) == unmark(headword)}
    own, others = OWN_CLASSES.get(upos, ()), OTHER_CLASSES.get(upos, ())

    def rank(entry: Entry) -> tuple[float, ...]:
        fits = entry.word_class in own, entry.headword == headword, share_words(gloss, entry.gloss)
        return bool(entry.id), *fits, by_form.get(entry, 0.0), -costs[entry], entry.prominence

    return max((entry for entry in costs if not own or entry.word_class in own + others), key=rank, default=None)
