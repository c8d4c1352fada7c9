"""The one training loop: seeded, logged and resumable."""

import copy
import json
import sys
import time
from collections.abc import Callable
from math import ceil
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from tqdm import tqdm

from ang_bocere.files import replacing
from training.data.batches import Item, shuffled_groups
from training.data.caching import LOG
from training.networks.muon import Muon
from training.recipes.schema import Schedule

WEIGHTS = "weights.safetensors"
WARM_UP = 0.03
DECAY_FROM = 0.4
# The averaged weights span about this share of the run.
AVERAGING_SPAN = 0.05
MAX_GRADIENT_NORM = 1.0
CHECKPOINT_SECONDS = 30
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def use_one_thread() -> None:
    """The batches are too small to share, and threads that wait for a busy core make a step a hundred times slower."""
    torch.set_num_threads(1)


def fit(
    network: nn.Module,
    examples: Callable[[Random], list[Item]],
    batcher: Callable[[list[Item]], object],
    schedule: Schedule,
    *,
    seed: str,
    folder: Path,
    validate: Callable[[nn.Module], dict[str, float]] | None = None,
    penalty: Callable[[], Tensor] | None = None,
) -> None:
    """Train `network` on each epoch's `examples`, give it its averaged weights, and store them in `folder`.

    A killed run resumes from its last checkpoint, and ends with the weights that it would have had.
    """

    def groups_of(epoch: int) -> list[list[Item]]:
        random = Random(f"{seed} {epoch}")
        torch.manual_seed(random.getrandbits(32))
        return shuffled_groups(examples(random), schedule.batch_tokens, random)

    # In float32, torch's own LSTM is up to a third quicker than oneDNN's.
    torch.backends.mkldnn.enabled = HAS_BFLOAT16  # type: ignore[assignment]
    # The cap shortens the whole schedule, so that the learning rate still has time to decay.
    span = min(schedule.epochs, schedule.max_steps / len(groups_of(0))) if schedule.max_steps else schedule.epochs
    epochs = ceil(span)
    run = _Run(network, schedule, folder)
    for epoch in tqdm(range(run.epoch, epochs), seed.partition(" ")[2], epochs, initial=run.epoch):
        started = time.process_time()
        groups = groups_of(epoch)
        steps = min(ceil(len(groups) * min(1, span - epoch)), (schedule.max_steps or sys.maxsize) - run.steps)
        if not steps:
            break
        total = 0.0
        for step, group in enumerate(tqdm(groups[:steps], leave=False, delay=5, disable=None)):
            with mixed_precision():
                loss = network.train().loss(batcher(group))  # type: ignore[operator]
            progress = min(1, (epoch + (step + 0.5) / len(groups)) / span)
            run.step(loss + penalty() if penalty else loss, progress, len(groups) * span)
            total += loss.item()
        entry = {"epoch": epoch + 1, "step": run.steps + steps, "loss": total / steps}
        entry["seconds"] = time.process_time() - started
        is_due = (epochs - 1 - epoch) % max(1, epochs // 8) == 0
        run.end_epoch(entry | (validate(run.average.eval()) if validate and is_due else {}))
    run.finish()


def mixed_precision() -> torch.autocast:
    """Compute in bfloat16 where the processor has it, which is about twice as quick."""
    return torch.autocast("cpu", enabled=HAS_BFLOAT16)


class _Run:
    """The state of training, which a checkpoint holds."""

    def __init__(self, network: nn.Module, schedule: Schedule, folder: Path) -> None:
        self._network = network
        self._schedule = schedule
        self._folder = folder
        self._checkpoint = folder / "checkpoint"
        self._saved_at = time.monotonic()
        self._log: list[dict[str, float]] = []
        self._optimizers = _optimizers(network, schedule)
        self.average = copy.deepcopy(network)
        self._parts: list[nn.Module | torch.optim.Optimizer] = [network, self.average, *self._optimizers]
        if self._checkpoint.exists():
            self._log, states = torch.load(self._checkpoint, weights_only=True)
            for part, state in zip(self._parts, states, strict=True):
                part.load_state_dict(state)

    @property
    def epoch(self) -> int:
        return len(self._log)

    @property
    def steps(self) -> int:
        """In the finished epochs."""
        return int(self._log[-1]["step"]) if self._log else 0

    def step(self, loss: Tensor, progress: float, steps: float) -> None:
        loss.backward()
        nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRADIENT_NORM)
        rate = min(progress / WARM_UP, 1, (1.02 - progress) / (1 - DECAY_FROM)) * self._schedule.learning_rate
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
            optimizer.zero_grad()
        share = 1 / max(1, steps * min(progress / 2, AVERAGING_SPAN))
        with torch.no_grad():
            for averaged, current in zip(self.average.parameters(), self._network.parameters(), strict=True):
                averaged.lerp_(current, share)

    def end_epoch(self, entry: dict[str, float]) -> None:
        self._log.append({name: round(value, 4) for name, value in entry.items()})
        (self._folder / LOG).write_text("".join(json.dumps(line) + "\n" for line in self._log))
        if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            with replacing(self._checkpoint) as scratch:
                torch.save((self._log, [part.state_dict() for part in self._parts]), scratch)
            self._saved_at = time.monotonic()

    def finish(self) -> None:
        self._network.load_state_dict(self.average.state_dict())
        self._network.eval()
        # Copies, because safetensors refuses tied weights.
        save_file({name: value.clone() for name, value in self.average.state_dict().items()}, self._folder / WEIGHTS)
        self._checkpoint.unlink(missing_ok=True)


def _optimizers(network: nn.Module, schedule: Schedule) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, and AdamW for the rest."""
    hidden: list[Tensor] = []
    other: list[Tensor] = []
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            is_hidden = schedule.muon and parameter.ndim == 2 and ("encoder" in name or "projection" in name)
            (hidden if is_hidden else other).append(parameter)
    decay = schedule.weight_decay
    optimizers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(other, betas=(0.9, 0.95), weight_decay=decay, fused=True)
    ]
    if hidden:
        optimizers.append(Muon(hidden, weight_decay=decay, precision=torch.bfloat16 if HAS_BFLOAT16 else torch.float32))
    return optimizers
