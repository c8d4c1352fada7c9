"""Gather the words of some works under their headwords, as the glossary of an edition does."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.ud.sentence import parse_pairs
from ang_bocere.views.grammar import ABBREVIATIONS, NAME_TYPES, abbreviate, name_verb_class
from ang_bocere.views.reading.alphabet import dictionary_order, initial, letters
from ang_bocere.views.reading.notes import Note, is_glossed, write_note
from ang_bocere.views.reading.works import Occurrence, Work

# A printed glossary cites a common form a few times, and then says "etc.".
MAX_PRINTED_REFERENCES = 10
# The features that tell an entry's forms apart, in the order in which they are printed.
INFLECTION = ("Polarity", "Poss", "Degree", "Tense", "Mood", "VerbForm", "Person", "Case", "Number", "Gender")
# The order of the forms: a paradigm's. A form without the feature comes first.
PARADIGM = {
    "Degree": "Cmp Sup",
    "VerbForm": "Inf Fin Part",
    "Tense": "Pres Past",
    "Mood": "Ind Sub Imp",
    "Number": "Sing Dual Plur",
    "Person": "1 2 3",
    "Case": "Nom Acc Gen Dat Ins",
    "Gender": "Masc Neut Fem",
}
# A form that leaves its headword within this many letters is hard to find, so it gets a cross-reference.
FINDING_LETTERS = 2


@dataclass(slots=True)
class Reference:
    """A form's uses in one line or section. `work` is empty in the glossary of a single work."""

    work: str
    label: str
    position: int
    count: int = 0
    is_doubtful: bool = False

    def __str__(self) -> str:
        return f"{self.label}{'?' * self.is_doubtful}" + (f" ({self.count}×)" if self.count > 1 else "")


@dataclass(slots=True)
class Form:
    text: str
    grammar: str
    references: list[Reference]

    @property
    def count(self) -> int:
        return sum(reference.count for reference in self.references)

    @property
    def printed(self) -> str:
        """The sign 7 must not be taken for a reference."""
        return f"‘{self.text}’" if self.text.isdecimal() else self.text

    @property
    def rest(self) -> str:
        """What is printed in place of the references past the limit."""
        return f", etc. ({self.count:,} in all)" if len(self.references) > MAX_PRINTED_REFERENCES else ""

    def cite(self, limit: int | None = MAX_PRINTED_REFERENCES) -> Iterator[tuple[str, Reference]]:
        """Each reference with its text, which names the work wherever that changes."""
        work = ""
        for reference in self.references[:limit]:
            yield f"{reference.work} {reference}" if reference.work != work else str(reference), reference
            work = reference.work


@dataclass(slots=True)
class Article:
    """What a glossary says of one headword."""

    headword: str
    word_class: str
    gender: str
    subclass: str
    sense: str
    is_guess: bool
    forms: list[Form]
    number: int = 0

    @property
    def label(self) -> str:
        """For example `m.`, `adj.` or `verb, strong 3`. A noun's gender says that it is a noun."""
        is_implied = self.word_class == "name" or (self.word_class == "noun" and self.gender)
        word_class = "" if is_implied else ABBREVIATIONS.get(self.word_class, self.word_class)
        return ", ".join(filter(None, [word_class, self.gender, self.subclass]))


class CrossReference(NamedTuple):
    headword: str
    articles: list[Article]


@dataclass(slots=True)
class Glossary:
    """`words` and `names` are in dictionary order. `articles` gives the article for a word's position."""

    works: list[Work]
    words: list[Article] = field(default_factory=list)
    names: list[Article] = field(default_factory=list)
    notes: dict[int, Note] = field(default_factory=dict)
    articles: dict[int, Article] = field(default_factory=dict)

    @property
    def title(self) -> str:
        titles = [work.title for work in self.works if work.title]
        return ", ".join(titles[:3]) + (f" and {len(titles) - 3:,} more" if len(titles) > 3 else "")

    def by_letter(self) -> Iterator[tuple[str, list[Article | CrossReference]]]:
        """The words under their initials, with cross-references among them."""
        items: list[Article | CrossReference] = [*self.words, *_cross_references(self.words)]
        items.sort(key=lambda item: dictionary_order(item.headword))
        return ((letter, list(group)) for letter, group in groupby(items, lambda item: initial(item.headword)))


class _Use(NamedTuple):
    work: str
    occurrence: Occurrence
    note: Note


def compile_glossary(works: list[Work], dictionary: Dictionary | None = None) -> Glossary:
    glossary = Glossary(works)
    uses: dict[tuple[str, ...], list[_Use]] = {}
    for work in works:
        for occurrence in filter(is_glossed, work):
            note = glossary.notes[occurrence.position] = write_note(occurrence, dictionary)
            uses.setdefault(note.key, []).append(_Use(work.title * (len(works) > 1), occurrence, note))
    for number, key in enumerate(sorted(uses, key=lambda key: (dictionary_order(key[0]), key)), start=1):
        article = _write_article(uses[key])
        article.number = number
        (glossary.names if article.word_class == "name" else glossary.words).append(article)
        glossary.articles |= {use.occurrence.position: article for use in uses[key]}
    return glossary


def _write_article(uses: list[_Use]) -> Article:
    first = uses[0].note
    is_nominal = first.word_class in ("noun", "name")
    genders = _genders(first.entry, uses) if is_nominal else ""
    return Article(
        headword=first.headword,
        word_class=first.word_class,
        gender=abbreviate("Gender", genders),
        subclass=_subclass(first, uses),
        sense="; ".join(_by_frequency(use.note.sense for use in uses)),
        is_guess=all(use.note.is_guess for use in uses),
        forms=_list_forms(uses, genders, keeps_capitals=first.headword[:1].isupper()),
    )


def _genders(entry: Entry, uses: list[_Use]) -> str:
    """The dictionary's genders, or else the one that the text shows most often."""
    if entry.genders:
        return ",".join(entry.genders)
    return next(iter(_by_frequency(parse_pairs(use.occurrence.word.feats).get("Gender", "") for use in uses)), "")


def _subclass(note: Note, uses: list[_Use]) -> str:
    """A verb's class, or a name's type."""
    if note.word_class != "name":
        return name_verb_class(note.entry.verb_class)
    tagged = _by_frequency(use.occurrence.word.entity.partition("-")[2] for use in uses)
    name_type = tagged[0] if tagged else note.entry.name_type
    return NAME_TYPES.get(name_type, name_type)


def _by_frequency(values: Iterable[str]) -> list[str]:
    return [value for value, _ in Counter(filter(None, values)).most_common()]


def _list_forms(uses: list[_Use], genders: str, *, keeps_capitals: bool) -> list[Form]:
    forms: dict[tuple[tuple[int, ...], str, str], list[Reference]] = {}
    for work, occurrence, note in uses:
        word = occurrence.word
        text = word.form if keeps_capitals else word.form.lower()
        references = forms.setdefault((*_describe(word.feats, genders), text), [])
        label = occurrence.reference or occurrence.page or "unnumbered"
        if not references or (references[-1].work, references[-1].label) != (work, label):
            references.append(Reference(work, label, occurrence.position))
        references[-1].count += 1
        references[-1].is_doubtful |= bool(note.doubts)
    return [Form(text, grammar, forms[place, grammar, text]) for place, grammar, text in sorted(forms)]


@lru_cache(maxsize=4096)
def _describe(feats: str, genders: str) -> tuple[tuple[int, ...], str]:
    """A form's place in its paradigm, and its grammar. The gender of its headword is not repeated."""
    features = {name: value for name, value in parse_pairs(feats).items() if (name, value) != ("Gender", genders)}
    place = tuple(order.find(features.get(name, "?").partition(",")[0]) for name, order in PARADIGM.items())
    labels = (abbreviate(name, features[name]) for name in INFLECTION if name in features)
    return place, " ".join(filter(None, labels))


def _cross_references(articles: list[Article]) -> Iterator[CrossReference]:
    found: dict[str, dict[int, Article]] = {}
    for article in articles:
        for form in article.forms:
            is_remote = letters(form.text)[:FINDING_LETTERS] != letters(article.headword)[:FINDING_LETTERS]
            if is_remote and form.text[0].isalpha():
                found.setdefault(form.text, {})[article.number] = article
    return (CrossReference(text, list(targets.values())) for text, targets in found.items())
