"""What the rest of the package needs from an encoder."""

from collections.abc import Sequence
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

#: How the first paper turns a word's pieces into its vector.
Pooling = Literal["plain", "improved"]


class Reading(Protocol):
    """An encoded sentence."""

    def vector(self, word: int, lemma: str) -> NDArray[np.float32]:
        """One word's vector in this context."""


class Encoder(Protocol):
    def read(self, sentences: Sequence[Sequence[str]]) -> Sequence[Reading]:
        """Encode sentences of one word or more, of any length."""
