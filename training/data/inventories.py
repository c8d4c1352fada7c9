"""Collect the labels that a model may give, and which of them go together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ang_bocere.lang.spelling import Spelling, is_punctuation
from ang_bocere.model.features import network_norm
from ang_bocere.model.labels import Labels
from ang_bocere.ud.sentence import BLANK, Sentence, Word
from ang_bocere.ud.universal import PUNCT, ROOT
from training.data.clashes import combinations


def collect_labels(sentences: Sequence[Sentence], spelling: Spelling, known: Labels | None = None) -> Labels:
    """The labels of some sentences, after those already `known`, which keep their places.

    Whatever the corpus does with punctuation, there is a tag and a relation for it.
    What the sentences have together is no longer a clash.
    """
    known = known or Labels.empty()
    words = [word for sentence in sentences for word in sentence.words]
    by_upos: defaultdict[str, list[Word]] = defaultdict(list)
    for word in words:
        is_untagged_mark = word.upos == BLANK and is_punctuation(spelling.plain(word.form))
        by_upos[PUNCT if is_untagged_mark else word.upos].append(word)
    # In a corpus without UPOS, the blank is the one class of all words.
    classes = {*known.upos, *by_upos} - {BLANK, PUNCT} or {BLANK}
    upos = _extend(known.upos, [*classes, PUNCT])

    # A fine tag without a UPOS may go with any word, and is no tag for punctuation even if some marks bear it.
    unclassed = {word.xpos for word in by_upos[BLANK]}
    of_words = {word.xpos for tag in classes for word in by_upos[tag]} | unclassed
    found = {tag: {word.xpos for word in by_upos[tag]} | unclassed for tag in classes}
    found[PUNCT] = {word.xpos for word in by_upos[PUNCT] if word.upos == PUNCT or word.xpos not in of_words}
    xpos_of = {tag: _extend(known.xpos_of.get(tag, []), found.get(tag, ())) for tag in upos}
    has_xpos = any(xpos != BLANK for tags in xpos_of.values() for xpos in tags)
    for tag, tags in xpos_of.items():
        xpos_of[tag] = [xpos for xpos in tags if xpos != BLANK] or [PUNCT if tag == PUNCT and has_xpos else BLANK]

    has_trees = known.has_trees or any(word.head is not None for word in words)
    relations = {*known.deprel, *(word.deprel for word in words)} - {BLANK, ROOT, "punct"} or {"dep"}
    names = {word.entity for word in words} - {BLANK}
    return replace(
        known,
        upos=upos,
        xpos=_extend(known.xpos, [*(word.xpos for word in words), *xpos_of[PUNCT]]),
        feats=_extend(known.feats, (word.feats for word in words)),
        deprel=_extend(known.deprel, [*relations, "punct"] if has_trees else []),
        xpos_of=xpos_of,
        feats_of={t: _extend(known.feats_of.get(t, []), (w.feats for w in by_upos[t])) or [BLANK] for t in upos},
        has_trees=has_trees,
        clashes=sorted({(a, b, c) for a, b, c in known.clashes}.difference(combinations(sentences)))
        if known.clashes
        else [],
        entity=_extend(known.entity or [BLANK], names) if names else known.entity,
        upos_of=_tags_of_words(words, spelling, known.upos_of) if known.neighbours else {},
    )


def _tags_of_words(words: list[Word], spelling: Spelling, known: dict[str, list[str]]) -> dict[str, list[str]]:
    tags = dict(known)
    for word in words:
        if word.upos not in (BLANK, PUNCT):
            norm = network_norm(spelling.plain(word.form))
            tags[norm] = _extend(tags.get(norm, []), [word.upos])
    return tags


def _extend(old: list[str], values: Iterable[str]) -> list[str]:
    return old + sorted(set(values) - set(old))
