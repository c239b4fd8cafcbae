"""Trains a network to rank a concept's golden words first, with n-fold cross-validation."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Adam

from spacy_lecove.errors import InputError
from spacy_lecove.fusion.fit import cross_entropy
from spacy_lecove.fusion.network import Network, build_network, seed_weights, sigmoid
from spacy_lecove.textfiles import read_text
from spacy_lecove.wordnet.measures import Floats


class Query(NamedTuple):
    """A concept's candidates with a row of values each, and its golden words."""

    candidates: list[str]
    values: Floats
    golden: list[str]

    def ranked(self, network: Network) -> list[str]:
        scores = network.predict(self.values)[:, 0] if self.candidates else np.zeros(0)
        return list(dict.fromkeys(self.candidates[n] for n in np.argsort(-scores, kind="stable")))


def read_concepts(path: Path) -> dict[str, list[str]]:
    """A line for each concept: the word, then its related words, with tabs between."""
    concepts = {}
    for number, line in enumerate(read_text(path).lower().splitlines(), 1):
        cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
        if len(cells) == 1:
            raise InputError(f"{path}, line {number}: no related words; separate them with tabs")
        if cells:
            concepts[cells[0]] = cells[1:]
    return concepts


def fit_ranker(queries: Sequence[Query], settings: dict[str, Any]) -> Network:
    """The rank error has no gradient, so this minimises log(1 + a smooth count of the wrong words
    above each golden one), and a little cross-entropy so that scores stay in a useful range."""
    optimizer, random = Adam(settings["rate"], use_averages=False), np.random.default_rng(0)
    examples = [(q.values, np.isin(q.candidates, q.golden)) for q in queries if q.candidates]
    examples = [(values, golden) for values, golden in examples if golden.any()]
    if not examples:
        raise InputError("the table has none of the concepts' golden words; use a larger corpus")
    network = seed_weights(build_network(examples[0][0].shape[1], settings["hidden"], 1), 0)
    for epoch in range(settings["epochs"]):
        optimizer.learn_rate = settings["rate"] * (1 - epoch / settings["epochs"])
        for number in random.permutation(len(examples)):
            values, golden = examples[number]
            logits, backward = network.begin_update(values)
            above = sigmoid(logits[~golden].T - logits[golden])
            slopes = above * (1 - above) / (1 + above.sum(1, keepdims=True))
            gradient = 10 * cross_entropy(logits, golden[:, None].astype(np.float32))[1]
            gradient[golden, 0] -= slopes.sum(1)
            gradient[~golden, 0] += slopes.sum(0)
            backward(gradient)
            network.finish_update(optimizer)
    return network


def cross_validate(queries: Sequence[Query], settings: dict[str, Any]) -> list[list[str]]:
    """Each query's ranking by a network that never saw it."""
    folds = settings["folds"]
    networks = [
        fit_ranker([q for n, q in enumerate(queries) if n % folds != fold], settings)
        for fold in range(folds)
    ]
    return [query.ranked(networks[n % folds]) for n, query in enumerate(queries)]
