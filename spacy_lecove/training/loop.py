"""A torch training loop that shows progress and resumes where it was stopped."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from spacy_lecove.files import replacing

CHECKPOINT_SECONDS = 300


class Loop:
    """Linear warm-up and decay. `job` names the settings: another job's checkpoint is ignored."""

    def __init__(
        self,
        model: torch.nn.Module,
        optimizer: torch.optim.Optimizer,
        steps: int,
        checkpoint: Path,
        job: str,
    ) -> None:
        self.model, self.optimizer, self.steps = model, optimizer, steps
        self.checkpoint, self.job = checkpoint, job
        self.schedule = get_linear_schedule_with_warmup(optimizer, steps // 25, steps)
        self.done = 0
        #: Whatever the caller measures on the way, kept in the checkpoint.
        self.notes: dict[int, dict[str, float]] = {}
        if checkpoint.exists() and (state := torch.load(checkpoint))["job"] == job:
            model.load_state_dict(state["model"])
            optimizer.load_state_dict(state["optimizer"])
            self.schedule.load_state_dict(state["schedule"])
            self.done, self.notes = state["done"], state["notes"]

    def run(self, name: str, losses: Callable[[], dict[str, torch.Tensor]]) -> Iterator[int]:
        """Minimise the sum of the losses, yielding each finished step's number."""
        saved, means = time.monotonic(), dict[str, float]()
        progress = tqdm(range(self.done, self.steps), name, self.steps, initial=self.done)
        for _ in progress:
            self.model.train()
            parts = losses()
            torch.stack(list(parts.values())).sum().backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
            self.optimizer.step()
            self.schedule.step()
            self.optimizer.zero_grad()
            self.done += 1
            for part, loss in parts.items():
                means[part] = 0.98 * means.get(part, loss.item()) + 0.02 * loss.item()
            progress.set_postfix(means, refresh=False)
            yield self.done
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                self._save()
                saved = time.monotonic()
        self.checkpoint.unlink(missing_ok=True)

    def _save(self) -> None:
        parts = {"model": self.model, "optimizer": self.optimizer, "schedule": self.schedule}
        state = {name: part.state_dict() for name, part in parts.items()}
        with replacing(self.checkpoint) as draft:
            torch.save(state | {"done": self.done, "notes": self.notes, "job": self.job}, draft)
