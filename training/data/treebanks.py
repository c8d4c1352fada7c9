"""Read, harmonise, check and split all the annotated texts of a recipe."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ang_bocere.errors import InputError
from ang_bocere.lang.spelling import Spelling, is_punctuation
from ang_bocere.model.joint import check_length
from ang_bocere.ud.check import Finding, check_sentence, read_inventory
from ang_bocere.ud.conllu import Fault, refuse
from ang_bocere.ud.layers import DEPREL, HEAD, LAYERS
from ang_bocere.ud.sentence import BLANK, Sentence
from ang_bocere.ud.universal import PUNCT, UD_TAGS
from training.data.harmonising import Harmoniser
from training.data.inputs import Inputs
from training.data.reading import read_annotated
from training.data.splits import MIN_SPLIT_WORDS, count_words, mark_blocks, sample, split_text
from training.recipes.schema import Data, LayerName, Treebank

Texts = dict[str, list[Sentence]]


@dataclass
class Splits:
    """`repeats` says how often an epoch holds each training sentence. The test split keeps its texts apart."""

    train: list[Sentence]
    repeats: list[int]
    validation: list[Sentence]
    test: Texts

    @property
    def repeated(self) -> list[Sentence]:
        """The training sentences of one epoch."""
        return [sentence for sentence, times in zip(self.train, self.repeats, strict=True) for _ in range(times)]

    @property
    def held_out(self) -> list[Sentence]:
        return self.validation + join(self.test)

    @property
    def scored(self) -> Texts:
        """The test split, or validation if there is none."""
        return self.test or {"validation": self.validation}

    def sizes(self) -> dict[str, dict[str, int]]:
        parts = {"train": self.train, "validation": self.validation, "test": join(self.test)}
        return {name: {"sentences": len(part), "words": count_words(part)} for name, part in parts.items() if part}


def join(texts: Texts) -> list[Sentence]:
    return [sentence for text in texts.values() for sentence in text]


def load_splits(data: Data, inputs: Inputs, spelling: Spelling) -> Splits:
    _refuse_leaks(data, inputs)
    inventory = read_inventory(data.labels_from and inputs.file(data.labels_from))

    def read(treebank: Treebank) -> Iterator[tuple[str, list[Sentence]]]:
        tables = [Harmoniser(inputs.file(path), spelling) for path in (treebank.tagset, treebank.harmonise) if path]
        for name, path in inputs.treebank(treebank).items():
            text = read_annotated(path, has_tagset=bool(treebank.tagset))
            for harmonise in tables:
                text = harmonise(text, str(path))
            _tag_punctuation(text, spelling)
            for sentence in text:
                _keep_layers(sentence, treebank.layers)
                check_length(len(sentence.words), f"{path}:{sentence.line}")
                findings = check_sentence(sentence, None if treebank.lenient else inventory)
                for line, problem, mend in chain(findings, _check_for_spacy(sentence)):
                    refuse(Fault.at(str(path), line, sentence, problem, mend))
            yield name, text

    train: list[Sentence] = []
    repeats: dict[int, int] = {}
    held_out: dict[str, Texts] = {"validation": {}, "test": {}}
    for role in ("corpus", "train", "validation", "test"):
        for treebank in getattr(data, role):
            own: list[Sentence] = []
            for name, text in read(treebank):
                parts = split_text(text, folds=data.folds, fold=data.fold) if role == "corpus" else {role: text}
                if role == "corpus" and not treebank.test:
                    parts["train"] += parts.pop("test")
                for part in parts.values():
                    mark_blocks(part)
                own += parts.pop("train", [])
                for split, part in parts.items():
                    held_out[split] |= {name: part} if part else {}
            own = sample(own, treebank.words)
            train += own
            repeats |= dict.fromkeys(map(id, own), treebank.repeat)

    train = sample(train, data.words)
    if not any(sentence.is_annotated for sentence in train):
        raise InputError(f"{inputs.home}: the training sentences have no annotation; check `layers` and `words`")
    if not held_out["validation"]:
        raise InputError(
            f"{inputs.home}: nothing is left for validation, as texts under {MIN_SPLIT_WORDS} words are only "
            "trained on; join some into one file, or give `data.validation`"
        )
    return Splits(train, [repeats[id(s)] for s in train], join(held_out["validation"]), held_out["test"])


def _refuse_leaks(data: Data, inputs: Inputs) -> None:
    def paths(treebanks: list[Treebank]) -> list[Path]:
        return [path.resolve() for treebank in treebanks for path in inputs.treebank(treebank).values()]

    others = set(paths(data.train))
    for path in paths(data.corpus + data.validation + data.test):
        if path in others:
            raise InputError(f"{path}: would be scored on and also used otherwise; name it once in the recipe")
        others.add(path)


def _tag_punctuation(text: list[Sentence], spelling: Spelling) -> None:
    """Where a text tags its words and none of its marks, they get the tag that a model will give them."""
    words = [word for sentence in text for word in sentence.words]
    marks = [word for word in words if is_punctuation(spelling.plain(word.form))]
    for column in ("upos", "xpos"):
        if all(getattr(mark, column) == BLANK for mark in marks) and any(getattr(w, column) != BLANK for w in words):
            for mark in marks:
                setattr(mark, column, PUNCT)


def _check_for_spacy(sentence: Sentence) -> Iterator[Finding]:
    """What a `Doc` cannot hold, however lenient the recipe."""
    for word in sentence.words:
        if word.upos != BLANK and word.upos not in UD_TAGS:
            yield word.line, f"spaCy cannot hold the UPOS {word.upos!r}", "give a `tagset`, or leave it out of `layers`"
        if word.feats != BLANK and any(feature.count("=") != 1 for feature in word.feats.split("|")):
            yield word.line, f"spaCy cannot hold FEATS {word.feats!r}", "write Name=Value, or leave it out of `layers`"


def _keep_layers(sentence: Sentence, kept: list[LayerName]) -> None:
    dropped = [layer for layer in LAYERS.values() if ("syntax" if layer in (HEAD, DEPREL) else layer.name) not in kept]
    for word in sentence.words:
        for layer in dropped:
            setattr(word, layer.name, layer.blank)
