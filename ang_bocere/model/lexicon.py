"""Propose lemmas for a word, each with the evidence for it."""

from collections import defaultdict
from dataclasses import dataclass
from math import log

from rapidfuzz.distance import Levenshtein

from ang_bocere.spelling import Spelling

MAX_ENDING = 6
MIN_STEM = 2
MIN_ELEMENT = 3
MAX_GUESSES = 2
MAX_NEAR_MISSES = 8
TREEBANK = "treebank"

Evidence = dict[str, float]
# Where to cut a key, what to add, and the rule's share among words with this tag and with these features.
Rewrite = tuple[int, str, float, float]


@dataclass
class Lexicon:
    """Tables whose values are short texts, read only on demand, which keeps loading quick.

    Keys are norms in `seen` and loose keys elsewhere.
    """

    # Norm: [lemma, UPOS, FEATS, count] for each analysis in the treebank.
    seen: dict[str, list[tuple[str, str, str, int]]]
    # Lemma: its count in the treebank, its facts (sources, classes, genders) and glosses, tab-separated.
    lemmas: dict[str, str]
    # Key: the lemmas so spelled.
    headwords: dict[str, str]
    # Key with blanked vowels: the keys of headwords.
    skeletons: dict[str, str]
    # Key: `lemma:origin` for each lemma that is listed with such a form.
    forms: dict[str, str]
    # UPOS, or UPOS and FEATS: an ending, what may replace it, and how often it does.
    rules: dict[str, dict[str, dict[str, float]]]

    def describe(self, lemma: str, upos: str) -> tuple[str, str]:
        """Where a lemma comes from, and its gloss if it has one."""
        if lemma not in self.lemmas:
            return "guess", ""
        count, _, *glosses = self.lemmas[lemma].split("\t")
        by_class = dict(gloss.split(":", 1) for gloss in glosses)
        gloss = by_class.get(upos) or (glosses[0].split(":", 1)[1] if glosses else "")
        return TREEBANK if int(count) else "dictionary", gloss


class Proposal:
    """The candidate lemmas of one tagged word."""

    def __init__(self, lexicon: Lexicon, spelling: Spelling, norm: str, upos: str, feats: str) -> None:
        self._lexicon = lexicon
        self._spelling = spelling
        self._norm = norm
        self._upos = upos
        self._feats = feats
        self.candidates: defaultdict[str, Evidence] = defaultdict(dict)

        if self._add_seen() < 2:
            key = spelling.loosen(norm)
            bare = spelling.unprefixed(key)
            other = bare if bare != key else spelling.optional_prefix + key
            rewrites = self._rewrites(key)
            self._add_listed(key, rewrites, "same")
            if other != key:
                shift = len(key) - len(other)
                moved = [(rule[0] - shift, *rule[1:]) for rule in rewrites if rule[0] - shift >= MIN_STEM]
                self._add_listed(other, moved, "bare" if other == bare else "prefixed")
            if not any(upos in lexicon.lemmas[lemma] for lemma in self.candidates):
                self._add_compounds(key)
                self._add_near_misses(key, rewrites)
            self._add_guesses(key, rewrites)
        self._add_facts()

    def _add_seen(self) -> int:
        """Add the lemmas that this very form has in the treebank, and count its uses with this tag."""
        uses = 0
        counts: defaultdict[tuple[str, str], int] = defaultdict(int)
        for lemma, upos, feats, count in self._lexicon.seen.get(self._norm, ()):
            counts[lemma, "seen"] += count
            if upos == self._upos:
                uses += count
                counts[lemma, "seen with tag"] += count
                if feats == self._feats:
                    counts[lemma, "seen with features"] += count
        for (lemma, name), count in counts.items():
            self.candidates[lemma] |= {name: 1, f"{name}, often": log(count)}
        return uses

    def _rewrites(self, key: str) -> list[Rewrite]:
        of_tag = self._lexicon.rules.get(self._upos, {})
        of_features = self._lexicon.rules.get(f"{self._upos} {self._feats}", {})
        rewrites = []
        for cut in range(max(min(MIN_STEM, len(key)), len(key) - MAX_ENDING), len(key) + 1):
            if replacements := of_tag.get(key[cut:]):
                shares = of_features.get(key[cut:], {})
                rewrites += [(cut, new, share, shares.get(new, 0)) for new, share in replacements.items()]
        return rewrites

    def _add_listed(self, key: str, rewrites: list[Rewrite], prefix: str) -> None:
        """Add the lemmas that list this form, and the headwords that a rule leads to."""
        for listing in self._lexicon.forms.get(key, "").split():
            lemma, origin = listing.rsplit(":", 1)
            self.candidates[lemma] |= {f"listed {origin}": 1, f"{prefix} {self._upos}": 1}
        for cut, new, share, feature_share in rewrites:
            for lemma in self._lexicon.headwords.get(key[:cut] + new, "").split():
                self._add_by_rule(lemma, "rule", share, feature_share)[f"{prefix} {self._upos}"] = 1
        for lemma in self._lexicon.headwords.get(key, "").split():
            self.candidates[lemma] |= {f"headword {self._upos}": 1, f"{prefix} {self._upos}": 1}

    def _add_by_rule(self, lemma: str, route: str, share: float, feature_share: float) -> Evidence:
        evidence = self.candidates[lemma]
        if share**0.5 > evidence.get(f"{route} share", 0):
            evidence |= {route: 1, f"{route} share": share**0.5, f"{route} feature share": feature_share**0.5}
        return evidence

    def _add_compounds(self, key: str) -> None:
        """Lemmatise the last element alone: `ofslog` is `of` and a form of `slēan`."""
        for cut in range(1, len(key) - MIN_ELEMENT + 1):
            for listing in self._lexicon.forms.get(key[cut:], "").split():
                element = listing.rsplit(":", 1)[0]
                if self._upos not in self._lexicon.lemmas[element]:
                    continue
                whole = key[:cut] + self._spelling.loosen(self._spelling.fold(element))
                for lemma in self._lexicon.headwords.get(whole, "").split():
                    self.candidates[lemma]["compound"] = 1

    def _add_near_misses(self, key: str, rewrites: list[Rewrite]) -> None:
        """Add the headwords that a rule leads to but for their vowels."""
        found = []
        for cut, new, share, feature_share in rewrites:
            if share > 0.05 or feature_share > 0.05:
                target = self._spelling.unprefixed(key[:cut] + new)
                for near in self._lexicon.skeletons.get(self._spelling.skeleton(target), "").split():
                    distance = Levenshtein.distance(target, self._spelling.unprefixed(near))
                    if distance < 3:
                        found.append((distance, -share, -feature_share, near))
        for distance, share, feature_share, near in sorted(found)[: MAX_NEAR_MISSES]:
            for lemma in self._lexicon.headwords[near].split():
                if self._upos in self._lexicon.lemmas[lemma]:
                    self._add_by_rule(lemma, "near", -share, -feature_share).setdefault("near distance", distance)

    def _add_guesses(self, key: str, rewrites: list[Rewrite]) -> None:
        guesses = {self._norm: (0.0, 0.0)}
        for cut, new, share, feature_share in sorted(rewrites, key=lambda rule: -rule[2] - rule[3])[:MAX_GUESSES]:
            if self._norm.endswith(key[cut:]):
                guesses[self._norm.removesuffix(key[cut:]) + new] = share, feature_share
        for guess, shares in guesses.items():
            lemma = guess.capitalize() if self._upos == "PROPN" else guess
            self._add_by_rule(lemma, "guess", *shares)
            self.candidates[lemma][f"unchanged {self._upos}" if guess == self._norm else "changed"] = 1

    def _add_facts(self) -> None:
        """Add what is known of each candidate, whichever way it was found."""
        upos = self._upos
        gender = self._feats.partition("Gender=")[2].partition("|")[0] if upos == "NOUN" else ""
        for lemma, evidence in self.candidates.items():
            plain = self._spelling.fold(lemma)
            evidence["likeness"] = Levenshtein.normalized_similarity(plain, self._norm)
            if lemma[0].isupper():
                evidence[f"capital {upos}"] = 1
            if lemma not in self._lexicon.lemmas:
                evidence[f"unknown {upos}"] = 1
                continue
            count, facts, *_ = self._lexicon.lemmas[lemma].split("\t", 2)
            evidence["frequency"] = log(1 + int(count))
            for source in facts.split():
                if source.endswith(f":{upos}"):
                    evidence["fits"] = evidence[f"fits in {source.rpartition(':')[0]}"] = 1
            if gender and gender in facts:
                evidence["gender"] = 1
            if self._spelling.unprefixed(plain) != plain:
                evidence[f"has prefix {upos}"] = 1
