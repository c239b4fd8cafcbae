"""The small network that was tuned with the encoder to relate two verb vectors."""

from pathlib import Path

import numpy as np

from spacy_lecove.datasets.pairs import VOTES
from spacy_lecove.fusion.network import product
from spacy_lecove.wordnet.measures import Floats

_REPORTED = [VOTES.index(vote) for vote in ("similar", "related", "opposite")]
_LOGIT_UNIT = 5


class PairHead:
    def __init__(self, path: Path) -> None:
        with np.load(path) as weights:
            for_products, for_gaps = np.split(weights["pair_hidden.weight"], 2, axis=1)
            self.for_products = for_products * for_products.shape[1]
            self.for_gaps = for_gaps * for_gaps.shape[1] ** 0.5
            self.hidden_bias = weights["pair_hidden.bias"]
            self.output, self.output_bias = (
                weights[f"pair_output.{n}"] for n in ("weight", "bias")
            )

    def __call__(self, products: Floats, gaps: Floats) -> Floats:
        """Scaled log-odds of similar, related and opposite, each against different."""
        hidden = product(products, self.for_products) + product(gaps, self.for_gaps)
        logits = product(np.maximum(hidden + self.hidden_bias, 0), self.output) + self.output_bias
        odds: Floats = (logits[:, _REPORTED] - logits[:, [VOTES.index("different")]]) / _LOGIT_UNIT
        return odds
