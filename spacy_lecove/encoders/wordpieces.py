"""Words to wordpieces, and long sentences to overlapping windows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer

MAX_PIECES_PER_WORD = 8
OVERLAP_PIECES = 24


class Pieces(NamedTuple):
    """One input sequence, between its start and end markers."""

    ids: NDArray[np.int64]
    #: 1 for the pieces of a word in Title case, which an uncased vocabulary would hide.
    capitals: NDArray[np.int64]
    #: Word `i` is `ids[edges[i]:edges[i + 1]]`.
    edges: NDArray[np.int64]


class Window(NamedTuple):
    """A stretch of words to read, and the part of it whose results count."""

    read: slice
    keep: slice


class Wordpieces:
    """An uncased BERT vocabulary. Text such as "[MASK]" is never read as a special token."""

    def __init__(self, vocabulary: Path) -> None:
        self._tokenizer = Tokenizer(WordPiece.from_file(str(vocabulary), unk_token="[UNK]"))
        self._tokenizer.normalizer = BertNormalizer(lowercase=True)
        self._start, self._end, self._unknown = (
            (self._tokenizer.token_to_id(token) or 0,) for token in ("[CLS]", "[SEP]", "[UNK]")
        )
        self.of_word = lru_cache(maxsize=1 << 16)(self._of_word)

    def _of_word(self, word: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(word).ids[:MAX_PIECES_PER_WORD]) or self._unknown

    def of_words(self, words: Sequence[str]) -> Pieces:
        pieces = [self._start, *map(self.of_word, words), self._end]
        lengths = np.fromiter(map(len, pieces), dtype=np.int64)
        capitals = np.array([False, *map(str.istitle, words), False], dtype=np.int64)
        ids = np.fromiter(chain.from_iterable(pieces), dtype=np.int64)
        return Pieces(ids, capitals.repeat(lengths), lengths.cumsum()[:-1])


def windows(lengths: Sequence[int], size: int) -> Iterator[Window]:
    """Cover words of the given piece counts, so that each is kept once, with context each side."""
    if sum(lengths) <= size:
        yield Window(slice(0, len(lengths)), slice(0, len(lengths)))
        return
    edges = np.concatenate([[0], np.cumsum(lengths)])
    kept = 0
    while kept < len(lengths):
        start = int(np.searchsorted(edges, edges[kept] - OVERLAP_PIECES))
        stop = int(np.searchsorted(edges, edges[start] + size, side="right")) - 1
        margin = 0 if stop == len(lengths) else OVERLAP_PIECES
        until = int(np.searchsorted(edges, edges[stop] - margin))
        yield Window(slice(start, stop), slice(kept - start, until - start))
        kept = until
