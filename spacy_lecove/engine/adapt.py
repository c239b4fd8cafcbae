"""Adapts a model's fusion network and threshold to a few hundred labels."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spacy_lecove.datasets.pairs import Pair, labelled
from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.errors import InputError
from spacy_lecove.evaluation.metrics import Estimate, best_threshold, estimate, f1
from spacy_lecove.fusion.fit import Fitting, cross_entropy, fit_network, targets_of
from spacy_lecove.fusion.network import Network, from_weights, sigmoid, weights_of

LEAST_OF_A_CLASS = 10
_FOLDS = 5
_STEPS = 400
#: From staying close to the model's weights to leaving them freely.
_ANCHORS = (0.3, 0.03, 0.003)


class Adapted(NamedTuple):
    """`after` is cross-validated, but for the choice of anchor and threshold."""

    scorer: Scorer
    before: Estimate
    after: Estimate


def adapt(scorer: Scorer, pairs: list[Pair]) -> Adapted:
    """Cross-validation chooses how far the weights may move, and then the threshold."""
    truth = np.array([pair.label == 1 for pair in labelled(pairs)], dtype=bool)
    if min(truth.sum(), (~truth).sum()) < LEAST_OF_A_CLASS:
        raise InputError(
            f"{truth.sum()} similar and {(~truth).sum()} other pairs are too few; "
            f"label at least {LEAST_OF_A_CLASS} of each"
        )
    scores = scorer.score_given(pairs)[1]
    targets = targets_of(pairs, len(scorer.model.manifest.outputs))
    folds = np.random.default_rng(0).permutation(len(pairs)) % _FOLDS

    def fitted(anchor: float, rows: np.ndarray) -> Network:
        network = from_weights(weights_of(scorer.network))
        epochs = -(-_STEPS * 64 // max(int(rows.sum()), 64))
        settings = Fitting(epochs, 0.003, 64, anchor=anchor)
        fit_network(network, scores.features[rows], targets[rows], settings)
        return network

    logits = {anchor: np.zeros_like(targets) for anchor in _ANCHORS}
    for anchor, held_out in logits.items():
        for rows in (folds == fold for fold in range(_FOLDS)):
            held_out[rows] = fitted(anchor, ~rows).predict(scores.features[rows])
    best = min(_ANCHORS, key=lambda anchor: cross_entropy(logits[anchor], targets)[0])
    chances = sigmoid(logits[best][:, 0])
    threshold = best_threshold(truth, chances)
    return Adapted(
        replace(scorer, network=fitted(best, folds >= 0), threshold=threshold),
        estimate(f1, truth, scores.score >= scorer.threshold),
        estimate(f1, truth, chances >= threshold),
    )
