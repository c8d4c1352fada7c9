"""An editor's capitals as evidence for names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress, count

from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.scores import Analysis

# Names are spelled like words of these classes. A capital on a word of another class shows a scribe's or a line's.
NAME_LIKE_TAGS = ("PROPN", "NOUN", "ADJ")
MIN_OTHER_USES = 3
# Past either share, a text's capitals say nothing: of the capitals, those on other classes; of the tokens, capitals.
MAX_STRAY_SHARE, MAX_CAPITAL_SHARE = 0.4, 0.5


def inner_capitals(forms: list[str]) -> Iterator[int]:
    """The places of words in title case that follow a word or a comma, and so open no sentence or speech."""
    places = compress(count(), map(str.istitle, forms))
    return (at for at in places if at and (forms[at - 1][-1].isalpha() or forms[at - 1] == ","))


def find_names(
    forms: list[str], spelling: Spelling, seen: Mapping[str, Sequence[Analysis]], is_title: Callable[[str], bool]
) -> set[str]:
    """The forms that a text's capitals mark as names, also where they open a sentence.

    `is_title` tells the norms that editors capitalise as something else, such as Dryhten and Englisc.
    """
    capitals = [forms[at] for at in inner_capitals(forms)]
    norms = {form: spelling.fold(form) for form in capitals}
    stray = {form for form, norm in norms.items() if _is_unlike_a_name(seen.get(norm, ()))}
    is_free = sum(form in stray for form in capitals) > MAX_STRAY_SHARE * len(capitals)
    if is_free or len(capitals) > MAX_CAPITAL_SHARE * len(forms):
        return set()
    return {form for form, norm in norms.items() if form not in stray and not is_title(norm)}


def _is_unlike_a_name(analyses: Sequence[Analysis]) -> bool:
    others = sum(uses for _, upos, _, uses in analyses if upos not in NAME_LIKE_TAGS)
    return others >= MIN_OTHER_USES and 2 * others > sum(row[3] for row in analyses)
