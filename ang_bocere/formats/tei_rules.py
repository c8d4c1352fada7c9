"""What each TEI element means to a reader of the text. `docs/editions.md` names every rule that leaves text out."""

import re

from ang_bocere.formats.markup import Element, all_text, local_name
from ang_bocere.lang.recognition import Verdict, judge

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

LEFT_OUT = frozenset(
    """teiHeader facsimile standOff note noteGrp del surplus fw bibl biblStruct biblFull listBibl desc figure
    witDetail wit listWit listApp metamark certainty precision respons interp interpGrp span spanGrp index fs
    gloss""".split()
)
# The types of `<div>` that hold the editor's own words.
EDITORIAL_TYPES = frozenset("apparatus commentary bibliography glossary notes".split())
# An element that holds alternatives, and those that give way to another if there is one.
ALTERNATIVES = frozenset({"choice", "app", "rdgGrp"})
SECOND_BEST = frozenset({"abbr", "am", "sic", "orig", "rdg", "rdgGrp"})
# These give way to their partner outside a `<choice>` too, if it stands right beside them.
PARTNERS = {"am": "ex", "abbr": "expan", "sic": "corr", "orig": "reg"}
# White space directly inside these only lays out the XML.
CONTAINERS = ALTERNATIVES | {"subst"}

# Each of these ends a sentence.
BLOCKS = frozenset(
    """p ab head s div div0 div1 div2 div3 div4 div5 div6 div7 item cell row sp speaker trailer closer opener text
    body front back group floatingText byline dateline salute signed postscript argument epigraph u label list
    table titlePage titlePart docTitle docAuthor docImprint docDate docEdition castList castItem sourceDoc surface
    surfaceGrp entry TEI TEI.2 teiCorpus""".split()
)
LINES = frozenset("l lg line zone stage addrLine".split())
# These hold whole words, so two of them never make one.
PHRASES = frozenset(
    """w phr cl name persName placeName geogName orgName forename surname addName roleName genName nameLink rs
    settlement region country num measure date time term title foreign quote q said cit mentioned soCalled""".split()
)
# These may stand anywhere, even inside a word.
INLINE = frozenset(
    """hi emph seg c m pc g add supplied unclear damage restore retrace mod secl abbr am ex expan sic corr orig reg
    lem rdg ref distinct rhyme fallback""".split()
)
KNOWN = LEFT_OUT | CONTAINERS | BLOCKS | LINES | PHRASES | INLINE

# The languages that editions are translated into.
MODERN_LANGUAGES = frozenset("en eng de deu ger fr fra fre it ita es spa nl nld dut da sv no pl pt ru ja".split())
_RAISED = re.compile(r"\bsup(?:er(?:script)?)?\b", re.IGNORECASE)
_NOTE_MARK = re.compile(r"[\[(]?(?:[0-9]{1,4}|[a-z]|[*†‡]{1,3})[\])]?")


def language(element: Element) -> str:
    """The language that an element itself declares. TEI P4 has `lang`."""
    return (element.get(XML_LANG) or element.get("lang") or "").lower().partition("-")[0]


def preferred_children(element: Element) -> list[Element]:
    """All of an element's children or, of alternatives, the one to read."""
    if local_name(element) not in ALTERNATIVES:
        return list(element)
    children = [child for child in element if local_name(child)]
    return sorted(children, key=lambda child: (local_name(child) in LEFT_OUT, local_name(child) in SECOND_BEST))[:1]


def are_joined(first: Element, second: Element) -> bool:
    """Whether either of two tokens says that no space parts them."""
    return first.get("join") in ("right", "both") or second.get("join") in ("left", "both")


def is_left_out(element: Element, name: str) -> bool:
    if name in LEFT_OUT:
        is_restored = name == "del" and local_name(element.getparent()) == "restore"
        return not is_restored and not (name == "gloss" and language(element) == "ang")
    if name in PARTNERS:
        # The space in a bare <orig> is the scribe's, inside what the editor reads as one word.
        return _has_partner(element, name) or (name == "orig" and all_text(element).isspace())
    if name == "app":
        # One that points to its lemma repeats words of the text.
        return element.get("from") is not None
    return not name or (name.startswith("div") and element.get("type", "").lower() in EDITORIAL_TYPES)


def _has_partner(element: Element, name: str) -> bool:
    if name == "am" and any(local_name(ancestor) == "expan" for ancestor in element.iterancestors()):
        return True
    before, after = element.getprevious(), element.getnext()
    return local_name(element.getparent()) not in ALTERNATIVES and (
        (local_name(after) == PARTNERS[name] and not element.tail)
        or (local_name(before) == PARTNERS[name] and not before.tail)
    )


def is_old_english(element: Element) -> bool:
    """By its own declaration or by its words."""
    return language(element) == "ang" or judge(all_text(element)) is Verdict.OLD


def is_translation(element: Element, name: str) -> bool:
    """Whether part of a text says that it is a translation, and nothing in it says otherwise."""
    if language(element) not in MODERN_LANGUAGES and element.get("type") != "translation":
        return False
    if name in ("TEI", "TEI.2", "teiCorpus", "body") or (name == "text" and local_name(element.getparent()) != "group"):
        return False
    return not any(language(inner) == "ang" for inner in element.iter("{*}*")) and not is_old_english(element)


def is_raised(element: Element, name: str) -> bool:
    return name == "hi" and any(_RAISED.search(element.get(key, "")) for key in ("rend", "rendition", "style"))


def is_note_mark(element: Element, name: str) -> bool:
    """A link that shows only a number, a letter or a dagger."""
    return name == "ref" and _NOTE_MARK.fullmatch(all_text(element).strip()) is not None
