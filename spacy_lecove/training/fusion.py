"""Fits the bundled model's fusion network, on pairs that its encoder was not tuned on."""

from typing import Any, NamedTuple

import numpy as np

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.engine.folder import ModelFolder
from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.fusion.fit import Fitting, fit_network, targets_of
from spacy_lecove.fusion.network import (
    Network,
    build_network,
    from_weights,
    seed_weights,
    weights_of,
)
from spacy_lecove.wordnet.measures import Floats


class Examples(NamedTuple):
    pairs: list[Pair]
    features: Floats


def gather(model: ModelFolder, pairs: list[Pair]) -> Examples:
    untrained = seed_weights(build_network(len(model.manifest.features), [], 1), 0)
    return Examples(pairs, Scorer(model, untrained, 0.5).score_given(pairs)[1].features)


def fit_fusion(model: ModelFolder, examples: Examples, settings: dict[str, Any]) -> Scorer:
    """Fit on the features that `settings` names; the model's others get zero weights."""
    kept = np.isin(model.manifest.features, settings["features"])
    mean, spread = examples.features.mean(0), examples.features.std(0).clip(0.05)
    scale = (kept / spread).astype(np.float32)
    inputs, targets = (examples.features - mean) * scale, targets_of(examples.pairs, 2)
    weights = np.array([pair.weight for pair in examples.pairs], np.float32)
    network = seed_weights(build_network(len(kept), settings["hidden"], 2), 0)
    fit_network(network, inputs, targets, Fitting(**settings["fitting"]), weights / weights.mean())
    return Scorer(model, _taking_raw_inputs(network, mean, scale), settings["threshold"])


def _taking_raw_inputs(network: Network, mean: Floats, scale: Floats) -> Network:
    """Fold the standardisation into the first layer."""
    matrix, bias, *rest = weights_of(network)
    return from_weights([matrix * scale, bias - matrix @ (mean * scale), *rest])
