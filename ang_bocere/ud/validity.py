"""What UD's validator asks of a tree at level 3: relations that fit their tags, their heads and each other."""

from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ang_bocere.ud.sentence import BLANK, Word, format_pairs, parse_pairs
from ang_bocere.ud.universal import PUNCT, ROOT, UD_TAGS, universal_relation

_NOT_FUNCTION_WORDS = {"PROPN", "ADJ", "PRON", "DET", "NUM", "AUX"}
# The tags that a relation allows its dependent.
TAGS_OF_RELATION = {
    "det": {"DET", "PRON"},
    "nummod": {"NUM", "NOUN", "SYM"},
    "advmod": {"ADV", "ADJ", "CCONJ", "DET", "PART", "SYM"},
    "expl": {"PRON", "DET", "PART"},
    "aux": {"AUX"},
    "cop": {"AUX", "PRON", "DET", "SYM"},
    "case": UD_TAGS - _NOT_FUNCTION_WORDS,
    "mark": UD_TAGS - _NOT_FUNCTION_WORDS - {"NOUN", "INTJ"},
    "cc": UD_TAGS - _NOT_FUNCTION_WORDS - {"NOUN", "INTJ", "VERB"},
    "fixed": UD_TAGS - {"PROPN"},
    "goeswith": {"X"},
    "punct": {PUNCT},
}
_OF_ANY_WORD = {"goeswith", "reparandum", "conj", "punct"}
_OF_FUNCTION_WORDS = _OF_ANY_WORD | {"fixed", "cc"}
# The dependents that a function word may have, by its own relation.
DEPENDENTS_OF_RELATION = {
    **dict.fromkeys(["case", "mark", "clf"], _OF_FUNCTION_WORDS | {"advmod", "obl"}),
    **dict.fromkeys(["aux", "cop"], _OF_FUNCTION_WORDS),
    "det": _OF_FUNCTION_WORDS | {"det", "case", "advmod", "obl", "clf", "flat", "compound", "discourse", "parataxis"},
    "cc": _OF_ANY_WORD | {"fixed"},
    "fixed": _OF_ANY_WORD,
    "goeswith": set(),
    "punct": {"punct"},
}
_OF_POSSESSIVES = {"appos", "acl", "nmod"}
LEFT_TO_RIGHT = {"conj", "fixed", "flat", "goeswith", "appos"}
_NOMINAL_TAGS = {"NOUN", "PROPN", "PRON"}
_NOMINAL_RELATIONS = {"nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod"}
_SIGNS_OF_A_CLAUSE = {"cop", "nsubj", "csubj"}
_TELLING_FEATURES = ("ExtPos", "Polarity", "Poss")
# A word has at most one of each.
_ROLES = {"nsubj": "subject", "csubj": "subject", "obj": "object"}

TAG, DIRECTION, LEAF, OBLIQUE, REPEATED, PUNCTUATION = "tag", "direction", "leaf", "oblique", "repeated", "punctuation"
_MESSAGES = {
    TAG: "has a relation that its word class, or that of its head, rules out",
    DIRECTION: "has a relation whose head must come first",
    LEAF: "hangs from a function word; attach it to that word's head",
    OBLIQUE: "is `obl` under a nominal; use `nmod`",
    REPEATED: "is a second subject or object of its head",
    PUNCTUATION: "is punctuation whose arc crosses another",
}
# The head of a mark that is set aside while the others are placed.
_UNPLACED = -1


class Tree(NamedTuple):
    """Lists by word number, as in CoNLL-U. Place 0 stands for the root's head."""

    tags: list[str]
    feats: list[str]
    heads: list[int]
    relations: list[str]

    @classmethod
    def of(cls, words: Sequence[Word]) -> "Tree":
        """The heads must form a tree."""
        rows = [(BLANK, BLANK, 0, BLANK), *((word.upos, word.feats, word.head or 0, word.deprel) for word in words)]
        return cls(*map(list, zip(*rows, strict=True)))


class Violation(NamedTuple):
    """`word` breaks the `rule`. `other` is the word that it is at odds with: its head, or its rival for a role."""

    rule: str
    word: int
    other: int

    @property
    def message(self) -> str:
        return f"word {self.word} {_MESSAGES[self.rule]}"


def allows_tag(relation: str, tag: str) -> bool:
    relation = universal_relation(relation)
    if tag == PUNCT:
        return relation in ("punct", ROOT)
    return tag in TAGS_OF_RELATION.get(relation, UD_TAGS)


def is_function_word(relation: str) -> bool:
    return universal_relation(relation) in DEPENDENTS_OF_RELATION


def find_violations(tree: Tree) -> Iterator[Violation]:
    yield from find_wrong_relations(tree)
    for mark in find_crossing_marks(tree.heads, find_marks(tree)):
        yield Violation(PUNCTUATION, mark, tree.heads[mark])


def find_wrong_relations(tree: Tree) -> Iterator[Violation]:
    tags, feats, heads, relations = tree
    holders: dict[tuple[int, str], int] = {}
    for word, head in enumerate(heads):
        if not head:
            continue
        rule, role, is_rightward = _judge_arc(
            tags[word], feats[word], relations[word], tags[head], feats[head], relations[head]
        )
        if rule and _applies(rule, tree, word):
            yield Violation(rule, word, head)
        if is_rightward and head > word:
            yield Violation(DIRECTION, word, head)
        if role and (rival := holders.setdefault((head, role), word)) != word:
            yield Violation(REPEATED, word, rival)


def find_crossing_marks(heads: Sequence[int], marks: Iterable[int]) -> list[int]:
    """The punctuation whose arcs are not projective, or make others so."""
    return [mark for mark in marks if heads[mark] > 0 and abs(heads[mark] - mark) > 1 and _crosses(heads, mark)]


def place_marks(
    heads: list[int], marks: Collection[int], moved: Collection[int], choices: Callable[[int], Iterable[int]]
) -> None:
    """Give each of the `moved` marks the first of its `choices` of head that makes no more of the `marks` cross.

    The word before or after it, or the head of the mark beside it, always serves.
    """
    # A mark with dependents stays, as they would go with it.
    bearing = {head for word, head in enumerate(heads) if word not in moved}
    old_heads = {mark: heads[mark] for mark in moved if mark not in bearing and heads[mark]}
    for mark in old_heads:
        heads[mark] = _UNPLACED
    for mark, old_head in old_heads.items():
        crossing = find_crossing_marks(heads, marks)
        for head in choices(mark):
            heads[mark] = head
            if head not in marks and find_crossing_marks(heads, marks) == crossing:
                break
        else:
            heads[mark] = old_head


def hang_punctuation(words: Sequence[Word]) -> None:
    """Attach all punctuation by the tree of the other words, as UD's guidelines do.

    A mark at either end hangs from the root. Any other hangs from the phrase that it sets off from its head.
    """
    tree = Tree.of(words)
    marks = find_marks(tree)
    others = [word for word in range(1, len(tree.heads)) if word not in marks]
    paths = {word: [word, *_ancestors(tree.heads, word)[:-1]] for word in others}

    def choices(mark: int) -> list[int]:
        place = bisect(others, mark)
        before, after = (paths[others[index]] if 0 <= index < len(others) else [] for index in (place - 1, place))
        shared = next((word for word in before if word in after), mark)
        sides = (after, before) if shared < mark else (before, after)
        phrases = [word for side, other in (sides, sides[::-1]) for word in reversed(side) if word not in other]
        return phrases + sorted(others, key=lambda word: abs(word - mark))

    place_marks(tree.heads, marks, marks, choices)
    for word, head in zip(words, tree.heads[1:], strict=True):
        word.head = head


def find_marks(tree: Tree) -> list[int]:
    return [word for word, relation in enumerate(tree.relations) if relation == "punct"]


def telling_features(feats: str) -> str:
    """Only the features that the rules read. Trees that have no others are judged sooner."""
    return format_pairs({name: value for name, value in parse_pairs(feats).items() if name in _TELLING_FEATURES})


@lru_cache(maxsize=2**16)
def _judge_arc(
    tag: str, feats: str, relation: str, head_tag: str, head_feats: str, head_relation: str
) -> tuple[str | None, str | None, bool]:
    """The rule that an arc may break, the role that it fills, and whether its head must come first."""
    kind = universal_relation(relation)
    rule = _broken_rule(
        tag, parse_pairs(feats), kind, head_tag, parse_pairs(head_feats), universal_relation(head_relation)
    )
    return rule, None if relation.endswith(":outer") else _ROLES.get(kind), kind in LEFT_TO_RIGHT


def _broken_rule(
    tag: str, features: dict[str, str], kind: str, head_tag: str, head_features: dict[str, str], head_kind: str
) -> str | None:
    if not allows_tag(kind, features.get("ExtPos", tag)):
        return TAG
    if kind == "fixed" and head_features.get("ExtPos", head_tag) == "PROPN":
        return TAG
    if kind not in DEPENDENTS_OF_RELATION.get(head_kind, [kind]):
        negates = kind == "advmod" and tag in ("PART", "ADV") and features.get("Polarity") == "Neg"
        is_of_possessive = head_kind == "det" and head_features.get("Poss") == "Yes" and kind in _OF_POSSESSIVES
        if head_kind == "punct" or not (negates or is_of_possessive):
            return LEAF
    is_oblique = kind == "obl" and head_tag in _NOMINAL_TAGS and head_kind in _NOMINAL_RELATIONS
    return OBLIQUE if is_oblique else None


def _applies(rule: str, tree: Tree, word: int) -> bool:
    """A nominal that heads a clause may have an oblique."""
    siblings = (relation for relation, head in zip(tree.relations, tree.heads, strict=True) if head == tree.heads[word])
    return rule != OBLIQUE or _SIGNS_OF_A_CLAUSE.isdisjoint(map(universal_relation, siblings))


def _ancestors(heads: Sequence[int], word: int) -> list[int]:
    found = []
    while word > 0:
        found.append(word := heads[word])
    return found


def _crosses(heads: Sequence[int], mark: int) -> bool:
    head = heads[mark]
    first, last = sorted((mark, head))
    is_after = mark > head
    beyond = range(mark + 1, len(heads)) if is_after else range(1, mark)
    if any(first < heads[word] < last for word in beyond):
        return True
    # Arcs that stay within the span lead to its head, so only those that leave it need a closer look.
    leaving = [word for word in range(first + 1, last) if not first <= heads[word] <= last and heads[word] != _UNPLACED]
    return any(heads[word] in beyond or head not in _ancestors(heads, word) for word in leaving)
