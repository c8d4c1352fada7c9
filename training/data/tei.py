"""Read the tagged words of a TEI file."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

import regex

from ang_bocere.errors import InputError
from ang_bocere.formats.markup import Element, local_name, parse_xml
from ang_bocere.formats.tei import text_of
from ang_bocere.formats.tei_rules import ALTERNATIVES, BLOCKS, LEFT_OUT, are_joined, preferred_children
from ang_bocere.ud.sentence import BLANK, NO_SPACE, Sentence, Word
from ang_bocere.ud.universal import UD_TAGS

TOKENS = ("w", "pc", "c")
TAG_ATTRIBUTES = ("pos", "type", "ana")
_ENDS_SENTENCE = BLOCKS | {"stage"}
_LAST_SETTABLE_LINE = 2**16 - 2
_BARE_TOKEN = regex.compile(r"(?P<word>\w+)|\S")


def read_tagged_tei(data: bytes, source: str) -> tuple[list[Sentence], bool]:
    """The sentences, and whether the file marks any. If it does not, they are its paragraphs."""
    root = parse_xml(data, source)
    groups = groupby(_tokens(root, _holds_tokens(root)), lambda token: token is None)
    runs = [[token for token in group if token is not None] for is_end, group in groups if not is_end]
    words = [token for run in runs for token in run if local_name(token) == "w"]
    uses = {name: sum(bool(word.get(name)) for word in words) for name in TAG_ATTRIBUTES}
    # An attribute that few words have, such as type="abbr", is no tagset.
    attributes = [name for name, count in uses.items() if 2 * count > max(uses.values())]
    has_upos = attributes[:1] == ["pos"] and are_upos(word.get("pos", BLANK) for word in words)
    xpos_attribute = next(iter(attributes[has_upos:]), "")

    sentences = []
    for run in runs:
        sentence = Sentence([_word(token, has_upos, xpos_attribute, source) for token in run], line=run[0].sourceline)
        for word, (token, following) in zip(sentence.words, pairwise(run), strict=False):
            is_closing_mark = local_name(following) != "w" and following.get("join") is None
            if are_joined(token, following) or is_closing_mark:
                word.misc = NO_SPACE
        sentences.append(sentence)
    return sentences, bool(root.xpath("//*[local-name() = 's' or @unit = 'sentence']"))


def are_upos(tags: Iterable[str]) -> bool:
    """Whether most are UD's. The others are then slips, which the check reports."""
    is_ud = [tag in UD_TAGS for tag in tags if tag != BLANK]
    return 2 * sum(is_ud) > len(is_ud)


def _tokens(element: Element, among_tokens: bool) -> Iterator[Element | None]:
    """The tokens with any text, and `None` wherever a sentence must end. A block without tokens is not read."""
    name = local_name(element)
    if name in TOKENS and (element.get("pos") or element.find(".//{*}w") is None):
        if text_of(element).strip():
            yield element
        if element.get("unit") == "sentence":
            yield None
    elif name and name not in LEFT_OUT:
        edge = [None] if name in _ENDS_SENTENCE else []
        yield from edge
        among_tokens = _holds_tokens(element) if edge else among_tokens
        yield from _unmarked(element.text if among_tokens else "", element)
        for child in _children_to_read(element):
            yield from _tokens(child, among_tokens)
            yield from _unmarked(child.tail if among_tokens else "", child)
        yield from edge


def _holds_tokens(element: Element) -> bool:
    """Those of the blocks inside it do not count."""
    return any(_is_tokenised(child) for child in element if local_name(child) not in _ENDS_SENTENCE)


def _is_tokenised(element: Element) -> bool:
    name = local_name(element)
    return name in TOKENS or (name not in LEFT_OUT and _holds_tokens(element))


def _children_to_read(element: Element) -> list[Element]:
    """Of alternatives, one with tokens goes before the editor's choice."""
    children = preferred_children(element)
    if local_name(element) in ALTERNATIVES:
        return [child for child in (*children, *element) if _is_tokenised(child)][:1] or children
    return children


def _unmarked(text: str | None, near: Element) -> Iterator[Element]:
    """Punctuation and words that stand bare among the tokens, as tokens without annotation."""
    for match in _BARE_TOKEN.finditer(text or ""):
        token = near.makeelement("w" if match["word"] else "pc")
        token.text, token.sourceline = match[0], min(near.sourceline, _LAST_SETTABLE_LINE)
        yield token


def _word(token: Element, has_upos: bool, xpos_attribute: str, source: str) -> Word:
    def cell(text: str | None) -> str:
        return unicodedata.normalize("NFC", " ".join((text or "").split())) or BLANK

    head, morphology = token.get("head"), token.get("msd", "")
    if head is not None and not head.isdecimal():
        raise InputError(f"{source}:{token.sourceline}: the head {head!r} is not a number; give its place in the <s>")
    return Word(
        form=cell(text_of(token)),
        lemma=cell(token.get("lemma")),
        upos=cell(token.get("pos")) if has_upos else BLANK,
        xpos=cell(xpos_attribute and token.get(xpos_attribute, "").lstrip("#")),
        feats=cell(morphology) if "=" in morphology else BLANK,
        head=None if head is None else int(head),
        deprel=cell(token.get("deprel")),
        line=token.sourceline,
    )
