"""The entry that a tagged word belongs to, given someone's lemma for it in any spelling."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from ang_bocere.dictionary.cells import count_clashes
from ang_bocere.dictionary.compounds import compound_readings, has_ge, join
from ang_bocere.dictionary.entry import ID, OTHER_CLASSES, OWN_CLASSES, Entry, make_id
from ang_bocere.dictionary.lookup import FAR, Dictionary, Reading
from ang_bocere.dictionary.variants import unmark
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.sentence import BLANK, parse_pairs

# Costs, on the scale of `Reading.cost`.
NOT_A_FORM = 5.5
NOT_THE_LEMMA = 8.0
OTHER_CLASS = 2.5
WRONG_CLASS = 9.0
CLASH = 1.0
WRONG_GENDER = 0.75
SAME_SENSE = -1.5
PROMINENCE = -0.15
# Past these, a word is not in the dictionary: with a lemma that points elsewhere, and with none.
LIMIT = 10.5
LIMIT_WITHOUT_LEMMA = 6.0
# The form and its features say more about a pronoun than a lemma does, since every source groups them differently.
CLOSED_TAGS = ("PRON", "DET", "AUX")
_NUMERAL = re.compile(r"\d+|[ivxlcdm]+")
_WORD = re.compile("[a-z]{3,}")
_CONVENTIONS = str.maketrans({"þ": "ð", "Þ": "Ð", "\u0301": "\u0304", "\u0307": None, "-": None, "ƿ": "w"})


def respell(word: str) -> str:
    """A word as headwords are spelled: with macrons and eth, and no dots or hyphens."""
    word = re.sub("-(.)", lambda match: match[1].lower(), word)
    letters = unicodedata.normalize("NFD", word).translate(_CONVENTIONS)
    # Bosworth-Toller marks a long diphthong on its second vowel.
    return unicodedata.normalize("NFC", re.sub("(e)([ao])\u0304|(i)([eo])\u0304", "\\1\\3\u0304\\2\\4", letters))


class Resolver:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._readings = cache(dictionary.readings)
        self._resolve = cache(self._choose)

    def __call__(self, form: str, upos: str, feats: str = BLANK, lemma: str = BLANK, gloss: str = "") -> Entry | None:
        """`lemma` may be an entry's id, and `gloss` tells homographs apart.

        Punctuation, figures and foreign words have no entry. A word that the dictionary lacks gets one without an id.
        """
        if entry := self._dictionary.get(lemma):
            return entry
        norm = SPELLING.fold(SPELLING.read_sign(form) if upos == "CCONJ" else form)
        if upos not in OWN_CLASSES or not norm.isalpha() or (upos == "NUM" and _NUMERAL.fullmatch(norm)):
            return None
        lemma = match["word"] if (match := ID.fullmatch(lemma)) else lemma
        return self._resolve(norm, upos, feats, "" if lemma == BLANK else respell(lemma), gloss)

    def rank(self, form: str, upos: str = BLANK, feats: str = BLANK) -> list[Entry]:
        """The entries that a form may belong to, the likeliest first. The tags only order them."""
        costs = self._form_costs(self._readings(form), upos, feats)
        least = min(costs.values(), default=0)
        totals = {entry: cost + self._entry_cost(entry, upos, feats, "") for entry, cost in costs.items()}
        return sorted((entry for entry in costs if costs[entry] <= least + OTHER_CLASS), key=totals.__getitem__)

    def _choose(self, norm: str, upos: str, feats: str, lemma: str, gloss: str) -> Entry:
        by_form = self._form_costs(self._readings(norm), upos, feats)
        lemma = self._with_prefix_of(norm, feats, lemma, by_form) if upos != "PROPN" else lemma
        by_lemma = self._dictionary.headword_costs(lemma, FAR) if lemma else {}
        # A far-fetched spelling of the lemma counts only if the form bears it out, and never for a name.
        may_stray = upos != "PROPN" and lemma.islower() and not self._plain_word(lemma, upos)
        borne_out = {entry for entry in by_form if may_stray and entry.word_class in OWN_CLASSES[upos]}
        by_lemma = {entry: cost for entry, cost in by_lemma.items() if cost < 3 or entry in borne_out}
        costs = {}
        for entry in by_form | by_lemma:
            is_closed = "listed" in entry.labels and upos in CLOSED_TAGS
            missed = 0 if not lemma else CLASH / 2 if is_closed else NOT_THE_LEMMA
            costs[entry] = by_form.get(entry, NOT_A_FORM) + by_lemma.get(entry, missed)
            costs[entry] += self._entry_cost(entry, upos, feats, gloss)
        if upos == "PROPN":
            costs = {
                entry: cost for entry, cost in costs.items() if entry.word_class == "name" and cost < NOT_THE_LEMMA + 1
            }
        best = min(costs, key=costs.__getitem__, default=None)
        if best and costs[best] < (LIMIT if lemma else LIMIT_WITHOUT_LEMMA):
            return self._owner_of_participle(best, norm, feats)
        return self._unlisted(norm, upos, feats, lemma)

    def _with_prefix_of(self, norm: str, feats: str, lemma: str, by_form: Iterable[Entry]) -> str:
        """The lemma with ge- if the form has it, and else without. A past participle's ge- says nothing."""
        if lemma.startswith("ge") and not norm.startswith(("g", "i", "y")):
            return lemma[2:]
        if not lemma or not has_ge(norm) or _is_past_participle(feats):
            return lemma
        plain = self._dictionary.headword_costs(lemma)
        is_own_form = any(r.entry in plain and not r.standard.startswith("ge") for r in self._readings(norm))
        if is_own_form or (lemma.startswith("ge") and not norm.startswith("geg")) or lemma.startswith("geg"):
            return lemma
        is_prefixed = unmark(lemma)[0] == norm[2] or any(r.entry in plain for r in self._readings(norm[2:]))
        return "ge" + lemma if is_prefixed else lemma

    def _owner_of_participle(self, entry: Entry, norm: str, feats: str) -> Entry:
        """A past participle in ge- is the plain verb's, unless the verb in ge- has a sense of its own."""
        if entry.word_class != "v" or not _is_past_participle(feats) or not has_ge(norm):
            return entry
        verbs = [reading.entry for reading in self._readings(norm) if reading.entry.word_class == "v"]
        if entry.headword.startswith("ge") and "participle" not in entry.labels:
            twins = [verb for verb in verbs if "ge" + verb.headword == entry.headword]
        else:
            twins = [verb for verb in verbs if verb.headword == "ge" + entry.headword and "participle" in verb.labels]
        return min(twins, key=lambda twin: self._entry_cost(twin, "VERB", feats, entry.gloss), default=entry)

    def _unlisted(self, norm: str, upos: str, feats: str, lemma: str) -> Entry:
        word_class = OWN_CLASSES[upos][0]
        if upos == "PROPN":
            name = (lemma or norm)[0].upper() + (lemma or norm)[1:]
            # A name may have been merged into a common word, as God is.
            merged = self._dictionary.redirects.get(make_id(name, word_class))
            return self._dictionary.get(merged) or Entry("", name, word_class)
        if plain := self._plain_word(lemma, upos):
            return join("ge", "", plain)
        if lemma[:1].isupper():
            return Entry("", lemma, word_class)
        key = self._dictionary.variants.key
        compounds = [
            reading
            for reading in compound_readings(self._dictionary, lemma or norm)
            if reading.entry.word_class == word_class
            if not lemma or key(unmark(reading.entry.headword)) == key(unmark(lemma))
        ]
        costs = self._form_costs(compounds, upos, BLANK if lemma else feats)
        return min(
            costs,
            key=lambda entry: costs[entry] + self._entry_cost(entry, upos, feats, ""),
            default=Entry("", (lemma or norm).lower(), word_class),
        )

    def _plain_word(self, lemma: str, upos: str) -> Entry | None:
        """The entry of a lemma without its ge-."""
        entries = self._dictionary.find(lemma[2:]) if lemma.startswith("ge") and lemma[2:] else []
        return next((entry for entry in entries if entry.word_class in OWN_CLASSES[upos]), None)

    def _form_costs(self, readings: list[Reading], upos: str, feats: str) -> dict[Entry, float]:
        costs: dict[Entry, float] = {}
        for reading in readings:
            cost = reading.cost + CLASH * count_clashes(reading.cells, feats)
            if reading.entry.word_class == "v" and upos not in ("VERB", "AUX", BLANK) and "Part" not in reading.cells:
                cost += NOT_A_FORM
            costs[reading.entry] = min(cost, costs.get(reading.entry, NOT_A_FORM))
        return costs

    def _entry_cost(self, entry: Entry, upos: str, feats: str, gloss: str) -> float:
        cost = PROMINENCE * entry.prominence
        if upos in OWN_CLASSES and entry.word_class not in OWN_CLASSES[upos]:
            others = OTHER_CLASSES[upos]
            cost += OTHER_CLASS + others.index(entry.word_class) / 4 if entry.word_class in others else WRONG_CLASS
        gender = parse_pairs(feats).get("Gender")
        if gender and entry.genders and gender not in entry.genders:
            cost += WRONG_GENDER
        if gloss and share_words(gloss, f"{entry.gloss} {entry.senses}"):
            cost += SAME_SENSE
        return cost


def _is_past_participle(feats: str) -> bool:
    features = parse_pairs(feats)
    return features.get("VerbForm") == "Part" and features.get("Tense") != "Pres"


def share_words(gloss: str, other: str) -> bool:
    return not _content_words(gloss).isdisjoint(_content_words(other))


def _content_words(gloss: str) -> set[str]:
    return set(_WORD.findall(gloss.lower())) - {"the", "and", "for", "with", "one"}
