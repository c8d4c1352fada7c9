"""Find and score the lemmas that a tagged word could have."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import log
from typing import Generic

from rapidfuzz.distance import Levenshtein

from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.lexicon import Lexicon
from ang_bocere.model.scores import Score, weigh_analyses

MAX_ENDING = 6
MIN_STEM = 2
MIN_ELEMENT = 3
MAX_GUESSES = 2
MAX_NEAR_MISSES = 4
MIN_NEAR_SHARE = 0.2

# What a rule makes of a key, and the rule's share among words with this tag and with these features.
Rewrite = tuple[str, float, float]


class Ranker(Generic[Score]):
    """A linear model. Every way of reaching a lemma adds to its score, as does what is known of it."""

    def __init__(self, lexicon: Lexicon, spelling: Spelling, weights: Mapping[str, Score]) -> None:
        self._lexicon = lexicon
        self._spelling = spelling
        self._weights = weights
        self._standing = lru_cache(maxsize=2**16)(self._weigh_lemma)

    def __call__(self, norm: str, upos: str, feats: str) -> dict[str, Score]:
        analyses = self._lexicon.seen.get(norm, ())
        found = list(weigh_analyses(analyses, upos, feats, self._weights).items())
        if sum([row[3] for row in analyses if row[1] == upos]) < 2:
            found += self._derived(norm, upos, feats)
        gender = feats.partition("Gender=")[2].partition("|")[0] if upos == "NOUN" else ""
        scores: dict[str, Score] = {}
        for lemma, score in found:
            if lemma not in scores:
                plain, standing = self._standing(lemma, upos, gender)
                scores[lemma] = standing + self._weights["likeness"] * Levenshtein.normalized_similarity(plain, norm)
            scores[lemma] += score
        return scores

    def _derived(self, norm: str, upos: str, feats: str) -> list[tuple[str, Score]]:
        """Try the surest ways first, and the others only if no headword of the right class turns up."""
        key = self._spelling.loosen(norm)
        bare, prefix = self._spelling.unprefixed(key), self._spelling.optional_prefix
        rewrites = self._rewrites(key, upos, feats)
        found = self._listed(key, rewrites, upos, "same")
        if bare != key:
            found += self._listed(bare, [(target[len(prefix) :], a, b) for target, a, b in rewrites], upos, "bare")
        elif prefix and not self._fits(found, upos):
            found += self._listed(
                prefix + key, [(prefix + target, a, b) for target, a, b in rewrites], upos, "prefixed"
            )
        if not self._fits(found, upos):
            found += self._compounds(key, upos)
            if "VerbForm=Part" in feats:
                found += self._participles(key, bare)
            found += self._near_misses(rewrites, upos)
        elif upos != "PROPN":
            return found
        return found + self._guesses(norm, upos, feats)

    def _fits(self, found: list[tuple[str, Score]], upos: str) -> bool:
        lemmas = self._lexicon.lemmas
        return any([upos in lemmas[lemma] for lemma, _ in found])  # noqa: C419  (quicker for so few)

    def _rewrites(self, word: str, upos: str, feats: str) -> list[Rewrite]:
        of_tag = self._lexicon.rules.get(upos, {})
        of_features = self._lexicon.rules.get(f"{upos} {feats}", {})
        rewrites = []
        for cut in range(max(MIN_STEM, len(word) - MAX_ENDING), len(word) + 1):
            if replacements := of_tag.get(word[cut:]):
                stem, shares = word[:cut], of_features.get(word[cut:], {})
                rewrites += [(stem + new, share, shares.get(new, 0)) for new, share in replacements.items()]
        return rewrites

    def _by_rule(self, route: str, share: float, feature_share: float) -> Score:
        weights = self._weights
        return weights[route] + weights[f"{route} share"] * share + weights[f"{route} feature share"] * feature_share

    def _listings(self, key: str) -> Iterator[list[str]]:
        """Each lemma that is listed with this form, and by whom."""
        return (listing.rsplit(":", 1) for listing in self._lexicon.forms.get(key, "").split())

    def _listed(self, key: str, rewrites: list[Rewrite], upos: str, route: str) -> list[tuple[str, Score]]:
        """The lemmas that list this form, and the headwords that it is or that a rule leads to."""
        weights, headwords = self._weights, self._lexicon.headwords
        found = [(lemma, weights[f"headword {upos}"]) for lemma in headwords.get(key, "").split()]
        if key in self._lexicon.forms:
            found += [(lemma, weights[f"listed {origin}"]) for lemma, origin in self._listings(key)]
        for target, share, feature_share in rewrites:
            if target in headwords:
                score = self._by_rule("rule", share, feature_share)
                found += [(lemma, score) for lemma in headwords[target].split()]
        return found + [(lemma, weights[f"{route} {upos}"]) for lemma in dict(found)]

    def _compounds(self, key: str, upos: str) -> list[tuple[str, Score]]:
        """Lemmatise the last element alone: `ofslog` is `of` and a form of `slēan`."""
        wholes = [
            key[:cut] + self._spelling.loosen(self._spelling.fold(element))
            for cut in range(1, len(key) - MIN_ELEMENT + 1)
            if key[cut:] in self._lexicon.forms
            for element, _ in self._listings(key[cut:])
            if upos in self._lexicon.lemmas[element]
        ]
        lemmas = (lemma for whole in wholes for lemma in self._lexicon.headwords.get(whole, "").split())
        return [(lemma, self._weights["compound"]) for lemma in dict.fromkeys(lemmas)]

    def _participles(self, *keys: str) -> list[tuple[str, Score]]:
        """Paradigms list a participle without the endings that it takes as an adjective."""
        stems = (target for key in keys for target, _, _ in self._rewrites(key, "ADJ", "") if key.startswith(target))
        lemmas = (lemma for stem in stems for lemma, _ in self._listings(stem))
        return [(lemma, self._weights["participle"]) for lemma in dict.fromkeys(lemmas)]

    def _near_misses(self, rewrites: list[Rewrite], upos: str) -> list[tuple[str, Score]]:
        """The headwords that a rule leads to but for their vowels."""
        lexicon, spelling = self._lexicon, self._spelling
        misses = []
        for target, share, feature_share in rewrites:
            if max(share, feature_share) > MIN_NEAR_SHARE:
                target = spelling.unprefixed(target)
                for near in lexicon.skeletons.get(spelling.skeleton(target), "").split():
                    if (distance := Levenshtein.distance(target, spelling.unprefixed(near))) < 3:
                        fitting = [lemma for lemma in lexicon.headwords[near].split() if upos in lexicon.lemmas[lemma]]
                        misses += [(distance, -share, -feature_share, lemma) for lemma in fitting]
        best = {miss[3]: miss for miss in reversed(sorted(misses)[:MAX_NEAR_MISSES])}
        return [
            (lemma, self._by_rule("near", -share, -feature_share) + self._weights["near distance"] * distance)
            for distance, share, feature_share, lemma in best.values()
        ]

    def _guesses(self, norm: str, upos: str, feats: str) -> list[tuple[str, Score]]:
        likeliest = sorted(self._rewrites(norm, upos, feats), key=lambda rule: -rule[1] - rule[2])[:MAX_GUESSES]
        guesses = {norm: (0.0, 0.0)} | {guess: shares for guess, *shares in likeliest}
        return [
            (
                guess.capitalize() if upos == "PROPN" else guess,
                self._by_rule("guess", *shares) + self._weights[f"unchanged {upos}" if guess == norm else "changed"],
            )
            for guess, shares in guesses.items()
        ]

    def _weigh_lemma(self, lemma: str, upos: str, gender: str) -> tuple[str, Score]:
        """A lemma's norm, and its score for such a word whichever way it was found."""
        weights = self._weights
        plain = self._spelling.fold(lemma)
        score = weights[f"capital {upos}"] * lemma[0].isupper()
        if lemma not in self._lexicon.lemmas:
            return plain, score + weights[f"unknown {upos}"]
        count, facts, *_ = self._lexicon.lemmas[lemma].split("\t", 2)
        score += weights["frequency"] * log(1 + int(count))
        if upos in facts:
            score += weights["fits"]
            for fact in facts.split():
                source, _, word_class = fact.rpartition(":")
                if word_class == upos:
                    score += weights[f"fits in {source}"]
        if gender and gender in facts:
            score += weights["gender"]
        if self._spelling.unprefixed(plain) != plain:
            score += weights[f"has prefix {upos}"]
        return plain, score
