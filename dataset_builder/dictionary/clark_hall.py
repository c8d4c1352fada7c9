"""Clark Hall's Concise Anglo-Saxon Dictionary, which gives most entries their headword."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import log2
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ang_bocere.dictionary.resolver import respell
from ang_bocere.dictionary.variants import VOWELS
from ang_bocere.dictionary.verbs import find_simplex
from ang_bocere.files import read_text
from dataset_builder.dictionary.draft import Draft, short_gloss
from dataset_builder.sources.books import strip_gutenberg
from dataset_builder.sources.pinned import fetch

SOURCE = "clark-hall"
GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut"}
# Marks an adjective that is one only because its article names no class.
UNLABELLED = "unlabelled"
MAX_SPELLING_EDITS = 2
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
_CLASSES = {"interj": "intj"}
_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)*"
_ARTICLE = re.compile(r"(?P<sign>[+±]?)(?P<word>[^\W\d_](?:-?[^\W\d_]|\([^\W\d_]+\))*)(?P<rest>[ ,^*?].*)")
_POINTER = re.compile(r"(?:(?P<equals>==?)|\bof|\bv\.) (?P<targets>[^_=]*)$")
_TARGET = re.compile(rf"(?:^|\(\d\) |\band |, )(?P<sign>[+±]?)(?P<word>{_WORD})(?![-\w])(?: (?P<sense>[IV]+)\b)?")
_LABEL = re.compile(
    r"(?<![\w-])(?:[sw]?(?P<genders>[mfn]{1,3})(?P<plural>pl?)?|(?P<name>adj|adv|prep|conj|pron|interj|num))[.?]"
)
_STRONG = re.compile(r"(?:^|sv)\^\{?(\d)")
_VARIANT_VOWEL = re.compile(r"([aeiouyæāēīōūȳǣ]{1,2})(?:\^(\d))?")
# The short title of a text, such as CP or Mt, which is also set in italics.
_SIGLUM = re.compile(r"(?!God$|I$)[A-ZÆ][A-Za-z]{0,2}[A-Z]?|Lcd|Gen|Chr|Beow|etc\.?")
# Quotation marks hold a Latin word that the headword translates, or else its English descendant.
_LATIN = re.compile(r"‘[a-z ]{3,}(?:io|[ui]s|um|[aei]re|[ai]|tor|tas|ens)\b")
_ADVERB = re.compile(r"\badv\. -(līce|e)\b")


class Reference(NamedTuple):
    """`word` is a spelling of the target, or else one of its forms. `sense` numbers the target's, from 1."""

    word: str
    target: str
    sense: int
    is_spelling: bool


@dataclass
class ClarkHall:
    drafts: list[Draft] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    # Which numbered sense of its article a draft is.
    sense_numbers: dict[Draft, int] = field(default_factory=dict)
    # Forms that an article cites.
    cited: list[tuple[Draft, str]] = field(default_factory=list)


def read_clark_hall() -> ClarkHall:
    text = strip_gutenberg(read_text(fetch(SOURCE)[0]))
    body = text[text.index("\nā- (unemphatic") : text.index("CAMBRIDGE: PRINTED")]
    book = ClarkHall()
    for paragraph in re.sub(r"(?s)\[\[.*?\]\]", "", body).split("\n\n"):
        article = _ARTICLE.fullmatch(" ".join(re.sub(r"(?s)\[.*?\]", "", paragraph).split()))
        if article and not re.search(r"_(?:add|delete|omit|read)_", article["rest"]):
            _read_article(book, article["sign"], article["word"], article["rest"])
    return book


def _read_article(book: ClarkHall, sign: str, word: str, rest: str) -> None:
    """Clark Hall writes + for a ge- that is always there, and ± for one that may be."""
    headword, with_letters = respell(re.sub(r"\(.*?\)", "", word)), respell(re.sub("[()]", "", word))
    head, senses = _split_senses(rest)
    others = list(_other_headwords(word, rest))
    # Synonyms share an article too.
    synonyms = [other for other in others if Levenshtein.distance(other, headword) > MAX_SPELLING_EDITS]
    others = [other for other in others if other not in synonyms]
    for number, sense in enumerate(senses, 1):
        grammar, definition = _split_grammar(sense)
        bare = _without_brackets(grammar).strip()
        if pointer := _find_pointer(bare, definition):
            book.references += _references(sign, headword, pointer)
            continue
        if bare.startswith("adv.") and not _meanings(definition) and book.drafts[-1].headword == headword:
            book.drafts += _adverb(book.drafts[-1], "adv. -e")
        if not _meanings(definition):
            continue
        for synonym in synonyms:
            book.drafts += (
                _with_senses(d, [m for _, m in _meanings(definition)])
                for d in _drafts(synonym, head + grammar, definition)
            )
        for draft in _drafts(headword, head + grammar, definition):
            draft.spellings = [with_letters, *others, *_spellings(headword, head + grammar)]
            for entry in _with_and_without_prefix(draft, sign, head + grammar, definition):
                book.drafts += [entry, *_adverb(entry, definition)]
                book.sense_numbers[entry] = number
                prefix = entry.headword.removesuffix(draft.headword)
                book.cited += [(entry, prefix + form) for form in _cited_forms(headword, head + grammar)]


def _other_headwords(word: str, rest: str) -> Iterator[str]:
    """`costung, costnung` and `healf-cwic, -cucu` each give two spellings."""
    listed = re.match(r"(?:, -?[^\W\d_]+(?![.\w]))*", re.sub(r"\^\d| ?\([^)]*\)", "", rest))
    for other in listed[0].split(", ")[1:]:  # type: ignore[index]
        if not other.startswith("-") or "-" in word:
            yield respell(word.rpartition("-")[0] + other if other.startswith("-") else other)


def _split_senses(rest: str) -> tuple[str, list[str]]:
    """What stands before an article's numbered senses, and each of them."""
    first = re.match(r"((?:\([^)]*\)|(?! of )[^_=(])*?) I\. ", rest)
    head, rest = (first[1], rest[first.end() :]) if first else ("", rest)
    senses = []
    for numeral in NUMERALS[1:]:
        following = re.search(rf"(?<=[.)_?#\d]) {numeral}\. " if not first else rf" {numeral}\. ", rest)
        if not following:
            break
        senses.append(rest[: following.start()])
        rest = rest[following.end() :]
    return head + " " * bool(head), [*senses, rest]


def _split_grammar(sense: str) -> tuple[str, str]:
    """The definition begins at the first italics outside brackets."""
    grammar = re.match(r"(?:\([^)]*\)|[^_])*", sense)
    return sense[: grammar.end()], sense[grammar.end() :]  # type: ignore[union-attr]


def _without_brackets(text: str) -> str:
    text = re.sub(r"(?<=[mfn])\([mfn]+\??\)\.?", ".", text)
    return re.sub(r" ?\((?!\d\))[^()]*\)", "", text)


def _find_pointer(grammar: str, definition: str) -> re.Match[str] | None:
    """Where a sense sends the reader, if it is no word of its own."""
    before, equals, _ = grammar.partition("=")
    if equals:
        is_own = bool(definition and _LABEL.search(before))
    else:
        is_own = bool(_meanings(definition)) and not re.search(r"\b(?:pret|pres|[dg]s)\.", grammar)
    return None if is_own else _POINTER.search(re.sub(r"^.*(?= of )", "", grammar))


def _references(sign: str, word: str, pointer: re.Match[str]) -> Iterator[Reference]:
    for target in _TARGET.finditer(pointer["targets"]):
        sense = NUMERALS.index(target["sense"]) + 1 if target["sense"] in NUMERALS else 0
        is_spelling = not pointer[0].startswith("of")
        name = respell(target["word"])
        if sign != "+" and target["sign"] != "+":
            yield Reference(word, name, sense, is_spelling)
        if sign:
            yield Reference("ge" + word, "ge" + name if target["sign"] or sign == "±" else name, sense, is_spelling)


def _meanings(definition: str) -> list[tuple[str, str]]:
    """The meanings of a sense, each with the sign that says whether it has ge-."""
    meanings = []
    for part in re.split(r"(?<=[_#.)\w]): ", definition):
        sign = re.match(r"[^_]*\(([+±])\)", part)
        italics = re.findall(r"_([^_]+)_", part.replace("‘_", "_‘").replace("_,’ _", ",’ "))
        words = [w for w in re.split(r",’? ", italics[0]) if not _SIGLUM.fullmatch(w.strip(" ,;"))] if italics else []
        words = [word for word in words if not _LATIN.match(word)] or words
        if words:
            meanings.append((sign[1] if sign else "", re.sub(r" ?\(‘[^)]*\)?|[‘’]", "", ", ".join(words))))
    return meanings


def _drafts(headword: str, grammar: str, definition: str) -> Iterator[Draft]:
    """Clark Hall labels nouns by gender, and leaves verbs and most adjectives to be inferred."""
    meanings = _meanings(definition)
    first = meanings[0][1]
    texts = len(re.findall(r"(?<![A-Za-z])[A-ZÆ][A-Za-z]{0,2}(?![A-Za-z]|[#_]? \d)", definition))
    draft = Draft(headword, "", sources=[SOURCE], prominence=min(5, int(log2(texts / 2 + len(meanings)))))
    if "†" in grammar:
        draft.labels, draft.prominence = ["poetic"], draft.prominence + 1
    labels = list(_LABEL.finditer(_without_brackets(grammar)))
    is_infinitive = headword.endswith(("an", "ōn", "ēon", "ān", "ȳn")) and not labels
    if strong := _STRONG.search(grammar):
        yield replace(draft, word_class="v", verb_class=f"s{strong[1]}")
    elif (headword.endswith("n") and first.startswith("to ") and not labels) or (
        is_infinitive and _is_verb(headword, grammar)
    ):
        yield replace(draft, word_class="v", verb_class="irregular" if find_simplex(headword, "anomalous") else "weak")
    elif labels and labels[0]["genders"]:
        yield _noun(draft, labels[0], grammar, first)
    elif labels:
        names = dict.fromkeys(label["name"] for label in labels if label["name"])
        yield from (replace(draft, word_class=_CLASSES.get(name, name)) for name in list(names)[:2])
    elif (headword.endswith(("e", "a", "um")) and re.match(r"\w+ly\b", first)) or headword.endswith("līce"):
        yield replace(draft, word_class="adv")
    elif headword[0].isupper() and not headword.endswith(("isc", "lic", "en")):
        yield replace(draft, word_class="name")
    else:
        yield replace(draft, word_class="adj", labels=[*draft.labels, UNLABELLED])


def _is_verb(headword: str, grammar: str) -> bool:
    return headword.endswith("an") or bool(re.search(r"\b(?:anv|swv|wv|tr|intr|pres|pret)\.", grammar))


def _noun(draft: Draft, label: re.Match[str], grammar: str, meaning: str) -> Draft:
    rarer = re.search(rf"\b{label['genders']}\. \(([mfn]{{1,2}})\.?\)", grammar)
    genders = [GENDERS[letter] for letter in label["genders"] + (rarer[1] if rarer else "")]
    labels = [*draft.labels, "plural"] if label["plural"] else draft.labels
    if not draft.headword[0].isupper():
        return replace(draft, word_class="n", genders=genders, labels=labels)
    if label["plural"] or re.fullmatch(r"(?:the )?[A-Z]\w+", meaning):
        return replace(
            draft, word_class="name", genders=genders, labels=labels, name_type="NORP" * bool(label["plural"])
        )
    return replace(draft, headword=draft.headword.lower(), word_class="n", genders=genders)


def _spellings(headword: str, grammar: str) -> Iterator[str]:
    """`(ē, ȳ)` gives other vowels for the root, `(e^2)` for the second syllable, and `(burh)` a whole spelling."""
    vowels = list(VOWELS.finditer(headword))
    prefix = re.match("(?:ā|be|for|ge|of|on|tō|un|oð|ofer|under|ymb|wið|ðurh)(?=.*[aeiouyæāēīōūȳǣ].*[aeiou])", headword)
    root = len(VOWELS.findall(prefix[0])) if prefix else 0
    for bracket in re.findall(r"\(([^()]*)\)", grammar.partition(".")[0] + ")"):
        for item in re.split("[,;] ", bracket):
            if variant := _VARIANT_VOWEL.fullmatch(item):
                place = int(variant[2]) - 1 if variant[2] else root
                if place < len(vowels):
                    yield headword[: vowels[place].start()] + variant[1] + headword[vowels[place].end() :]
            elif re.fullmatch(_WORD, item) and item[0] == headword[0] and abs(len(item) - len(headword)) < 3:
                yield respell(item)


def _cited_forms(headword: str, grammar: str) -> list[str]:
    cited = re.findall(r"\b(?:[gd]+s|nap|[gd]p|pret|pp|[sp][gl]|comp|sup|superl)\. ([^\W\d_]{3,})(?![.(\w-])", grammar)
    return [respell(form) for form in cited if form[0] == headword[0]]


def _with_and_without_prefix(draft: Draft, sign: str, grammar: str, definition: str) -> Iterator[Draft]:
    meanings = _meanings(definition)
    if opening := re.search(r"\(([+±])\)", grammar):
        meanings[0] = opening[1], meanings[0][1]
    plain = [meaning for mark, meaning in meanings if mark != "+"]
    marked = [meaning for mark, meaning in meanings if mark or sign]
    if sign != "+":
        yield _with_senses(draft, plain or marked)
    # The e-text has (+) for some of the daggers that mark a poetic sense of a noun.
    if sign or (marked and draft.word_class == "v"):
        spellings = ["ge" + spelling for spelling in draft.spellings]
        yield _with_senses(replace(draft, headword="ge" + draft.headword, spellings=spellings), marked)


def _with_senses(draft: Draft, meanings: list[str]) -> Draft:
    copies = {name: list(value) for name, value in vars(draft).items() if isinstance(value, list)}
    return replace(draft, **copies, gloss=short_gloss(", ".join(meanings[:1])), senses="; ".join(meanings))  # type: ignore[arg-type]


def _adverb(adjective: Draft, definition: str) -> Iterator[Draft]:
    """An adverb may only be noted at the end of its adjective's article."""
    if adjective.word_class == "adj" and (ending := _ADVERB.search(definition)):
        stem = adjective.headword.removesuffix("lic") if ending[1] == "līce" else adjective.headword
        gloss = _adverb_of(adjective.gloss.partition(",")[0])
        stem = stem.removesuffix("e") if ending[1] == "e" else stem
        yield Draft(stem + ending[1], "adv", gloss=gloss, senses=gloss, sources=[SOURCE], prominence=1)


def _adverb_of(adjective: str) -> str:
    if " " in adjective or adjective.endswith("ly"):
        return f"in a way that is {adjective}"
    rules = [
        ("(?<=[^aeiou])y$", "ily"),
        ("(?<=[bp])le$", "ly"),
        ("ic$", "ically"),
        ("ll$", "lly"),
        ("ue$", "uly"),
        ("$", "ly"),
    ]
    return next(re.sub(old, new, adjective) for old, new in rules if re.search(old, adjective))
