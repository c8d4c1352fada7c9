"""Wiktionary, Tichý's list of Bosworth-Toller's headwords, and UniMorph."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from ang_bocere.dictionary.resolver import respell
from ang_bocere.dictionary.variants import unmark
from dataset_builder.dictionary.draft import Draft, short_gloss
from dataset_builder.dictionary.listings import TABLE, source_rows

_CLASSES = {
    "NOUN": "n", "VERB": "v", "ADJ": "adj", "ADV": "adv", "PROPN": "name", "INTJ": "intj", "ADP": "prep",
    "SCONJ": "conj", "NUM": "num", "PRON": "pron", "DET": "pron", "PART": "part",
}  # fmt: skip
_POINTER = re.compile(r"(form|spelling|participle|inflection|degree|singular|plural|tense|[Ss]ynonym) of\b")
_NAME_TYPES = {
    "PERSON": re.compile(r"given name|\b(?:god|goddess|king|apostle|biblical)\b", re.IGNORECASE),
    "LOC": re.compile(r"\b(?:city|town|river|island|country|kingdom|county|region|sea|village|continent)\b"),
}


class Page(NamedTuple):
    """One word class on a page of Wiktionary. It may hold several homographs, whose forms are mixed."""

    # The title with each set of length marks that the forms show.
    headwords: list[str]
    word_class: str
    senses: list[str]
    forms: list[str]


def read_wiktionary() -> Iterator[Page]:
    for spellings, article in source_rows("wiktionary"):
        title, *forms = map(respell, spellings.split("|"))
        forms = sorted(form for form in forms if form.isalpha())
        headwords = [
            form for form in forms if unmark(form) == title.lower() and form[0].isupper() == title[0].isupper()
        ]
        for name, items in re.findall(r"<i>(.*?)</i><br><ol>(.*?)</ol>", article):
            senses = [html.unescape(sense) for sense in re.findall("<li>(.*?)</li>", items)]
            senses = [" ".join(sense.split()) for sense in senses if not _POINTER.search(sense)]
            if senses and title.isalpha() and name in TABLE["word_classes"]:
                yield Page(headwords or [title], _CLASSES[TABLE["word_classes"][name]], senses, forms)


def draft_of_page(page: Page) -> Draft:
    senses = "; ".join(page.senses)
    draft = Draft(page.headwords[0], page.word_class, senses=senses, sources=["wiktionary"], prominence=1)
    draft.gloss = short_gloss(page.senses[0])
    if page.word_class == "name":
        draft.name_type = next((name for name, pattern in _NAME_TYPES.items() if pattern.search(senses)), "")
        draft.gloss = draft.headword if "given name" in draft.gloss else draft.gloss.partition(",")[0]
    return draft


def read_tichy() -> Iterator[Draft]:
    for number, headword, _, *flags in source_rows("tichy"):
        raised = [name for name, flag in zip(TABLE["tichy_flags"], flags, strict=False) if flag == "1"]
        genders = [name for name in raised if name in TABLE["genders"].values()]
        for upos in filter(str.isupper, raised):
            if (word := respell(headword.lower())).isalpha():
                yield Draft(word, _CLASSES[upos], genders=genders, bosworth_toller=number, sources=["tichy"])


def read_inflected_forms() -> Iterator[tuple[str, str, str, str]]:
    """A lemma, its word class, one of its forms and the source, from UniMorph and Tichý's irregular nouns."""
    for lemma, form, tags in (row for row in source_rows("unimorph") if len(row) == 3 and row[2]):
        yield respell(lemma), _CLASSES[TABLE["word_classes"][re.split("[;.]", tags)[0]]], respell(form), "unimorph"
    for row in source_rows("tichy", 1):
        if len(row) > 11 and row[11] == "noun":
            yield respell(row[1].lower()), "n", respell(row[3].lower()), "tichy"
