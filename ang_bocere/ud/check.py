"""Find the faults in CoNLL-U. The command, the parser, the scorer and the trainer all check with this."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from ang_bocere.errors import InputError
from ang_bocere.files import read_text
from ang_bocere.ud.conllu import Fault, parse_conllu, read_conllu
from ang_bocere.ud.marks import CHECKED, ENTITIES, NO, YES, answer
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from ang_bocere.ud.trees import find_cycle
from ang_bocere.ud.universal import ROOT, UD_RELATIONS, UD_TAGS, UD_VALUES

_RELATION = re.compile(r"([a-z]+)(?::[a-z]+)?")
_VALUE = "[A-Z0-9][A-Za-z0-9]*"
_FEATURE = re.compile(rf"[A-Z][A-Za-z0-9]*(?:\[[a-z0-9]+\])?={_VALUE}(?:,{_VALUE})*")
_GLOSSED = re.compile(r"""[‘“„].*[’”“]|(?:^|\s)(['"]).+\1|\s[(\[=]|\([A-Z]{2,}\)""")

# A line, a problem and its mend.
Finding = tuple[int, str, str]


@dataclass(frozen=True)
class Inventory:
    """The labels that a file may use. Without a list of relations, any of UD's will do, with any subtype."""

    upos: Collection[str] = UD_TAGS
    relations: Collection[str] | None = None
    features: Collection[str] | None = None

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "Inventory":
        """A corpus's own labels."""
        words = [word for sentence in sentences for word in sentence.words]
        features = frozenset(feature for word in words for feature in word.feats.split("|"))
        return cls(frozenset(w.upos for w in words), frozenset(w.deprel for w in words), features)


UD = Inventory()


def check(text: str, source: str, inventory: Inventory | None = UD) -> tuple[list[Sentence], list[Fault]]:
    """The sentences of a CoNLL-U text, and all its faults in order. A blank cell is no fault."""
    faults: list[Fault] = []
    sentences = list(parse_conllu(text, source, on_fault=faults.append))
    first_uses: dict[str, int] = {}
    for sentence in sentences:
        findings = list(check_sentence(sentence, inventory))
        if (sent_id := sentence.get("sent_id")) and first_uses.setdefault(sent_id, sentence.line) != sentence.line:
            findings.append((sentence.line, f"line {first_uses[sent_id]} has the same sent_id", "give each its own"))
        faults += [Fault.at(source, line, sentence, problem, mend) for line, problem, mend in findings]
    return sentences, sorted(faults)


def read_inventory(corpus: Path | None) -> Inventory:
    return Inventory.of(read_conllu(corpus)) if corpus else UD


def read_checked(path: Path, inventory: Inventory | None = UD) -> list[Sentence]:
    """The sentences of a file that has some, and has no faults."""
    sentences, faults = check(read_text(path), str(path), inventory)
    if faults:
        others = f" (`bocere check` lists all {len(faults)} faults)" if len(faults) > 1 else ""
        raise InputError(f"{faults[0]}{others}")
    if not sentences:
        raise InputError(f"{path}: holds no sentences; give a CoNLL-U file")
    return sentences


def check_sentence(sentence: Sentence, inventory: Inventory | None = UD) -> Iterator[Finding]:
    """Without an inventory, only the tree is checked."""
    yield from check_tree(sentence)
    if inventory is None:
        return
    for word in sentence.words:
        findings = [*_check_labels(word.upos, word.feats, word.deprel, inventory), *_check_lemma(word)]
        yield from ((word.line, problem, mend) for problem, mend in findings)
    for mark in (CHECKED, ENTITIES):
        if (said := answer(sentence, mark)) is not None and said not in YES | NO:
            yield sentence.line, f"`# {mark}` says {said!r}, which is neither yes nor no", f"write `# {mark} = yes`"
    text = sentence.get("text")
    if text is not None and "".join(text.split()) != "".join(sentence.text.split()):
        yield sentence.line, "`# text` does not match the forms", f"write `# text = {sentence.text}`"


def check_tree(sentence: Sentence, *, own_root: bool = False) -> Iterator[Finding]:
    """The heads that are given must be part of one tree.

    With `own_root`, head 0 may have a relation from outside UD, such as PROIEL's `pred`.
    """
    words = sentence.words
    heads = [0]
    roots = []
    for number, word in enumerate(words, start=1):
        in_range = (word.head or 0) <= len(words)
        heads.append((word.head or 0) if in_range else 0)
        relation = word.deprel.partition(":")[0].lower()
        is_called_root = relation == ROOT or (own_root and word.head == 0 and relation not in UD_RELATIONS)
        if word.head == 0 or (word.head is None and is_called_root):
            roots.append(number)
        if not in_range:
            yield word.line, f"HEAD {word.head} is past the last word", f"give a number from 0 to {len(words)}"
        elif word.head is not None and word.deprel != BLANK and (word.head == 0) != is_called_root:
            yield word.line, f"HEAD {word.head} has DEPREL {word.deprel}", "`root` and head 0 go together"
    for number in roots[1:]:
        yield (
            words[number - 1].line,
            "the sentence has a second root",
            f"attach it to word {roots[0]}, or split the sentence",
        )
    has_cycle = False
    while cycle := find_cycle(heads):
        path = " → ".join(map(str, [*cycle, cycle[0]]))
        yield words[cycle[0] - 1].line, f"the heads form a cycle, {path}", "attach one of these words elsewhere"
        heads[cycle[0]], has_cycle = 0, True
    could_be_root = any(word.head is None and word.deprel == BLANK for word in words)
    if not roots and not could_be_root and any(word.head is None for word in words) and not has_cycle:
        yield words[0].line, "no word can be the root", "give one word the relation `root`"


@lru_cache(maxsize=2**14)
def _check_labels(upos: str, feats: str, deprel: str, inventory: Inventory) -> list[tuple[str, str]]:
    findings = []
    if upos != BLANK and upos not in inventory.upos:
        findings.append((f"UPOS {upos!r} is unknown", _suggest(upos, inventory.upos)))
    if deprel != BLANK:
        relation = _RELATION.fullmatch(deprel)
        is_ud = relation is not None and relation[1] in UD_RELATIONS
        if not (is_ud if inventory.relations is None else deprel in inventory.relations):
            findings.append((f"DEPREL {deprel!r} is unknown", _suggest(deprel, inventory.relations or UD_RELATIONS)))
    features = [] if feats == BLANK else feats.split("|")
    names = [feature.partition("=")[0].lower() for feature in features]
    findings += [finding for feature in features for finding in _check_feature(feature, inventory)]
    if len(set(names)) < len(names):
        findings.append((f"FEATS {feats!r} gives a feature twice", "keep one, or list the values like Case=Acc,Nom"))
    elif names != sorted(names):
        findings.append(("FEATS is out of order", f"write {'|'.join(sorted(features, key=str.lower))}"))
    return findings


def _check_feature(feature: str, inventory: Inventory) -> Iterator[tuple[str, str]]:
    name, _, values = feature.partition("=")
    if inventory.features is not None:
        if feature not in inventory.features:
            yield f"the feature {feature!r} is unknown", _suggest(feature, inventory.features)
    elif not _FEATURE.fullmatch(feature):
        yield f"the feature {feature!r} is malformed", "write it like Case=Nom, with | between features"
    elif (listed := values.split(",")) != (ordered := sorted(set(listed), key=str.lower)):
        yield f"the values of {name} are repeated or out of order", f"write {name}={','.join(ordered)}"
    elif name in UD_VALUES:
        for value in listed:
            if value not in UD_VALUES[name]:
                yield f"{name} has the unknown value {value!r}", _suggest(value, UD_VALUES[name])


def _check_lemma(word: Word) -> Iterator[tuple[str, str]]:
    if _GLOSSED.search(word.lemma) and not _GLOSSED.search(word.form):
        yield f"LEMMA {word.lemma!r} is more than a headword", "keep the headword, and move a gloss to Gloss= in MISC"


def _suggest(label: str, known: Collection[str]) -> str:
    by_lower_case = {name.lower(): name for name in sorted(known)}
    closest = get_close_matches(label.lower(), by_lower_case, n=1)
    return f"did you mean {by_lower_case[closest[0]]}?" if closest else "use one of " + ", ".join(sorted(known)[:40])
