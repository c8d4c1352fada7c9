"""Read a reviser's answer, and make its corrections. docs/data.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.sentence import BLANK, Word, format_pairs, parse_pairs
from ang_bocere.ud.universal import PUNCT, ROOT, UD_TAGS
from dataset_builder.revised.codes import apply_code, is_code, is_verbal, without_verbal
from dataset_builder.revised.sheet import Refusal, Sheet

# Those of docs/annotation.md.
RELATIONS = frozenset(
    """acl acl:relcl advcl advmod amod appos aux aux:pass case cc cc:preconj ccomp compound conj cop csubj csubj:pass
    dep det det:poss discourse dislocated expl fixed flat flat:foreign iobj list mark nmod nsubj nsubj:pass nummod obj
    obl obl:agent obl:arg obl:lmod obl:tmod orphan parataxis root vocative xcomp""".split()
)
SHORT_RELATIONS = {
    "relcl": "acl:relcl", "poss": "det:poss", "lmod": "obl:lmod", "tmod": "obl:tmod", "agent": "obl:agent",
    "preconj": "cc:preconj", "foreign": "flat:foreign",
}  # fmt: skip
NAME_CODES = {
    "PER": "B-PERSON", "LOC": "B-LOC", "NORP": "B-NORP", "PER+": "I-PERSON", "LOC+": "I-LOC", "NORP+": "I-NORP",
    "O": BLANK,
}  # fmt: skip
VERBS = ("VERB", "AUX")
AGREEING = ("det", "det:poss", "amod", "nummod")
AGREEMENT = ("Case", "Number", "Gender")
_LINE = re.compile(r"(\d+):(?!\S)(.*)|all\s+(\S+)(.*)")
_ITEM = re.compile(r'"[^"]*"|[^\s,;"]+')
_ARC = re.compile(r"(?:(\d+)\.)?(\d+):(.*)")


@dataclass
class Edit:
    """What was asked for one word. `entry` is a candidate's number, a headword, or `+` and a new headword."""

    entry: str = ""
    gloss: str = ""
    mends_gloss: bool = False
    layers: set[str] = field(default_factory=set)


class Answer:
    """Makes the corrections in `sheet`. `rival` holds other labels for the same words, which `b` takes."""

    def __init__(self, sheet: Sheet, rival: Sheet | None = None) -> None:
        self.sheet, self._rival = sheet, rival
        self.edits: dict[int, Edit] = {}
        self.read: set[int] = set()
        self.skipped: set[int] = set()
        self._agreeing = {word.line for word in sheet.words if agrees(word, sheet.head(word))}

    def take(self, text: str) -> None:
        """Later lines overrule earlier ones, but a line for `all` of a form yields to any line for a sentence."""
        lines = sorted(filter(None, map(str.strip, text.splitlines())), key=lambda line: not line.startswith("all"))
        if faults := [fault for line in lines for fault in self._take_line(line)]:
            raise Refusal(*faults)
        for word in self.sheet.words:
            word.feats = word.feats if word.upos in VERBS else without_verbal(word.feats)

    def has_set(self, word: Word, layer: str) -> bool:
        return word.line in self.edits and layer in self.edits[word.line].layers

    def _take_line(self, line: str) -> Iterator[str]:
        if not (match := _LINE.fullmatch(line)) or (match[1] and int(match[1]) not in self.sheet.by_sentence):
            yield f"{line!r}: start with a sentence's number, a colon and a space, or with `all FORM`"
            return
        sentence, norm = int(match[1] or 0), SPELLING.fold(match[3] or "")
        words = [word for word in self.sheet.at.values() if not sentence and SPELLING.fold(word.form) == norm]
        self.read.add(sentence)
        for item in _ITEM.findall(match[2] or match[4] or ""):
            if item in ("ok", "skip"):
                self.skipped |= {sentence} if item == "skip" else set()
            elif item.isdecimal() and (sentence, int(item)) in self.sheet.at:
                words = [self.sheet.at[sentence, int(item)]]
            elif item.isdecimal() or not words:
                yield f"{line[:20]!r}: {item!r} names no word; give a word's number, and then its corrections"
                return
            elif not all(self._correct(word, item) for word in words):
                yield f"{self.sheet.name(words[0])}: {item!r} is no head, relation, class, feature code or entry"

    def _correct(self, word: Word, item: str) -> bool:
        edit = self.edits.setdefault(word.line, Edit())
        if item.startswith('"'):
            edit.gloss = item.strip('" ')
        elif item == "!":
            edit.mends_gloss = True
        elif item[0] in "=+" and item[1:]:
            edit.entry, edit.gloss = item.removeprefix("="), ""
        elif item in UD_TAGS - {PUNCT}:
            word.upos = item
            edit.layers.add("upos")
        elif item in NAME_CODES:
            word.entity = NAME_CODES[item]
            edit.layers.add("entity")
        elif is_code(item):
            word.feats = apply_code(item, word.feats)
            edit.layers |= {"feats", "gender"} if "Gender" in apply_code(item, BLANK) else {"feats"}
            if is_verbal(item) and word.upos not in VERBS and "upos" not in edit.layers:
                word.upos = "VERB"
                edit.layers.add("upos")
        elif item == "b" and self._rival:
            other = self._rival.words[word.line - 1]
            for layer in ("lemma", "upos", "feats", "head", "deprel", "misc"):
                setattr(word, layer, getattr(other, layer))
            edit.layers |= {"feats", "entity", "entry"}
        else:
            edit.layers.add("arc")
            return self._attach(word, item)
        return True

    def _attach(self, word: Word, item: str) -> bool:
        head, relation = word.head, item.removeprefix(":")
        if match := _ARC.fullmatch(item):
            address = int(match[1] or self.sheet.addresses[word.line][0]), int(match[2])
            if address[1] and address not in self.sheet.at:
                return False
            head, relation = address[1] and self.sheet.at[address].line, match[3] or word.deprel
        relation = SHORT_RELATIONS.get(relation, relation)
        if relation not in RELATIONS:
            return False
        word.head, word.deprel = (0, ROOT) if relation == ROOT and not (match and head) else (head, relation)
        return True

    def spread_agreement(self) -> None:
        """A modifier that agreed with its noun goes on agreeing, and one that is attached anew starts to."""
        for word in self.sheet.words:
            head = self.sheet.head(word)
            is_new = self.has_set(word, "arc") and word.deprel in ("det", "amod")
            follows = head and (is_new or word.line in self._agreeing)
            if head and follows and word.deprel in AGREEING and not self.has_set(word, "feats"):
                own, shared = parse_pairs(word.feats), parse_pairs(head.feats)
                if not is_partitive(word, head) and not _is_possessor(word) and own.get("Case") != "Ins":
                    word.feats = format_pairs(own | {name: shared[name] for name in AGREEMENT if name in shared})


def agrees(word: Word, head: Word | None) -> bool:
    """Whether a word has a case, and none of its features of agreement differs from its head's."""
    if head is None:
        return False
    own, shared = parse_pairs(word.feats), parse_pairs(head.feats)
    return "Case" in own and all(own[name] == shared.get(name, own[name]) for name in AGREEMENT if name in own)


def is_partitive(word: Word, head: Word) -> bool:
    """Whether a word is a number or the like, which governs a genitive and does not agree with it."""
    return (word.upos == "NUM" and "Case=Gen" in head.feats) or SPELLING.fold(word.lemma) == "fela"


def _is_possessor(word: Word) -> bool:
    return word.deprel == "det:poss" and "Case=Gen" in word.feats and "Person=3" in word.feats
