"""A pretrained MobileBERT as a spaCy `tok2vec` layer.

spacy-transformers would do this, but once it is installed, every `spacy.load` imports `transformers`, which adds
seconds to each start of any pipeline.
"""

from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import Any

import spacy
import torch
from safetensors.torch import load_file
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v2, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor, nn

from training.networks.trainer import WEIGHTS, mixed_precision
from training.spacy_pipelines.mobilebert import VOCABULARY, MaskedLanguageModel, pad

# In word pieces. Each is read with this much context on either side.
WINDOW, CONTEXT = 96, 16


@spacy.registry.architectures("bocere.MobileBert.v1")
def build_mobilebert(path: str) -> Model[list[Doc], list[Floats2d]]:
    encoder = WordEncoder(Path(path))
    model = PyTorchWrapper_v2(encoder, convert_inputs=_from_docs, convert_outputs=_to_arrays)
    model.set_dim("nO", encoder.width)
    return model


class WordEncoder(nn.Module):
    """A word's vector is the mean of its pieces' last states."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        super().__init__()
        pretrained = MaskedLanguageModel.configured_in(folder)
        pretrained.load_state_dict(load_file(folder / WEIGHTS))
        self.bert = pretrained.model.mobilebert
        self.width = self.bert.config.hidden_size
        self._tokenizer = Tokenizer.from_file(str(folder / VOCABULARY))

    def forward(self, texts: list[list[str]]) -> Tensor:
        """`(words, width)`, for the words of all the texts."""
        windows, kept, words = [], [], []
        for first, forms in zip(accumulate(map(len, texts), initial=0), texts, strict=False):
            encoding = self._tokenizer.encode(forms, is_pretokenized=True)
            words += [first + word for word in encoding.word_ids if word is not None]
            for start in range(0, len(encoding.ids), WINDOW):
                windows.append(encoding.ids[max(0, start - CONTEXT) : start + WINDOW + CONTEXT])
                kept.append(slice(min(start, CONTEXT), min(min(start, CONTEXT) + WINDOW, len(windows[-1]))))
        vectors = torch.zeros(sum(map(len, texts)), self.width)
        if not windows:
            return vectors
        ids, mask = pad(windows)
        with mixed_precision():
            states = self.bert(ids, attention_mask=mask).last_hidden_state
        pieces = torch.cat([row[part] for row, part in zip(states.float(), kept, strict=True)])
        owners = torch.tensor(words)
        return vectors.index_add(0, owners, pieces) / owners.bincount(minlength=len(vectors)).clamp(min=1)[:, None]


def _from_docs(model: Model, docs: list[Doc], is_train: bool) -> tuple[ArgsKwargs, Callable[[Any], list[Doc]]]:
    return ArgsKwargs(args=([[token.text for token in doc] for doc in docs],), kwargs={}), lambda _: []


def _to_arrays(
    model: Model, docs_and_vectors: tuple[list[Doc], Tensor], is_train: bool
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], ArgsKwargs]]:
    docs, vectors = docs_and_vectors

    def backpropagate(gradients: list[Floats2d]) -> ArgsKwargs:
        return ArgsKwargs(args=((vectors,),), kwargs={"grad_tensors": xp2torch(model.ops.flatten(gradients))})

    return model.ops.unflatten(torch2xp(vectors), model.ops.asarray1i([len(doc) for doc in docs])), backpropagate
