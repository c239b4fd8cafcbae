"""WordNet as arrays: which synsets a word has, and how synsets link."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
PARTS_OF_SPEECH = "nvar"


@dataclass(frozen=True)
class Lists:
    """Many lists of integers in one array: list `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: Ints
    values: Ints

    @classmethod
    def from_lengths(cls, lengths: Sequence[int] | Ints, values: Ints) -> "Lists":
        return cls(np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]), values)

    def __getitem__(self, row: int) -> list[int]:
        found: list[int] = self.values[self.starts[row] : self.starts[row + 1]].tolist()
        return found

    def positions(self, rows: Ints) -> tuple[Ints, Ints]:
        """For every item of the given lists: its list's index in `rows`, its index in `values`."""
        lengths = self.starts[rows + 1] - self.starts[rows]
        owners = np.repeat(np.arange(len(rows)), lengths)
        shift = self.starts[rows] - (np.cumsum(lengths) - lengths)
        return owners, np.arange(len(owners)) + shift[owners]

    def gather(self, rows: Ints) -> Ints:
        """The given lists, joined."""
        return self.values[self.positions(rows)[1]]


class WordNet:
    """A compiled WordNet. Words are lower case, with spaces in phrases."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as archive:
            self._arrays = dict(archive)
        self._links: dict[str, Lists] = {}
        self._rows: dict[str, dict[str, int]] = {}
        #: By synset; 0 where the counts have never seen it.
        self.information: NDArray[np.float32] = self._arrays["information"]

    def words(self, pos: str) -> dict[str, int]:
        """The words of one part of speech, each with its row."""
        if pos not in self._rows:
            self._rows[pos] = {word: row for row, word in enumerate(self._lines(f"words_{pos}"))}
        return self._rows[pos]

    def synsets(self, word: str, pos: str) -> list[int]:
        """A word's synsets in the given parts of speech ("v", "nv"), in WordNet's order."""
        rows = ((self.links(f"senses_{p}"), self.words(p).get(word)) for p in pos)
        return [synset for senses, row in rows if row is not None for synset in senses[row]]

    def senses_of_phrase(self, phrase: str, pos: str) -> list[int]:
        """A phrase's synsets or, if WordNet lacks it, those of its first word."""
        return self.synsets(phrase, pos) or self.synsets(phrase.partition(" ")[0], pos)

    def frequency(self, word: str, pos: str) -> int:
        """How often the word occurs in SemCor; -1 if WordNet lacks it."""
        row = self.words(pos).get(word)
        return -1 if row is None else int(self._arrays[f"counts_{pos}"][row])

    def links(self, kind: str) -> Lists:
        """Each synset's targets by one kind of link."""
        if kind not in self._links:
            lengths, values = self._arrays[f"{kind}_lengths"], self._arrays[f"{kind}_values"]
            self._links[kind] = Lists.from_lengths(lengths, values)
        return self._links[kind]

    @cached_property
    def irregular(self) -> dict[tuple[str, str], list[str]]:
        """Base forms by irregular form and part of speech."""
        lines = (line.split("\t") for line in self._lines("irregular"))
        return {(form, pos): bases for form, pos, *bases in lines}

    def _lines(self, name: str) -> list[str]:
        text: str = self._arrays[name].tobytes().decode()
        return text.split("\n")
