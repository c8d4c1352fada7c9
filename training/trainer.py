"""The one training loop: seeded, logged and resumable."""

import copy
import json
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from tqdm import tqdm

from ang_bocere.formats.files import replacing
from training.batches import Batcher, shuffled_groups
from training.examples import Example
from training.recipe import Schedule

WARM_UP = 0.03
DECAY_FROM = 0.4
# The averaged weights span about this share of the run.
AVERAGING_SPAN = 0.05
MAX_GRADIENT_NORM = 1.0
CHECKPOINT_SECONDS = 30


def fit(
    network: nn.Module,
    *,
    examples: Callable[[Random], list[Example]],
    batcher: Batcher,
    schedule: Schedule,
    seed: int,
    path: Path,
    validate: Callable[[nn.Module], dict[str, float]] | None = None,
    penalty: Callable[[], Tensor] | None = None,
) -> None:
    """Train `network` on each epoch's `examples`, and store its averaged weights at `path`.

    Weights already there are loaded instead. A killed run resumes from its last checkpoint, and
    ends with the weights that it would have had.
    """
    if not path.exists():
        run = _Run(network, schedule, path)
        for epoch in tqdm(range(run.epoch, schedule.epochs), path.stem, schedule.epochs, initial=run.epoch):
            random = Random(f"{seed} {path.stem} {epoch}")
            torch.manual_seed(random.getrandbits(32))
            started = time.perf_counter()
            groups = shuffled_groups(examples(random), schedule.batch_tokens, random)
            losses = []
            for step, group in enumerate(tqdm(groups, leave=False, delay=5, disable=None)):
                with mixed_precision():
                    loss = network.train().loss(batcher(group))  # type: ignore[operator]
                progress = (epoch + (step + 0.5) / len(groups)) / schedule.epochs
                run.step(loss + penalty() if penalty else loss, progress, len(groups) * schedule.epochs)
                losses.append(loss.item())
            entry = {"epoch": epoch + 1, "loss": sum(losses) / len(losses), "seconds": time.perf_counter() - started}
            is_due = (schedule.epochs - 1 - epoch) % max(1, schedule.epochs // 8) == 0
            run.end_epoch(entry | (validate(run.average.eval()) if validate and is_due else {}))
        run.finish()
    network.load_state_dict(load_file(path))
    network.eval()


def mixed_precision() -> torch.autocast:
    """Compute in bfloat16 where the processor has it, which is about twice as quick."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


class _Run:
    """The state of training, which a checkpoint holds."""

    def __init__(self, network: nn.Module, schedule: Schedule, path: Path) -> None:
        self._network = network
        self._schedule = schedule
        self._path = path
        self._checkpoint = path.with_suffix(".checkpoint")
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

    def step(self, loss: Tensor, progress: float, steps: int) -> None:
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
        self._path.with_suffix(".jsonl").write_text("".join(json.dumps(line) + "\n" for line in self._log))
        if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            with replacing(self._checkpoint) as scratch:
                torch.save((self._log, [part.state_dict() for part in self._parts]), scratch)
            self._saved_at = time.monotonic()

    def finish(self) -> None:
        with replacing(self._path) as scratch:
            save_file(self.average.state_dict(), scratch)
        self._checkpoint.unlink(missing_ok=True)


def _optimizers(network: nn.Module, schedule: Schedule) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices (Jordan et al. 2024), and AdamW for the rest."""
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
        optimizers.append(torch.optim.Muon(hidden, weight_decay=decay, adjust_lr_fn="match_rms_adamw", ns_steps=4))
    return optimizers
