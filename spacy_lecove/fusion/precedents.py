"""How each pair of lemmas was labelled in the encoder's training data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from spacy_lecove.datasets.pairs import VOTES
from spacy_lecove.wordnet.measures import Floats


class Precedents:
    """Counts of each of `VOTES`, by pair of lemmas in alphabetical order."""

    def __init__(self, keys: Iterable[tuple[str, str]], counts: Sequence[Sequence[int | str]]):
        self.rows = {key: row for row, key in enumerate(keys)}
        self.counts = np.array([*counts, [0] * len(VOTES)], dtype=np.int64)
        self.shares = (self.counts / (self.counts.sum(1, keepdims=True) + 1)).astype(np.float32)

    @classmethod
    def count(cls, judged: Iterable[tuple[str, str, str]]) -> "Precedents":
        """From two lemmas and a vote at a time."""
        votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for one, other, vote in judged:
            votes[min(one, other), max(one, other)][vote] += 1
        keys = sorted(votes)
        return cls(keys, [[votes[key][vote] for vote in VOTES] for key in keys])

    @classmethod
    def from_disk(cls, path: Path) -> "Precedents":
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
        return cls([(row[0], row[1]) for row in rows], [row[2:] for row in rows])

    def to_disk(self, path: Path) -> None:
        rows = [("a", "b", *VOTES), *((*key, *self.counts[row]) for key, row in self.rows.items())]
        path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), "utf-8")

    def look_up(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Each vote's share, shrunk towards 0 where there are few; all 0 for an unseen pair."""
        shares: Floats = self.shares[[self.rows.get(pair, -1) for pair in pairs]]
        return shares
