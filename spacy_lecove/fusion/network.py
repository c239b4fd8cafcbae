"""The Thinc network that fuses features: tanh layers, then a logit for each output."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Linear, Model, chain, noop, use_ops

from spacy_lecove.wordnet.measures import Floats

Network = Model[Floats, Floats]


def build_network(inputs: int, hidden: Sequence[int], outputs: int) -> Network:
    """An untrained network. It is tiny, so it stays on the CPU even when spaCy uses a GPU."""
    sizes = [inputs, *hidden, outputs]
    with use_ops("numpy"):
        layers: list[Network] = []
        for size_in, size_out in zip(sizes, sizes[1:], strict=False):
            layers += [Linear(size_out, size_in), Model("tanh", _tanh)]  # type: ignore[list-item]
        return chain(noop(), *layers[:-1])


def _tanh(model: Network, x: Floats, is_train: bool) -> tuple[Floats, Callable[[Floats], Floats]]:
    y = np.tanh(x)
    return y, lambda gradient: gradient * (1 - y * y)


def seed_weights(network: Network, seed: int) -> Network:
    """Glorot-uniform weights from a private generator, so the host's random state is untouched."""
    random = np.random.default_rng(seed)
    for layer in _linear_layers(network):
        shape = layer.get_dim("nO"), layer.get_dim("nI")
        limit = np.sqrt(6 / sum(shape))
        layer.set_param("W", random.uniform(-limit, limit, shape).astype(np.float32))
        layer.set_param("b", np.zeros(shape[0], dtype=np.float32))
    return network


def weights_of(network: Network) -> list[Floats]:
    return [np.asarray(x.get_param(name)) for x in _linear_layers(network) for name in "Wb"]


def from_weights(weights: Sequence[Floats]) -> Network:
    sizes = [len(bias) for bias in weights[1::2]]
    network = build_network(weights[0].shape[1], sizes[:-1], sizes[-1])
    remaining = iter(weights)
    for layer in _linear_layers(network):
        for name in "Wb":
            layer.set_param(name, next(remaining).copy())
    return network


def dump_network(network: Network) -> bytes:
    """The weights as an `.npz`, which depends on no Thinc version."""
    buffer = io.BytesIO()
    np.savez(buffer, *weights_of(network))
    return buffer.getvalue()


def load_network(data: bytes) -> Network:
    with np.load(io.BytesIO(data)) as archive:
        return from_weights(list(archive.values()))


def load_judge(path: Path) -> Callable[[Floats], Floats]:
    """A stored network of one output, as a function from rows to scores in 0 to 1."""
    network = load_network(path.read_bytes())
    return lambda rows: sigmoid(network.predict(rows))[:, 0]


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-logits.clip(-50, 50)))
    return chances


def _linear_layers(network: Network) -> list[Any]:
    return [layer for layer in network.layers if layer.name == "linear"]
