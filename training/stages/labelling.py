"""Label sentences with an ensemble of torch parsers, for distillation and for validation."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from ang_bocere.model.batching import group_by_length
from ang_bocere.model.labels import Labels
from ang_bocere.model.trees import best_trees
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.layers import HEAD
from ang_bocere.ud.sentence import Sentence, Word
from training.data.batches import Batcher
from training.data.examples import CHOICES, TASKS, Example
from training.networks.parser import Parser
from training.networks.trainer import mixed_precision

BATCH_TOKENS = 2000


@torch.no_grad()
def label(parsers: Sequence[Parser], batcher: Batcher, sentences: list[list[str]]) -> list[Example]:
    """The ensemble's likeliest answers. The first choices of head form a tree."""
    examples = [Example.unlabelled(forms) for forms in sentences]
    groups = list(group_by_length([len(example) for example in examples], BATCH_TOKENS))
    for group in tqdm(groups, "labelling", delay=10, mininterval=5):
        batch = batcher([examples[index] for index in group])
        with mixed_precision():
            scores = [parser(parser.embedder.embed(batch), batch.lengths) for parser in parsers]
            arcs = _mean_probabilities(score[HEAD.name] for score in scores)
            log_arcs = np.where(batch.mask.T[:, None], (arcs + 1e-20).log().numpy(), -1e4)
            heads = torch.from_numpy(best_trees(log_arcs, batch.lengths.numpy())).T
            logits = [parser.logits(score, heads) for parser, score in zip(parsers, scores, strict=True)]
        for layer in logits[0]:
            task, table = TASKS[layer], _mean_probabilities(of_parser[layer] for of_parser in logits)
            ranking = table.scatter(2, heads[..., None], 2.0) if layer is HEAD else table
            answers = ranking.topk(min(CHOICES, table.shape[2])).indices
            weights = table.gather(2, answers)
            batch.answers[:, :, task, : answers.shape[2]] = answers * (weights > 0)
            batch.weights[:, :, task, : answers.shape[2]] = weights
        for column, index in enumerate(group):
            example = examples[index]
            example.answers[:] = batch.answers[: len(example), column].numpy()
            example.weights[:] = batch.weights[: len(example), column].numpy()
    return examples


def score_parsers(
    parsers: Sequence[Parser], batcher: Batcher, labels: Labels, gold: list[Sentence]
) -> dict[str, float]:
    """Scores with tokens and sentences given."""
    forms = [batcher.featurizer.spelling.plain_forms(sentence.forms) for sentence in gold]
    predicted = []
    for sentence, example in zip(gold, label(parsers, batcher, forms), strict=True):
        words = [Word(form) for form in sentence.forms]
        for layer in labels.layers:
            for index, answer in enumerate(example.answers[:, TASKS[layer], 0].tolist()):
                head = 0 if answer == index else answer + 1
                setattr(words[index], layer.name, head if layer is HEAD else labels.of(layer)[answer])
        predicted.append(Sentence(words, extras=sentence.extras))
    scores = score_with_spacy([Alignment([ours], [theirs]) for ours, theirs in zip(gold, predicted, strict=True)])
    return {name: score for name, score in scores.items() if name not in ("tokens", "sentences", "lemma")}


def _mean_probabilities(logits: Iterable[Tensor]) -> Tensor:
    return torch.stack([table.float().softmax(dim=2) for table in logits]).mean(dim=0)
