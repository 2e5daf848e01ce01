"""Tunes the encoder and its heads on all tasks at once. The constants are those that trained the shipped model."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random
from statistics import fmean

import torch
from batch import Batch
from corpus import Corpus
from entities import Entities
from losses import Candidates, label_losses, link_losses, teacher_losses
from network import SHAPE_WEIGHTS, Network, Weights, in_encoder
from queries import QuerySampler
from tensors import device
from tokenizers import Tokenizer
from weights import with_layers
from windows import WindowSampler

HEAD_RATE = 1.5e-3  # for the heads and the shapes, which the stock encoder lacks
WARM_UP_SHARE = 0.05
FIRST_RATE_SHARE = 0.01
WEIGHT_DECAY = 0.01
DROPOUT = 0.1
GRADIENT_NORM = 1.0
TABLE_EVERY_STEPS = 100
REPORTS = 20  # lines of progress in a stage


@dataclass(frozen=True)
class Stage:
    steps: int
    rate: float
    """The encoder's peak learning rate."""
    swap_rate: float
    """The share of mentions that are swapped for another entity."""
    seed: int = 0
    windows: int = 40
    queries: int = 256
    student_layers: tuple[int, ...] = ()
    """If given, only these layers are kept, and they also imitate the whole starting network."""


class Trainer:
    def __init__(self, corpus: Corpus, tokenizer: Tokenizer) -> None:
        self.entities = Entities(corpus, tokenizer)
        self.queries = QuerySampler(corpus, tokenizer)
        self.windows = WindowSampler(corpus, tokenizer, self.queries)

    def train(self, start: Weights, stage: Stage) -> Weights:
        random = Random(stage.seed)
        torch.manual_seed(stage.seed)
        teacher = Network(start).to(device()).eval() if stage.student_layers else None
        network = Network(with_layers(start, stage.student_layers) if teacher else start, DROPOUT).to(device())
        optimizer = optimizer_for(network)
        recent: dict[str, list[float]] = defaultdict(list)
        for step in range(stage.steps):
            for group, peak in zip(optimizer.param_groups, (stage.rate, HEAD_RATE), strict=True):
                group["lr"] = peak * rate_share(step / stage.steps)
            if step % TABLE_EVERY_STEPS == 0:
                table = self.entities.concept_table(network.eval())
                network.train()
            queries = [self.queries.sample(random) for _ in range(stage.queries)]
            batch = Batch(
                network, queries, [self.windows.sample(random, stage.swap_rate) for _ in range(stage.windows)]
            )
            losses = label_losses(network, batch) | link_losses(batch, Candidates(network, batch, self.entities, table))
            if teacher:
                losses |= teacher_losses(teacher, batch)

            parts = torch.stack(list(losses.values()))
            optimizer.zero_grad()
            torch.autograd.backward(parts.sum())
            torch.nn.utils.clip_grad_norm_(network.parameters(), GRADIENT_NORM, error_if_nonfinite=True)
            optimizer.step()

            for name, value in zip(losses, parts.tolist(), strict=True):
                recent[name].append(value)
            if (stage.steps - step - 1) % max(1, stage.steps // REPORTS) == 0:
                print(f"step {step + 1} of {stage.steps}: {summary(recent)}", flush=True)
                recent.clear()
        return dict(network.state_dict())


def optimizer_for(network: Network) -> torch.optim.Optimizer:
    """Two groups: what the stock encoder has, and what is new."""
    is_new = {value: not in_encoder(name) or name == SHAPE_WEIGHTS for name, value in network.named_parameters()}
    groups = [{"params": [value for value in is_new if is_new[value] == new]} for new in (False, True)]
    return torch.optim.AdamW(groups, weight_decay=WEIGHT_DECAY, fused=device() == "cuda")


def rate_share(done: float) -> float:
    """A linear rise, then a linear fall to zero."""
    return min(done / WARM_UP_SHARE + FIRST_RATE_SHARE, (1 - done) / (1 - WARM_UP_SHARE))


def summary(losses: dict[str, list[float]]) -> str:
    means = {name: fmean(values) for name, values in losses.items()}
    return f"loss {sum(means.values()):.2f} ({', '.join(f'{name} {mean:.2f}' for name, mean in means.items())})"
