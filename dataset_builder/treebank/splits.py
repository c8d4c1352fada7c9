"""The gold treebank: repaired, numbered and split in two ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.conllu import read_conllu
from ang_bocere.ud.sentence import BLANK, Sentence
from dataset_builder.sources.pinned import fetch
from dataset_builder.treebank.repairs import TABLE, repair

SPLITS = ("train", "validation", "test")
BLOCK_SIZE = 10
HELD_OUT_BLOCKS = {4: "validation", 9: "test"}
COMMENT_RULES = {
    "rewrite_sent_id": "Make sentence ids well formed and unique, without a closing point.",
    "rebuild_text": "Rebuild `# text` from FORM and `SpaceAfter`.",
    "space_after_sentence": "Drop `SpaceAfter=No` from a sentence's last word.",
}

SentencesBySplit = dict[str, list[Sentence]]


@dataclass
class RepairedTreebank:
    """`configs` holds the `gold` and the `oedt` splits. The other fields report on the repairs."""

    configs: dict[str, SentencesBySplit]
    changes: dict[str, int]
    lemma_ceiling: dict[str, float]


def read_repaired(*, repair_lemmas: bool = True) -> RepairedTreebank:
    upstream = {split: (path, read_conllu(path)) for split, path in zip(SPLITS, fetch("oedt"), strict=True)}
    sentences = [sentence for _, part in upstream.values() for sentence in part]
    ceiling = {"before": lookup_ceiling(sentences)}
    lemmas = [] if repair_lemmas else [(word, word.lemma) for sentence in sentences for word in sentence.words]
    changes: Counter[str] = Counter()
    for path, part in upstream.values():
        changes.update(repair((word for sentence in part for word in sentence.words), str(path)))
    for word, lemma in lemmas:
        word.lemma = lemma
    changes.update(_rewrite_comments(sentences))
    ceiling["after"] = lookup_ceiling(sentences)

    oedt: SentencesBySplit = {split: [] for split in SPLITS}
    gold: SentencesBySplit = {split: [] for split in SPLITS}
    origins = [split for split, (_, part) in upstream.items() for _ in part]
    blocks = {id(sentence): number // BLOCK_SIZE for number, sentence in enumerate(sentences)}
    for sentence, origin in zip(sentences, origins, strict=True):
        oedt[origin].append(sentence)
        gold[HELD_OUT_BLOCKS.get(blocks[id(sentence)] % 10, "train")].append(sentence)
    held_out = {_wording(sentence) for sentence in gold["validation"] + gold["test"]}
    gold["train"] = [sentence for sentence in gold["train"] if _wording(sentence) not in held_out]

    configs = {
        name: {split: _as_documents(part, blocks) for split, part in splits.items()}
        for name, splits in (("gold", gold), ("oedt", oedt))
    }
    return RepairedTreebank(configs, dict(changes), ceiling)


def lookup_ceiling(sentences: Iterable[Sentence]) -> float:
    """The percentage of lemmas that the commonest lemma of each form and UPOS would get right."""
    lemmas: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word in sentence.words:
            if word.lemma != BLANK:
                lemmas[word.form, word.upos][word.lemma] += 1
    right = sum(max(counts.values()) for counts in lemmas.values())
    return round(100 * right / sum(counts.total() for counts in lemmas.values()), 2)


def _rewrite_comments(sentences: list[Sentence]) -> Counter[str]:
    """Give each sentence a unique id, its work, and a text that matches its tokens."""
    changes: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for sentence in sentences:
        # A spreadsheet left notes after tabs, and one id repeats its own key.
        old = {key: (sentence.get(key) or "").split("\t")[0].strip() for key in ("sent_id", "text", "text_en")}
        sent_id = re.sub(r"^.*=|\s", "", old["sent_id"]).rstrip(".")
        seen[sent_id] += 1
        if seen[sent_id] > 1:
            sent_id += f"_{seen[sent_id]}"
        last = sentence.words[-1]
        if not last.space_after:
            last.set("SpaceAfter", None)
            changes["space_after_sentence"] += 1
        changes["rewrite_sent_id"] += sent_id != sentence.get("sent_id")
        changes["rebuild_text"] += sentence.text != old["text"]
        sentence.comments = []
        sentence.set("sent_id", sent_id)
        sentence.set("work", TABLE["works"][sent_id[:4]])
        sentence.set("text", sentence.text)
        if old["text_en"]:
            sentence.set("text_en", " ".join(old["text_en"].split()))
    return changes


def _wording(sentence: Sentence) -> tuple[str, ...]:
    return tuple(map(SPELLING.fold, sentence.forms))


def _as_documents(sentences: list[Sentence], blocks: dict[int, int]) -> list[Sentence]:
    """Copy the sentences, with a `newdoc` comment wherever a block begins."""
    copies = []
    previous = None
    for sentence in sentences:
        block = blocks[id(sentence)]
        opening = [f"# newdoc id = block-{block:03}"] if block != previous else []
        copies.append(replace(sentence, comments=opening + sentence.comments))
        previous = block
    return copies
