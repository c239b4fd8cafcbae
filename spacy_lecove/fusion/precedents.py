"""How each pair of lemmas was labelled in the encoder's training data."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from spacy_lecove.datasets.pairs import VOTES
from spacy_lecove.wordnet.graph import Ints
from spacy_lecove.wordnet.measures import Floats

RELATIONS = (*VOTES, "dissimilar")


class Precedents:
    """Counts of each of `RELATIONS`. `codes`, in order, number the pairs of `lemmas`."""

    def __init__(self, lemmas: Sequence[str], codes: Ints, counts: Ints) -> None:
        self.numbers = {str(lemma): number for number, lemma in enumerate(lemmas)}
        self.codes, self.counts = codes, counts

    @classmethod
    def count(cls, judged: Iterable[tuple[str, str, str]]) -> "Precedents":
        """From two lemmas and a relation at a time."""
        ones, others, relations = zip(*judged, strict=True)
        lemmas, numbers = np.unique([*ones, *others], return_inverse=True)
        codes, rows = np.unique(_code(*numbers.reshape(2, -1)), return_inverse=True)
        counts = np.zeros((len(codes), len(RELATIONS)), np.int32)
        columns = np.array([RELATIONS.index(relation) for relation in relations])
        np.add.at(counts, (rows, columns), 1)
        return cls(lemmas.tolist(), codes, counts)

    @classmethod
    def from_disk(cls, path: Path) -> "Precedents":
        with np.load(path) as arrays:
            return cls(arrays["lemmas"].tolist(), arrays["codes"], arrays["counts"])

    def to_disk(self, path: Path) -> None:
        np.savez_compressed(path, lemmas=list(self.numbers), codes=self.codes, counts=self.counts)

    def look_up(self, lemmas: Sequence[str], a: Ints, b: Ints) -> Floats:
        """Each relation's share, shrunk towards 0 where there are few; all 0 for an unseen pair."""
        numbers = np.array([self.numbers.get(lemma, len(self.numbers)) for lemma in lemmas])
        wanted = _code(numbers[a], numbers[b])
        rows = np.searchsorted(self.codes, wanted).clip(max=len(self.codes) - 1)
        counts = self.counts[rows] * (self.codes[rows] == wanted)[:, None]
        shares: Floats = (counts / (counts.sum(1, keepdims=True) + 1)).astype(np.float32)
        return shares


def _code(one: Ints, other: Ints) -> Ints:
    codes: Ints = (np.minimum(one, other).astype(np.int64) << 32) + np.maximum(one, other)
    return codes
