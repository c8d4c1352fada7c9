"""Pretrain a MobileBERT (Sun et al. 2020) from nothing, with a WordPiece vocabulary of its own.

`transformers` and `tokenizers` are imported late, as only this architecture needs them.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from training.data.corpus import FormLists
from training.networks.trainer import fit
from training.recipes.schema import MobileBert

VOCABULARY = "tokenizer.json"
SPECIAL_PIECES = ["[PAD]", "[UNK]", "[MASK]"]
PAD, MASK = 0, 2
SEQUENCE_PIECES = 128
MASKED_SHARE = 0.2


class MaskedLanguageModel(nn.Module):
    def __init__(self, config: Any) -> None:
        from transformers import MobileBertForMaskedLM

        super().__init__()
        self.model = MobileBertForMaskedLM(config)

    @classmethod
    def configured_in(cls, folder: Path) -> Self:
        from transformers import MobileBertConfig

        return cls(MobileBertConfig.from_pretrained(folder))

    def loss(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        """As in BERT, a chosen piece is mostly masked, and sometimes replaced or left."""
        ids, mask = batch
        is_chosen, fate = (torch.rand(ids.shape) < MASKED_SHARE) & mask, torch.rand(ids.shape)
        others = torch.randint_like(ids, len(SPECIAL_PIECES), self.model.config.vocab_size)
        shown = torch.where(is_chosen & (fate < 0.9), torch.where(fate < 0.8, MASK, others), ids)
        states = self.model.mobilebert(shown, attention_mask=mask).last_hidden_state
        # Scoring only the chosen pieces saves a third of the time.
        total = cross_entropy(self.model.cls(states[is_chosen]).float(), ids[is_chosen], reduction="sum")
        return total / is_chosen.sum().clamp(min=1)


def pad(sequences: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
    """Ids and the attention mask, `(batch, pieces)`."""
    ids = pad_sequence([torch.tensor(pieces) for pieces in sequences], batch_first=True, padding_value=PAD)
    return ids, ids != PAD


def pretrain_mobilebert(sentences: FormLists, settings: MobileBert, seed: int, folder: Path) -> None:
    from tokenizers import Tokenizer, models, trainers
    from transformers import MobileBertConfig

    # The trainer breaks ties at random, so a resumed run keeps its first vocabulary.
    if not (folder / "config.json").exists():
        tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
        trainer = trainers.WordPieceTrainer(
            vocab_size=settings.vocabulary, special_tokens=SPECIAL_PIECES, show_progress=False
        )
        tokenizer.train_from_iterator(sentences, trainer)
        tokenizer.save(str(folder / VOCABULARY))
        arguments: dict[str, Any] = {
            "vocab_size": tokenizer.get_vocab_size(),
            "hidden_dropout_prob": float(settings.dropout),
        }
        MobileBertConfig(**arguments | settings.config).save_pretrained(folder)
    tokenizer = Tokenizer.from_file(str(folder / VOCABULARY))
    pieces = [piece for sentence in sentences for piece in tokenizer.encode(sentence, is_pretokenized=True).ids]

    def sequences(random: Random) -> list[list[int]]:
        starts = range(random.randrange(min(SEQUENCE_PIECES, len(pieces))), len(pieces), SEQUENCE_PIECES)
        return [pieces[start : start + SEQUENCE_PIECES] for start in starts]

    seed = seed if settings.seed is None else settings.seed
    torch.manual_seed(seed)
    fit(MaskedLanguageModel.configured_in(folder), sequences, pad, settings, seed=f"{seed} mobilebert", folder=folder)
