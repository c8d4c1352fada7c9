"""The parser's float weights, which fine-tuning starts from. The model folder holds 8-bit ones only."""

import json
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

import ang_bocere
from ang_bocere.errors import InputError
from ang_bocere.files import replacing
from training import ROOT
from training.networks.parser import Parser
from training.recipes.schema import Embedding, Network

CHECKPOINT = "checkpoint.safetensors"
RELEASED = ROOT / "training" / "released.safetensors"


def save_checkpoint(parser: Parser, embedding: Embedding, network: Network, path: Path) -> None:
    shape = {"embedding": embedding.model_dump(), "network": network.model_dump(include=set(Network.model_fields))}
    with replacing(path) as scratch:
        save_file(
            {name: value.half() for name, value in parser.state_dict().items()}, scratch, {"shape": json.dumps(shape)}
        )


def load_checkpoint(model: Path) -> tuple[dict[str, Tensor], Embedding, Network]:
    """The checkpoint of a model folder. The released model's is kept outside the wheel."""
    path = RELEASED if model == ang_bocere.WEIGHTS else model / CHECKPOINT
    if not path.is_file():
        raise InputError(f"{path}: is missing; give a folder that training wrote")
    with safe_open(path, "pt") as stored:
        shape = json.loads(stored.metadata()["shape"])
    weights = {name: value.float() for name, value in load_file(path).items()}
    return weights, Embedding(**shape["embedding"]), Network(**shape["network"])
