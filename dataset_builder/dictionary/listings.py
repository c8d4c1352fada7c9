"""Four dictionaries as one table of forms, in the treebank's conventions for lemmas."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ang_bocere.dictionary.resolver import respell
from ang_bocere.files import read_text
from ang_bocere.ud.sentence import BLANK
from dataset_builder.sources.books import strip_gutenberg
from dataset_builder.sources.pinned import fetch, load_table

TABLE = load_table(__file__, "listings")
DICTIONARIES = ("clark-hall", "wiktionary", "unimorph", "tichy")
MAX_GLOSS_LENGTH = 40

_ENTRY = re.compile(r"(?P<sign>[+±]?)(?P<headword>[^\W\d_]+(?:-[^\W\d_]+)*)(?P<class>\^\d)?[*?]?(?P<rest>[ ,].*)")
_CROSS_REFERENCE = re.compile(r"[^_=]{0,30}(?:=|\b(?P<inflected>of|v\.)) (?:\(1\) )?(?P<target>[+±]?[^\W\d_]+)(?!-)\b")
# The short title of a text, such as CP or Mt, which Clark Hall also sets in italics.
_SIGLUM = re.compile(r"(?!God$|I$)[A-ZÆ][A-Za-z]{0,2}")
_POINTER = re.compile("(form|spelling|participle|inflection) of")
_GRAMMAR = re.compile(r"\b(?:(?P<genders>[mfn]{1,3})(?:pl?)?|(?P<word_class>adj|adv|prep|conj|pron|interj|num))\.")


class Listing(NamedTuple):
    """A form of a lemma. `traits` lists whatever else the source says of it, separated by `|`."""

    form: str
    lemma: str
    upos: str
    traits: str
    gloss: str
    source: str


def read_dictionaries() -> list[Listing]:
    entries = [*_read_clark_hall(), *_read_wiktionary(), *_read_unimorph(), *_read_tichy()]
    respelled = [e._replace(form=respell(e.form), lemma=respell(e.lemma)) for e in entries]
    # Wiktionary gives the plain sense first, where Clark Hall often gives the oldest.
    plain = {(e.lemma, e.upos) for e in respelled if e.source == "wiktionary" and e.gloss != BLANK}
    respelled = [
        e._replace(gloss=BLANK) if e.source != "wiktionary" and (e.lemma, e.upos) in plain else e for e in respelled
    ]
    return [entry for entry in dict.fromkeys(respelled) if entry.form.isalpha() and entry.lemma.isalpha()]


def source_rows(source: str, index: int = 0) -> Iterator[list[str]]:
    return (line.split("\t") for line in read_text(fetch(source)[index]).splitlines() if "\t" in line)


def _shorten(gloss: str) -> str:
    """The first sense or two, without remarks."""
    senses = re.split(r"\s*[,;:]\s*", re.sub(r"\s*\([^)]*\)?|[‘’?|=]", "", gloss).strip(" ."))
    senses = [sense for sense in senses if sense and not _SIGLUM.fullmatch(sense)]
    shorter = (", ".join(senses[:count]) for count in (2, 1))
    return next((gloss for gloss in shorter if 0 < len(gloss) <= MAX_GLOSS_LENGTH), BLANK)


def _read_clark_hall() -> Iterator[Listing]:
    text = strip_gutenberg(read_text(fetch("clark-hall")[0]))
    body = text[text.index("\nā- (unemphatic") : text.index("CAMBRIDGE: PRINTED")]
    for paragraph in body.split("\n\n"):
        entry = _ENTRY.fullmatch(" ".join(re.sub(r"(?s)\[.*?\]", "", paragraph).split()))
        if not entry or re.search(r"_(?:add|delete|omit|read)_", entry["rest"]):
            continue
        headword = _with_prefix(entry["sign"] + entry["headword"])
        for sense in re.split(r" I{1,3}V?\.(?= )", entry["rest"]):
            grammar, _, definition = sense.partition("_")
            gloss = _shorten(definition.partition("_")[0])
            if reference := _CROSS_REFERENCE.match(grammar):
                kind = "inflected" if reference["inflected"] else "variant"
                yield Listing(headword, _with_prefix(reference["target"]), BLANK, kind, BLANK, "clark-hall")
            elif definition:
                for upos, traits in _word_classes(headword, grammar, definition, entry["class"]):
                    yield Listing(headword, headword, upos, traits, gloss, "clark-hall")


def _with_prefix(headword: str) -> str:
    """Clark Hall writes + for a ge- that is always there, and ± for one that is optional."""
    return headword.replace("+", "ge").replace("±", "")


def _word_classes(headword: str, grammar: str, definition: str, strong: str | None) -> list[tuple[str, str]]:
    """Clark Hall labels nouns by gender, and leaves verbs and most adjectives to be inferred."""
    if strong or (headword.endswith("n") and re.match(r"\W*to\b", definition)):
        return [("VERB", "strong" if strong else BLANK)]
    classes = [
        ("NOUN", "|".join(TABLE["genders"][letter] for letter in label["genders"]))
        if label["genders"]
        else (TABLE["word_classes"][label["word_class"]], BLANK)
        for label in _GRAMMAR.finditer(grammar)
    ]
    return classes[:2] or [("ADV" if re.match(r"\W*\w+ly\b", definition) and headword[-1] == "e" else "ADJ", BLANK)]


def _read_wiktionary() -> Iterator[Listing]:
    for spellings, article in source_rows("wiktionary"):
        title, *forms = spellings.split("|")
        word_class, sense = (re.search(rf"<{tag}>(.*?)</{tag}>", article) for tag in ("i", "li"))
        if not word_class or not sense or not (upos := TABLE["word_classes"].get(word_class[1])):
            continue
        # Titles have no length marks, and the paradigm does.
        lemma = next((form for form in sorted(forms) if _bare(form) == title), title)
        gloss = BLANK if _POINTER.search(sense[1]) else sense[1]
        yield Listing(lemma, lemma, upos, BLANK, _shorten(html.unescape(gloss)), "wiktionary")
        for form in sorted(forms):
            yield Listing(form, lemma, upos, "inflected", BLANK, "wiktionary")


def _bare(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _read_unimorph() -> Iterator[Listing]:
    rows = [row for row in source_rows("unimorph") if len(row) == 3]
    marked = {_bare(form): form for lemma, form, _ in reversed(rows) if _bare(form) == lemma}
    for lemma, form, tags in rows:
        word_class, *traits = tags.split(";")
        traits += word_class.split(".")[1:]
        upos = TABLE["word_classes"][word_class.split(".")[0]]
        traits = [TABLE["genders"].get(trait, trait) for trait in traits]
        yield Listing(form, marked.get(lemma, lemma), upos, "|".join(traits), BLANK, "unimorph")


def _read_tichy() -> Iterator[Listing]:
    for _, headword, _, *flags in source_rows("tichy"):
        raised = [name for name, flag in zip(TABLE["tichy_flags"], flags, strict=False) if flag == "1"]
        traits = "|".join(name for name in raised if not name.isupper()) or BLANK
        for upos in filter(str.isupper, raised):
            yield Listing(headword.lower(), headword.lower(), upos, traits, BLANK, "tichy")
    for row in source_rows("tichy", 1):
        if len(row) > 11 and (upos := TABLE["word_classes"].get(row[11])):
            yield Listing(row[3].lower(), row[1].lower(), upos, "inflected", BLANK, "tichy")
