"""Fits a network by binary cross-entropy."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from thinc.api import Adam, Optimizer

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.fusion.network import Network, sigmoid, weights_of
from spacy_lecove.wordnet.measures import Floats


@dataclass(frozen=True)
class Fitting:
    """`anchor` pulls the weights towards their starting values, for adapting on few labels."""

    epochs: int
    rate: float
    batch_size: int
    optimizer: Literal["adam", "sgd"] = "adam"
    decay: float = 0.0
    anchor: float = 0.0
    seed: int = 0


def targets_of(pairs: list[Pair], outputs: int) -> Floats:
    """Columns for similar and opposite. NaN is unknown, as opposite is after a bare label 0."""
    rows = [
        (p.label, np.nan if p.relation == "dissimilar" else p.relation == "opposite") for p in pairs
    ]
    return np.array(rows, dtype=np.float32).reshape(-1, 2)[:, :outputs]


def cross_entropy(
    logits: Floats, targets: Floats, weights: Floats | None = None
) -> tuple[float, Floats]:
    """The mean loss over rows and its gradient. An unknown target adds to neither."""
    scale = ~np.isnan(targets) * np.float32(1 / max(len(targets), 1))
    if weights is not None:
        scale = scale * weights[:, None]
    known = np.nan_to_num(targets)
    loss = (scale * (np.logaddexp(0, logits) - known * logits)).sum()
    return float(loss), (scale * (sigmoid(logits) - known)).astype(np.float32)


def fit_network(
    network: Network,
    features: Floats,
    targets: Floats,
    settings: Fitting,
    weights: Floats | None = None,
) -> None:
    """Train in place. Adam's rate falls to zero; plain gradient descent keeps its own."""
    is_adam = settings.optimizer == "adam"
    optimizer = (
        Adam(settings.rate, L2=settings.decay, use_averages=False)
        if is_adam
        else Optimizer(settings.rate, beta1=0, beta2=0, L2=0, grad_clip=0, use_averages=False)
    )
    random = np.random.default_rng(settings.seed)
    anchors = [array.copy() for array in weights_of(network)]
    for epoch in range(settings.epochs):
        if is_adam:
            optimizer.learn_rate = settings.rate * (1 - epoch / settings.epochs)
        order = random.permutation(len(features))
        for first in range(0, len(order), settings.batch_size):
            rows = order[first : first + settings.batch_size]
            logits, backward = network.begin_update(features[rows])
            backward(
                cross_entropy(logits, targets[rows], None if weights is None else weights[rows])[1]
            )
            network.finish_update(optimizer)
            if settings.anchor:
                for array, anchor in zip(weights_of(network), anchors, strict=True):
                    array += settings.anchor * (anchor - array)
