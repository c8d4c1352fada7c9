"""Adapt a trained model to a few corrected sentences, without forgetting what it knew."""

from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import torch
from torch import Tensor

import ang_bocere
from ang_bocere.components import find_analyser, find_lemma_model
from ang_bocere.errors import InputError
from ang_bocere.model.features import network_norm
from ang_bocere.model.labels import Labels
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
from training.networks.rehearsal import Rehearsal
from training.networks.trainer import fit, use_one_thread
from training.recipes.schema import Noise, Schedule, Source
from training.stages.lemmas import add_corrections, train_lemmatizer
from training.stages.warm_start import TrainedModel

DEFAULT_PULL = 0.01
# The rehearsal's weight beside the corrections' loss, for a pull of 1.
REHEARSAL_WEIGHT = 800
HELD_OUT_EVERY = 5
MAX_EPOCHS, MIN_EPOCHS = 30, 5
# Larger files get fewer epochs, so that a run stays within minutes.
TOKEN_BUDGET = 300_000
BATCH_TOKENS = 200
LEARNING_RATE = 3e-4
DROPOUT = 0.1


def choose_sentences(
    sentences: list[Sentence], held_out: list[Sentence] | None, source: str
) -> tuple[list[Sentence], list[Sentence]]:
    """What to train on and what to score on. A single sentence leaves nothing to score on."""
    usable = [sentence for sentence in trusted(sentences) if sentence.is_annotated]
    if held_out is None:
        texts = list(dict.fromkeys(sentence.text for sentence in usable))
        chosen = set(texts[:0:-HELD_OUT_EVERY])
        held_out = [sentence for sentence in usable if sentence.text in chosen]
    unseen = {sentence.text for sentence in held_out}
    train = [sentence for sentence in usable if sentence.text not in unseen]
    if not train:
        raise InputError(f"{source}: has no annotated sentence to train on; correct one that is not held out")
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
    learn_held_out: bool = False,
) -> dict[str, dict[str, float]]:
    """Write the new model to `out`, and return the held-out scores before and after.

    With `learn_held_out`, the scores are those of a trial, and the model that is written has learnt from both parts.
    """
    use_one_thread()
    refuse_to_replace(out)
    old = TrainedModel.load(base or ang_bocere.WEIGHTS)
    out.mkdir(parents=True, exist_ok=True)
    nlp, parser = _adapt(old, train, pull, seed)
    scores = {"before": score_given(old.nlp, held_out), "after": score_given(nlp, held_out)} if held_out else {}
    if held_out and learn_held_out:
        nlp, parser = _adapt(old, train + held_out, pull, seed)

    describe(nlp, "finetuned", [*old.sources, source], old.nlp.meta.get("hub_language"))
    if scores:
        trial = ", before they were learnt" * learn_held_out
        nlp.meta.update(performance_meta(scores["after"], f"held-out corrections{trial}, tokens and sentences given"))
    save_model(nlp, out)
    save_checkpoint(parser, old.embedding, old.network, out / CHECKPOINT)
    return scores


def _adapt(old: TrainedModel, sentences: list[Sentence], pull: float, seed: int) -> tuple[spacy.Language, Parser]:
    analyser, featurizer = find_analyser(old.nlp), old.featurizer
    labels = collect_labels(sentences, featurizer.spelling, analyser.model.labels)
    torch.manual_seed(seed)
    parser, batcher = _restore(old, labels), Batcher(featurizer)
    examples = gold_examples(sentences, labels, featurizer.spelling)
    norms = [list(map(network_norm, example.forms)) for example in examples]
    rehearsal = Rehearsal(parser, _restore(old, analyser.model.labels), batcher, norms, seed)

    epochs = min(MAX_EPOCHS, max(MIN_EPOCHS, TOKEN_BUDGET // sum(map(len, examples))))
    with TemporaryDirectory() as work:
        fit(
            parser,
            lambda random: Noiser(Noise(), random).each(examples),
            batcher,
            Schedule(epochs=epochs, batch_tokens=BATCH_TOKENS, learning_rate=LEARNING_RATE, weight_decay=0),
            seed=f"{seed} fine-tuning",
            folder=Path(work),
            penalty=lambda: pull * REHEARSAL_WEIGHT * rehearsal(),
        )

    graphs = {name: graph for name, graph in export_parser(parser, featurizer).items() if name != "embedder.onnx"}
    if lemmas := find_lemma_model(old.nlp):
        lemmas = add_corrections(lemmas, sentences)
    else:
        lemmas = train_lemmatizer(sentences, [], featurizer.spelling)
    nlp = assemble(old.nlp.lang, analyser.files | graphs, labels, lemmas)
    nlp.tokenizer.from_bytes(old.nlp.tokenizer.to_bytes())
    return nlp, parser


def _restore(old: TrainedModel, labels: Labels) -> Parser:
    """The old parser, with room for new labels. A layer that it lacked starts from nothing."""
    parser = Parser(old.featurizer, labels, old.embedding, old.network.model_copy(update={"dropout": DROPOUT}))
    fresh = parser.state_dict()
    parser.load_state_dict(fresh | {name: _widen(weight, fresh[name]) for name, weight in old.weights.items()})
    # The segmenter reads the same word vectors, and it is not retrained.
    parser.embedder.requires_grad_(False)
    return parser


def score_given(nlp: spacy.Language, gold: list[Sentence]) -> dict[str, float]:
    scores = score_with_spacy(align_given(nlp, gold))
    return {name: score for name, score in scores.items() if name not in ("tokens", "sentences")}


def _widen(old: Tensor, new: Tensor) -> Tensor:
    """Old weights with rows of zeros for the new labels."""
    return torch.cat([old, torch.zeros_like(new[len(old) :])])
