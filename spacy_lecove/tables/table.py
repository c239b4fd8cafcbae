"""A static word-vector table, stored in sense2vec's folder format."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.strings import get_string_id

#: What a table's keys are made of.
KeyKind = Literal["form", "lemma", "form|POS", "lemma|POS"]


class Table:
    """Vectors by key, commonest key first. `counts` is 0 where the source gave none."""

    def __init__(self, keys: list[str], vectors: NDArray[np.float32], counts: Sequence[int]):
        self.keys = keys
        self.vectors = vectors
        self.counts = np.asarray(counts, dtype=np.int64)
        self.rows = {key: row for row, key in enumerate(keys)}

    @classmethod
    def from_disk(cls, folder: Path) -> "Table":
        """Read a sense2vec folder without the library, whose own cosines are unreliable."""
        key_rows = srsly.read_msgpack(folder / "key2row")
        freqs = folder / "freqs.json"
        counts = dict(srsly.read_json(freqs)) if freqs.exists() else {}
        hashes = {key: get_string_id(key) for key in srsly.read_json(folder / "strings.json")}
        keys = [key for key, number in hashes.items() if number in key_rows]
        keys.sort(key=lambda key: (-counts.get(hashes[key], 0), key_rows[hashes[key]]))
        vectors = np.load(folder / "vectors")[[key_rows[hashes[key]] for key in keys]]
        return cls(keys, vectors, [counts.get(hashes[key], 0) for key in keys])

    def select(self, keys: list[str]) -> "Table":
        rows = [self.rows[key] for key in keys]
        return Table(keys, self.vectors[rows], self.counts[rows].tolist())

    def find(self, word: str, kind: KeyKind, pos: str = "VERB") -> int:
        """The row of a word, or else of a phrase's first word; -1 if there is neither."""
        suffix = f"|{pos}" if kind.endswith("|POS") else ""
        whole = self.rows.get(word.replace(" ", "_") + suffix)
        return self.rows.get(word.partition(" ")[0] + suffix, -1) if whole is None else whole

    def units_at(self, rows: Sequence[int]) -> NDArray[np.float32]:
        """`units[rows]`, without scaling the whole table."""
        return unit_rows(self.vectors[rows] * (np.array(rows) >= 0)[:, None])

    @cached_property
    def units(self) -> NDArray[np.float32]:
        """Unit vectors, and a last row of zeros, which is what row -1 gives."""
        return np.vstack([unit_rows(self.vectors), np.zeros_like(self.vectors[:1])])

    def nearest(self, row: int, count: int) -> NDArray[np.intp]:
        """The rows closest to a row, closest first, without it."""
        cosines = self.units[:-1] @ self.units[row]
        cosines[row] = -np.inf
        return np.argsort(-cosines, kind="stable")[: min(count, len(cosines) - 1)]


def unit_rows(vectors: NDArray[np.floating]) -> NDArray[np.float32]:
    """Rows scaled to length 1. A zero row stays zero."""
    rows = np.asarray(vectors, dtype=np.float32)
    units: NDArray[np.float32] = rows / np.maximum(np.linalg.norm(rows, axis=1)[:, None], 1e-12)
    return units
