"""Adapt a trained model to a few corrected sentences, without forgetting what it knew."""

from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import torch
from torch import Tensor

import ang_bocere
from ang_bocere.components import find_analyser, find_lemma_model
from ang_bocere.errors import InputError
from ang_bocere.scoring.evaluation import align_given
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.review import trusted
from ang_bocere.ud.sentence import Sentence
from training.data.batches import Batcher
from training.data.examples import gold_examples
from training.data.inventories import collect_labels
from training.data.noise import Noiser
from training.export.graphs import export_parser
from training.export.packaging import assemble, describe, refuse_to_replace, save_model
from training.export.performance import performance_meta
from training.networks.checkpoint import CHECKPOINT, save_checkpoint
from training.networks.parser import Parser
from training.networks.trainer import fit, use_one_thread
from training.recipes.schema import Noise, Schedule, Source
from training.stages.lemmas import add_corrections, train_lemmatizer
from training.stages.warm_start import TrainedModel

DEFAULT_PULL = 0.01
HELD_OUT_EVERY = 5
MAX_EPOCHS, MIN_EPOCHS = 25, 5
# Larger files get fewer epochs, so that a run stays within minutes.
TOKEN_BUDGET = 600_000
BATCH_TOKENS = 200
LEARNING_RATE = 1e-3
DROPOUT = 0.3


def choose_sentences(
    sentences: list[Sentence], held_out: list[Sentence] | None, source: str
) -> tuple[list[Sentence], list[Sentence]]:
    """What to train on and what to score on."""
    usable = [sentence for sentence in trusted(sentences) if sentence.is_annotated]
    if held_out is None:
        held_out = usable[::-HELD_OUT_EVERY][::-1]
    unseen = {sentence.text for sentence in held_out}
    train = [sentence for sentence in usable if sentence.text not in unseen]
    if not train:
        raise InputError(f"{source}: has no annotated sentence to train on beside those held out; correct at least two")
    return train, held_out


def finetune(
    train: list[Sentence],
    held_out: list[Sentence],
    out: Path,
    *,
    source: Source,
    base: Path | None = None,
    pull: float = DEFAULT_PULL,
    seed: int = 0,
) -> dict[str, dict[str, float]]:
    """Write the new model to `out`, and return the held-out scores before and after."""
    use_one_thread()
    refuse_to_replace(out)
    old = TrainedModel.load(base or ang_bocere.WEIGHTS)
    scores = {"before": score_given(old.nlp, held_out)}
    out.mkdir(parents=True, exist_ok=True)

    analyser, featurizer = find_analyser(old.nlp), old.featurizer
    labels = collect_labels(train, featurizer.spelling, analyser.model.labels)
    torch.manual_seed(seed)
    parser = Parser(featurizer, labels, old.embedding, old.network.model_copy(update={"dropout": DROPOUT}))
    parser.load_state_dict({name: _widen(old.weights[name], value) for name, value in parser.state_dict().items()})
    # The segmenter reads the same word vectors, and it is not retrained.
    parser.embedder.requires_grad_(False)
    anchors = [(weight, weight.detach().clone()) for weight in parser.parameters() if weight.requires_grad]

    examples = gold_examples(train, labels, featurizer.spelling)
    epochs = min(MAX_EPOCHS, max(MIN_EPOCHS, TOKEN_BUDGET // sum(map(len, examples))))
    with TemporaryDirectory() as work:
        fit(
            parser,
            lambda random: Noiser(Noise(), random).each(examples),
            Batcher(featurizer),
            Schedule(epochs=epochs, batch_tokens=BATCH_TOKENS, learning_rate=LEARNING_RATE, weight_decay=0),
            seed=f"{seed} fine-tuning",
            folder=Path(work),
            # L2-SP (Li, Grandvalet and Davoine 2018): decay towards the old weights, and not towards zero.
            penalty=lambda: pull * torch.stack([(new - old).square().sum() for new, old in anchors]).sum(),
        )

    graphs = {name: graph for name, graph in export_parser(parser, featurizer).items() if name != "embedder.onnx"}
    if lemmas := find_lemma_model(old.nlp):
        lemmas = add_corrections(lemmas, train)
    else:
        lemmas = train_lemmatizer(train, [], featurizer.spelling)
    nlp = assemble(old.nlp.lang, analyser.files | graphs, labels, lemmas)
    nlp.tokenizer.from_bytes(old.nlp.tokenizer.to_bytes())
    scores["after"] = score_given(nlp, held_out)

    describe(nlp, "finetuned", [*old.sources, source], old.nlp.meta.get("hub_language"))
    nlp.meta.update(performance_meta(scores["after"], "held-out corrections, tokens and sentences given"))
    save_model(nlp, out)
    save_checkpoint(parser, old.embedding, old.network, out / CHECKPOINT)
    return scores


def score_given(nlp: spacy.Language, gold: list[Sentence]) -> dict[str, float]:
    scores = score_with_spacy(align_given(nlp, gold))
    return {name: score for name, score in scores.items() if name not in ("tokens", "sentences")}


def _widen(old: Tensor, new: Tensor) -> Tensor:
    """Old weights with rows of zeros for the new labels."""
    return torch.cat([old, torch.zeros_like(new[len(old) :])])
