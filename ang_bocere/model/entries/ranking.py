"""Score a form's options once its tags are known."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Generic

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.cells import count_clashes
from ang_bocere.dictionary.entry import OTHER_CLASSES, OWN_CLASSES
from ang_bocere.dictionary.variants import unmark
from ang_bocere.model.entries.options import PARTICIPLE, Finder, Option
from ang_bocere.model.scores import Analysis, Score, weigh_analyses
from ang_bocere.ud.sentence import parse_pairs

MAX_CLASHES = 2
# The kinds of option that leave no need to look further for a word with this tag.
FITTING_KINDS = {upos: {*OWN_CLASSES[upos], *OTHER_CLASSES[upos]} for upos in OWN_CLASSES} | {
    "ADJ": {"adj", "num", "pron", PARTICIPLE},
    "ADV": {"adv", "part", "prep", "conj"},
    "NOUN": {"n"},
    "PROPN": {"name"},
    "VERB": {"v", PARTICIPLE},
}

Lookup = Callable[[str], list[Option]]


class Ranker(Generic[Score]):
    """A linear model. `seen` holds each norm's analyses in the treebanks, with labels for lemmas."""

    def __init__(
        self,
        dictionary: Dictionary,
        seen: Mapping[str, Sequence[Analysis]],
        weights: Mapping[str, Score],
        finder: Finder[Score],
        near: Lookup,
        far: Lookup,
    ) -> None:
        self._dictionary, self._seen, self._weights, self._finder = dictionary, seen, weights, finder
        self._near, self._far = near, far
        self._fit = lru_cache(maxsize=2**16)(self._weigh_fit)

    def options(self, norm: str, upos: str, *, is_capitalised: bool) -> list[Option]:
        """The near options, and the far ones and guesses too if none of those suits the tag."""
        options = self._near(norm)
        analyses = self._seen.get(norm, ())
        if not self.is_settled(norm, upos):
            classes = {OWN_CLASSES.get(upos, ("n",))[0], *["name"] * is_capitalised}
            guessed = [option for word_class in sorted(classes) for option in self._finder.guessed(norm, word_class)]
            # A guess that is spelled like a listed word of its class would be that word over again.
            listed = {_spell(option.entry) for option in options}
            options = options + self._far(norm) + [o for o in guessed if _spell(o.entry) not in listed]
        if missing := {row[0] for row in analyses}.difference([option.label for option in options]):
            options = options + [self._finder.attested(self.entry(label)) for label in sorted(missing)]
        return options

    def is_settled(self, norm: str, upos: str) -> bool:
        """Whether a treebank gives the form this tag, or a near option suits it."""
        if upos in [row[1] for row in self._seen.get(norm, ())]:
            return True
        options, fitting = self._near(norm), FITTING_KINDS.get(upos)
        return not fitting.isdisjoint([option.kind for option in options]) if fitting else bool(options)

    def __call__(self, options: list[Option], norm: str, upos: str, feats: str, *, is_capitalised: bool) -> list[Score]:
        fit = self._fit
        scores = [o.score + fit(o.kind, o.cells, o.entry.genders, upos, feats, is_capitalised) for o in options]
        if norm not in self._seen:
            return scores
        seen = weigh_analyses(self._seen[norm], upos, feats, self._weights)
        return [s + seen[o.label] if o.label in seen else s for s, o in zip(scores, options, strict=True)]

    def entry(self, label: str) -> Entry:
        headword, _, word_class = label[1:].rpartition(".")
        return Entry("", headword, word_class) if label.startswith("?") else self._dictionary[label]

    def _weigh_fit(
        self, kind: str, cells: str, genders: tuple[str, ...], upos: str, feats: str, is_capitalised: bool
    ) -> Score:
        weights = self._weights
        is_own = (kind if kind != PARTICIPLE else "v") in OWN_CLASSES.get(upos, ())
        score = weights[f"{upos} {kind}"] + weights["own class"] * is_own
        score += weights["clash" if is_own else "clash in another class"] * min(
            MAX_CLASHES, count_clashes(cells, feats)
        )
        if genders and (gender := parse_pairs(feats).get("Gender")):
            place = "other" if gender not in genders else "usual" if gender == genders[0] else "rarer"
            score += weights[f"{place} gender"]
        return score + weights["name with a capital"] * (is_capitalised and kind == "name")


def _spell(entry: Entry) -> tuple[str, str]:
    return unmark(entry.headword), entry.word_class
