"""The bundled int8 encoder, on ONNX Runtime.

A sentence's result never depends on its batch-mates: activations have fixed scales, a batch
holds sequences of one length, so nothing is padded, and each batch runs on a single thread.
"""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lecove.encoders.runtime import Graph
from spacy_lecove.encoders.wordpieces import Pieces, Wordpieces, windows
from spacy_lecove.parallel import usable_cores
from spacy_lecove.text.tags import Tag

WINDOW_PIECES = 94
BATCH_PIECES = 384
#: Below this, starting threads costs more than they save.
_THREADED_PIECES = 40


class TaggedReading(NamedTuple):
    """Per word: its mean wordpiece, and a logit for each `Tag`."""

    vectors: NDArray[np.float32]
    logits: NDArray[np.float32]

    def vector(self, word: int, lemma: str) -> NDArray[np.float32]:
        found: NDArray[np.float32] = self.vectors[word]
        return found


class FastEncoder:
    """Reads a folder with `encoder.onnx` and `vocab.txt`. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self.wordpieces = Wordpieces(folder / "vocab.txt")
        self.graph = Graph(folder / "encoder.onnx")

    def read(
        self, sentences: Sequence[Sequence[str]], threads: int | None = None
    ) -> list[TaggedReading]:
        cuts = [
            list(windows([len(self.wordpieces.of_word(word)) for word in words], WINDOW_PIECES))
            for words in sentences
        ]
        sequences = [
            self.wordpieces.of_words(words[window.read])
            for words, cut in zip(sentences, cuts, strict=True)
            for window in cut
        ]
        results = iter(self._run(sequences, threads or usable_cores()))
        readings = []
        for cut in cuts:
            parts = [next(results)[window.keep] for window in cut]
            joined = parts[0] if len(parts) == 1 else np.concatenate(parts)
            readings.append(TaggedReading(joined[:, : -len(Tag)], joined[:, -len(Tag) :]))
        return readings

    def _run(self, sequences: list[Pieces], threads: int) -> list[NDArray[np.float32]]:
        by_length = defaultdict(list)
        for number, sequence in enumerate(sequences):
            by_length[len(sequence.ids)].append(number)
        batches = [
            numbers[first : first + BATCH_PIECES // length]
            for length, numbers in sorted(by_length.items(), reverse=True)
            for first in range(0, len(numbers), BATCH_PIECES // length)
        ]
        results: dict[int, NDArray[np.float32]] = {}

        def run(share: list[list[int]]) -> None:
            ids = [np.stack([sequences[number].ids for number in batch]) for batch in share]
            capitals = [np.stack([sequences[n].capitals for n in batch]) for batch in share]
            states = self.graph(all_ids=ids, all_capitals=capitals)
            for number, pieces in zip(chain(*share), chain(*states), strict=True):
                results[number] = mean_pieces(pieces, sequences[number].edges)

        shares = min(threads, len(batches)) if sum(by_length) > _THREADED_PIECES else 1
        if shares > 1:
            with ThreadPoolExecutor(shares) as pool:
                list(pool.map(run, (batches[first::shares] for first in range(shares))))
        elif batches:
            run(batches)
        return [results[number] for number in range(len(sequences))]


def mean_pieces(pieces: NDArray[np.float32], edges: NDArray[np.int64]) -> NDArray[np.float32]:
    """Each word's mean piece. Most words are one piece, so only the others are averaged."""
    words = pieces[edges[:-1]]
    for word in np.flatnonzero(edges[1:] - edges[:-1] > 1).tolist():
        words[word] = pieces[edges[word] : edges[word + 1]].sum(0) / int(
            edges[word + 1] - edges[word]
        )
    return words
