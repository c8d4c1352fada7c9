"""Train a network once: a stage that the store already holds is only loaded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file
from torch import nn

from training.data import batches
from training.data.caching import Store
from training.data.examples import Example
from training.data.fingerprints import Code
from training.networks import layers, muon, trainer
from training.recipes.schema import Schedule


@dataclass
class Fitter:
    """`basis` is a fingerprint of what all its networks are built on."""

    store: Store
    batcher: batches.Batcher
    basis: object
    recipe_seed: int

    def seed(self, name: str, schedule: Schedule) -> str:
        """Call it before a network is made, so that its first weights depend on nothing but the seed."""
        seed = f"{self.recipe_seed if schedule.seed is None else schedule.seed} {name}"
        torch.manual_seed(Random(seed).getrandbits(32))
        return seed

    def fit(
        self,
        network: nn.Module,
        name: str,
        schedule: Schedule,
        examples: Callable[[Random], list[Example]],
        *,
        inputs: object,
        code: Sequence[Code],
        validate: Callable[..., dict[str, float]] | None = None,
    ) -> Path:
        def build(folder: Path) -> None:
            seed = self.seed(name, schedule)
            trainer.fit(network, examples, self.batcher, schedule, seed=seed, folder=folder, validate=validate)

        code = [*code, batches, layers, muon, trainer]
        folder = self.store.stage(name, [self.basis, self.recipe_seed, inputs, schedule], build, code=code)
        network.load_state_dict(load_file(folder / trainer.WEIGHTS))
        network.eval()
        return folder
