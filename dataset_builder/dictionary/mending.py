"""Mend what the e-text of Clark Hall leaves out or repeats, with the help of Tichý's list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy

from ang_bocere.dictionary.verbs import PREFIXES
from dataset_builder.dictionary.clark_hall import UNLABELLED, ClarkHall
from dataset_builder.dictionary.draft import Draft


def mend(book: ClarkHall, tichy: list[Draft]) -> list[Draft]:
    listed: dict[str, list[Draft]] = defaultdict(list)
    for draft in tichy:
        listed[draft.headword].append(draft)
    for draft in book.drafts:
        _settle_class(draft, listed[draft.headword] or listed[draft.headword.removeprefix("ge")])
    drafts = _without_repeats([*book.drafts, *_lost_plain_words(book.drafts, listed), *_verbs_in_gangan(book)])
    _share_strong_classes(drafts)
    return drafts


def _settle_class(draft: Draft, listed: list[Draft]) -> None:
    """A word with no label is an adjective, unless Tichý has it only in another class."""
    if UNLABELLED in draft.labels:
        draft.labels.remove(UNLABELLED)
        others = [other for other in listed if other.word_class in ("n", "adv")]
        if others and len(others) == len(listed):
            draft.word_class, draft.genders = others[0].word_class, list(others[0].genders)


def _lost_plain_words(drafts: list[Draft], listed: dict[str, list[Draft]]) -> Iterator[Draft]:
    """The sign for an optional ge- is often printed as that for a fixed one."""
    known = {(draft.headword, draft.word_class) for draft in drafts}
    for draft in drafts:
        plain = draft.headword.removeprefix("ge")
        if (plain, draft.word_class) not in known and any(o.word_class == draft.word_class for o in listed[plain]):
            yield _respelled(draft, plain, [spelling.removeprefix("ge") for spelling in draft.spellings])


def _verbs_in_gangan(book: ClarkHall) -> Iterator[Draft]:
    """Clark Hall refers gangan to gān, but they are two verbs."""
    known = {draft.headword for draft in book.drafts}
    for draft in book.drafts:
        if draft.word_class == "v" and draft.headword.endswith("gān") and draft.verb_class == "irregular":
            twin = _respelled(draft, draft.headword.removesuffix("gān") + "gangan", [])
            twin.verb_class, twin.prominence = "s7", draft.prominence // 2
            if twin.headword not in known:
                yield twin


def _respelled(draft: Draft, headword: str, spellings: list[str]) -> Draft:
    twin = deepcopy(draft)
    twin.headword, twin.spellings = headword, spellings
    return twin


def _without_repeats(drafts: Iterable[Draft]) -> list[Draft]:
    """A verb in ge- may have an article of its own besides that of the plain verb, and an adverb likewise."""
    kept: dict[tuple[str, str, str], list[Draft]] = defaultdict(list)
    in_order = []
    for draft in drafts:
        rivals = kept[draft.headword, draft.word_class, draft.verb_class]
        may_repeat = draft.word_class == "adv" or (draft.word_class == "v" and draft.headword.startswith("ge"))
        same = next((r for r in rivals if draft.word_class == "adv" or r.shares_sense(draft.senses)), None)
        if may_repeat and same:
            same.senses += f"; {draft.senses}"
            same.spellings += draft.spellings
        else:
            rivals.append(draft)
            in_order.append(draft)
    return in_order


def _share_strong_classes(drafts: list[Draft]) -> None:
    """A verb that has lost the number of its class takes that of its simplex, or of most of its compounds."""
    families: dict[str, list[Draft]] = defaultdict(list)
    headwords = {draft.headword for draft in drafts if draft.word_class == "v"}
    for draft in drafts:
        if draft.word_class == "v":
            word = draft.headword
            tails = [word[cut:] for cut in range(len(word) - 2) if PREFIXES.fullmatch(word, endpos=cut)]
            families[next((tail for tail in reversed(tails) if tail in headwords), word)].append(draft)
    for simplex, family in families.items():
        strong = [draft.verb_class for draft in family if draft.verb_class.startswith("s")]
        plain = {draft.verb_class for draft in family if draft.headword == simplex}
        is_strong = "weak" not in plain or (len(plain) == 1 and 3 * len(strong) > 2 * len(family) - 2)
        if strong and is_strong:
            for draft in family:
                if draft.verb_class == "weak":
                    draft.verb_class = max(strong, key=strong.count)
