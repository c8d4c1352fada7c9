"""Give each word of a sheet its entry, and collect the entries that the dictionary lacks."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.entry import OTHER_CLASSES, OWN_CLASSES, make_id
from ang_bocere.dictionary.resolver import Resolver, respell
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.layers import ENTRY, GLOSS
from ang_bocere.ud.sentence import BLANK, Word, format_pairs, parse_pairs
from dataset_builder.dictionary.correcting import Correction
from dataset_builder.revised.answers import Answer, Edit
from dataset_builder.revised.sheet import Refusal
from dataset_builder.revised.store import own_lemma
from dataset_builder.treebank.conventions.features import PERSONAL

# The key in MISC of the other entries that a sheet offers for a word.
CHOICES = "Choices"
MAX_CHOICES = 3
MAX_USUAL_COST = 1
OPEN_TAGS = ("NOUN", "VERB", "ADJ", "PROPN")


class Entries:
    """`notes` says which entries were taken where an answer left room for doubt."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._resolver = Resolver(dictionary)
        self.notes: list[tuple[Word, str]] = []
        # Each new entry, with the forms that it was seen in.
        self._new: dict[Entry, set[str]] = {}
        self._glosses: dict[str, str] = {}

    def of(self, word: Word) -> Entry | None:
        """A word's entry. It has no id if the dictionary lacks it."""
        if entry := self.dictionary.get(word.get(ENTRY)):
            return entry
        if self._resolver(word.form, word.upos, word.feats, word.lemma) is None:
            return None
        return Entry("", word.lemma, OWN_CLASSES[word.upos][0], (word.get(GLOSS) or "").replace("_", " "))

    def draft(self, word: Word) -> None:
        """Turn a model's lemma into an entry."""
        if self.dictionary.get(word.get(ENTRY)):
            return
        entry = self._resolver(word.form, word.upos, word.feats, word.lemma, (word.get(GLOSS) or "").replace("_", " "))
        _give(word, entry)
        _take_gender(word, entry)

    def follow_lemma(self, word: Word) -> None:
        """Find the entry again if a convention has changed the lemma."""
        if (entry := self.dictionary.get(word.get(ENTRY))) and entry.headword != word.lemma:
            _give(word, self._resolver(word.form, word.upos, word.feats, word.lemma))

    def offer(self, word: Word) -> None:
        """List the other entries that a content word may belong to."""
        ranked = self._resolver.rank(word.form, word.upos, word.feats) if word.upos in (*OPEN_TAGS, "X") else []
        costs = {
            reading.entry.id: reading.cost
            for reading in sorted(self.dictionary.readings(word.form), key=lambda r: -r.cost)
        }
        # Those that need a stranger spelling than the draft's entry would only lengthen the sheet.
        limit = max(costs.get(word.get(ENTRY) or "", math.inf), MAX_USUAL_COST)
        others = [entry.id for entry in ranked if entry.id != word.get(ENTRY) and costs.get(entry.id, 0) <= limit]
        word.set(CHOICES, ",".join(others[:MAX_CHOICES]) or None)

    def correct(self, answer: Answer, *, adds_entries: bool) -> None:
        faults = []
        sheet = answer.sheet
        for (sentence, _), word in sheet.at.items():
            if sentence in answer.skipped:
                continue
            edit = answer.edits.get(word.line, Edit())
            if edit.gloss and not edit.entry and not edit.mends_gloss:
                edit.entry = word.lemma
            try:
                entry = self._chosen(word, edit) if edit.entry else self._implied(word, edit)
            except Refusal as refusal:
                faults.append(f"{sheet.name(word)}: {refusal}")
                continue
            _follow_entry(word, entry, edit)
            if entry and entry.id and edit.mends_gloss and edit.gloss and adds_entries:
                self._glosses[entry.id] = edit.gloss
            if entry and not entry.id and adds_entries:
                entry = replace(entry, gloss=edit.gloss or entry.gloss)
                entry = self._add(word, entry, is_homograph=edit.entry.startswith("+"))
            _give(word, entry)
        for (sentence, _), word in sheet.at.items() if adds_entries else ():
            if sentence not in answer.skipped and not word.get(ENTRY) and (entry := self.of(word)):
                _give(word, entry := self._add(word, entry))
                faults += [] if entry.id else [f'{sheet.name(word)}: {word.lemma} is new; give its "gloss", or =entry']
        if faults:
            raise Refusal(*faults)

    def _chosen(self, word: Word, edit: Edit) -> Entry:
        if edit.entry.isdecimal():
            choices = dict(enumerate((word.get(CHOICES) or "").split(","), start=2))
            if not (entry := self.dictionary.get(choices.get(int(edit.entry)))):
                raise Refusal(f"the sheet offers no entry {edit.entry}")
            return entry
        if word.upos not in OWN_CLASSES:
            raise Refusal(f"a word of class {word.upos} has no entry; give its class too")
        headword = respell(edit.entry.removeprefix("+"))
        found = (
            []
            if edit.entry.startswith("+")
            else self._find(headword, word, own_class=bool(edit.gloss) and not edit.mends_gloss)
        )
        best = self._resolver(word.form, word.upos, word.feats, headword, edit.gloss)
        if not found:
            # A compound, or a verb in ge-, has a gloss from its parts.
            proposals = (entry for entry in (self.of(word), best) if entry and not entry.id)
            gloss = next((entry.gloss for entry in proposals if entry.headword == headword), "")
            return Entry("", headword, OWN_CLASSES[word.upos][0], gloss)
        entry = best if best in found else found[0]
        if len(found) > 1 or SPELLING.fold(entry.headword) != SPELLING.fold(headword.partition(".")[0]):
            others = "".join(f"; or ={other.id} {other.gloss}" for other in found[: MAX_CHOICES + 1] if other != entry)
            self.notes.append((word, f"took {entry.headword} '{entry.gloss}'{others}"))
        return entry

    def _find(self, headword: str, word: Word, *, own_class: bool) -> list[Entry]:
        """The entries with this headword: in the word's own class and in this very spelling, if there are any."""
        found = self.dictionary.find(headword)
        own = [entry for entry in found if entry.word_class in OWN_CLASSES[word.upos] or entry.id == headword]
        if not own and not own_class and word.upos != "PROPN":
            own = [entry for entry in found if entry.word_class in OTHER_CLASSES[word.upos]]
        alike = [entry for entry in own if SPELLING.fold(entry.headword) == SPELLING.fold(headword)]
        return [entry for entry in alike if entry.headword == headword] or alike or own

    def _implied(self, word: Word, edit: Edit) -> Entry | None:
        """The draft's entry, unless the new class or features point to another."""
        entry = self.of(word) if word.upos in OWN_CLASSES else None
        if not entry or "entry" in edit.layers or edit.layers.isdisjoint(("upos", "feats")):
            return entry
        is_own = entry.word_class in OWN_CLASSES[word.upos]
        if is_own and entry.id and word.upos in ("PRON", "DET"):
            return self._resolver(word.form, word.upos, word.feats, word.lemma)
        if (is_own and entry.id) or "upos" not in edit.layers:
            return entry
        ranked = self._resolver.rank(word.form, word.upos, word.feats)
        own = next((other for other in ranked if other.word_class in OWN_CLASSES[word.upos]), None)
        taken = own or self._resolver(word.form, word.upos, word.feats, word.lemma)
        if taken and word.upos in OPEN_TAGS and taken.headword != entry.headword:
            self.notes.append((word, f"took {taken.headword} '{taken.gloss}'"))
        return taken

    def _add(self, word: Word, entry: Entry, *, is_homograph: bool = False) -> Entry:
        """The entry with an id, if another word has added it or it has the gloss that a new one needs."""
        for twin in (*self._new, *self.dictionary.find(entry.headword)):
            is_same = (twin.headword, twin.word_class) == (entry.headword, entry.word_class)
            if is_same and (twin.gloss == entry.gloss or not is_homograph):
                self._new.get(twin, set()).add(SPELLING.fold(word.form))
                return twin
        if not entry.gloss and entry.word_class != "name":
            return entry
        ids = (make_id(entry.headword, entry.word_class, number) for number in count(1))
        taken = {new.id for new in self._new}
        gender = parse_pairs(word.feats).get("Gender") if entry.word_class == "n" else None
        added = replace(
            entry,
            id=next(name for name in ids if name not in self.dictionary and name not in taken),
            genders=(gender,) if gender else entry.genders,
            name_type=word.entity[2:],
        )
        self._new[added] = {SPELLING.fold(word.form)}
        return added

    def corrections(self) -> Iterator[Correction]:
        """The mended glosses, and the new entries with the forms seen that their paradigms do not give."""
        yield from (Correction(entry_id, gloss=gloss) for entry_id, gloss in self._glosses.items())
        for entry, forms in self._new.items():
            entry = replace(entry, verb_class="weak" * (entry.word_class == "v"))
            alone = Dictionary.from_entries([entry])
            unlisted = sorted(form for form in forms if form.isalpha() and not alone.readings(form))
            grammar = entry.name_type or "".join(gender[0].lower() for gender in entry.genders)
            yield Correction(entry.id, entry.headword, grammar, entry.gloss or entry.headword, forms=" ".join(unlisted))


def _give(word: Word, entry: Entry | None) -> None:
    word.lemma = entry.headword if entry else own_lemma(word)
    word.set(ENTRY, entry.id or None if entry else None)
    word.set(GLOSS, entry.gloss.replace(" ", "_").replace("|", ",") or None if entry and not entry.id else None)


def _take_gender(word: Word, entry: Entry | None) -> None:
    features = parse_pairs(word.feats)
    if word.upos == "NOUN" and entry and entry.genders and features.get("Gender") not in entry.genders:
        word.feats = format_pairs(features | {"Gender": entry.genders[0]})


def _follow_entry(word: Word, entry: Entry | None, edit: Edit) -> None:
    """Give a word the gender and the type of name that its new entry or class implies."""
    if not edit.entry and "upos" not in edit.layers:
        return
    if edit.entry and entry and word.upos == "PRON" and entry.headword in PERSONAL:
        case = {name: value for name, value in parse_pairs(word.feats).items() if name == "Case"}
        word.feats = format_pairs(case | PERSONAL[entry.headword])
    if "gender" not in edit.layers:
        _take_gender(word, entry)
    if "entity" not in edit.layers and not (word.entity.startswith("I-") and word.upos == "PROPN"):
        kept = word.entity if word.upos == "PROPN" else BLANK
        word.entity = f"B-{entry.name_type}" if entry and entry.name_type else kept
