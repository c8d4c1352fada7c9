"""Assemble trained parts into a spaCy pipeline, and calibrate its confidences."""

import json
from collections import Counter
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits

from ang_bocere.about import __version__
from ang_bocere.components import FORMAT_VERSION, MODEL_PARTS, find_analyser, find_lemma_model
from ang_bocere.convert import to_sentences
from ang_bocere.errors import InputError
from ang_bocere.lang.blanks import is_blank
from ang_bocere.model.calibration import Calibration, odds
from ang_bocere.model.entries.model import EntryModel
from ang_bocere.model.labels import Labels
from ang_bocere.model.lemmatizer import LemmaModel
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.breakdowns import CONFIDENCES, confidence_outcomes
from ang_bocere.scoring.evaluation import documents, running_text
from ang_bocere.ud.layers import DEPREL, FEATS, NAMES, XPOS
from ang_bocere.ud.sentence import Sentence
from training.export.licences import joint_licence
from training.networks.convex import minimise
from training.recipes.schema import Source

ANNOTATED = (XPOS, FEATS, DEPREL, NAMES)
UNCALIBRATED = json.dumps({"tag": Calibration(), "head": Calibration()}).encode()


def assemble(
    language: str, files: dict[str, bytes], labels: Labels, lemmas: LemmaModel | EntryModel | None
) -> Language:
    """`files` are the analyser's, without its labels. A layer that was not learnt gets no component."""
    nlp = spacy.blank(language)
    nlp.add_pipe("bocere_analyser", "analyser", config={"format_version": FORMAT_VERSION})
    files = {"calibration.json": UNCALIBRATED} | files | {"labels.json": json.dumps(asdict(labels)).encode()}
    find_analyser(nlp).load(files)
    for layer in ANNOTATED:
        if labels.has_trees if layer is DEPREL else layer in labels.layers:
            nlp.add_pipe("bocere_annotator", layer.component, config={"layer": layer.name})
    if lemmas:
        lemmatizer: Any = nlp.add_pipe("bocere_lemmatizer", "lemmatizer")
        lemmatizer.load(lemmas.to_files())
    return nlp


def keep_whole(nlp: Language, sentences: list[Sentence]) -> None:
    """Stop spaCy's tokenizer from dividing what the corpus mostly writes as one token, such as an abbreviation."""
    if not isinstance(nlp.tokenizer, Tokenizer):
        return
    whole = Counter(form for sentence in sentences for form in sentence.forms)
    divided = Counter(
        a.form + b.form for sentence in sentences for a, b in pairwise(sentence.words) if not a.space_after
    )
    kept = [form for form, count in whole.items() if count > max(1, divided[form]) and " " not in form]
    nlp.tokenizer.rules |= {form: [{ORTH: form}] for form in kept if len(nlp.make_doc(form)) > 1}


def describe(nlp: Language, name: str, sources: list[Source], hub_language: str | None) -> None:
    """Record in the model's `meta.json` what it is and what it was made from."""
    labels = find_analyser(nlp).model.labels
    layers = ["Sentences", "tags"] + ["lemmas"] * nlp.has_pipe("lemmatizer") + ["dependency trees"] * labels.has_trees
    nlp.meta.update(
        name=name,
        version=__version__,
        description=f"{', '.join(layers[:-1])} and {layers[-1]}, trained with bocere",
        hub_language=hub_language,
        spacy_version=">=3.8.0,<3.9.0",
        license=joint_licence(source.licence for source in sources),
        sources=[source.model_dump() for source in sources],
        format_version=FORMAT_VERSION,
    )


def save_model(nlp: Language, folder: Path) -> None:
    # Scoring filled the vocabulary with held-out words, which are no part of the model.
    nlp.to_disk(folder, exclude=["vocab"])
    spacy.blank(nlp.lang).vocab.to_disk(folder / "vocab")


def refuse_to_replace(folder: Path) -> None:
    if any((folder / part).exists() for part in MODEL_PARTS):
        raise InputError(f"{folder}: already holds a model; choose another --out")


def calibrate(nlp: Language, gold: list[Sentence]) -> None:
    """Fit the confidences of a newly assembled pipeline on held-out sentences, read as running text."""
    outcomes: dict[str, list[tuple[float, bool]]] = {kind: [] for kind in CONFIDENCES}
    for document in documents(gold):
        doc = nlp(running_text(document))
        alignment = Alignment(document, list(to_sentences(doc, keep_references=True)))
        # MISC rounds the confidences, so they are read from the tokens.
        visible = [token for token in doc if not is_blank(token.text)]
        tokens = {located.span: token for located, token in zip(alignment.predicted.words, visible, strict=True)}
        for kind, found in outcomes.items():
            for located, is_right in confidence_outcomes([alignment], kind):
                token = tokens[located.span]
                stated = token._.get(f"{kind}_confidence")
                if stated is not None and (kind != "lemma" or token._.lemma_source != "form"):
                    found.append((stated, is_right))
    fitted = {kind: _fit(found) for kind, found in outcomes.items()}

    of_lemmas = fitted.pop("lemma")
    if lemmas := find_lemma_model(nlp):
        lemmas.calibration = of_lemmas
        nlp.get_pipe("lemmatizer").load(lemmas.to_files())
    analyser = find_analyser(nlp)
    analyser.load(analyser.files | {"calibration.json": json.dumps(fitted).encode()})


def _fit(outcomes: list[tuple[float, bool]]) -> Calibration:
    """Logistic regression on the log-odds, held near the identity where there is little to go on."""
    log_odds = torch.tensor([odds(probability) for probability, _ in outcomes]).log()
    targets = torch.tensor([float(is_right) for _, is_right in outcomes])
    shift = torch.zeros(2, requires_grad=True)

    def loss() -> torch.Tensor:
        logits = (1 + shift[0]) * log_odds + shift[1]
        return binary_cross_entropy_with_logits(logits, targets, reduction="sum") + shift.square().sum()

    minimise(loss, shift)
    return Calibration(round(1 + shift[0].item(), 4), round(shift[1].exp().item(), 4))
