"""The first paper's BERT vectors, through spacy-transformers: the mean of the last four layers."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from spacy.tokens import Doc
from spacy.vocab import Vocab
from spacy_transformers.layers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import to_numpy

from spacy_lecove.encoders.protocol import Pooling
from spacy_lecove.encoders.wordpieces import MAX_PIECES_PER_WORD, windows
from spacy_lecove.errors import InputError
from spacy_lecove.parallel import grouped

LAYERS = 4
_WINDOW_PIECES = 250
_BATCH_PIECES = 768


class WordPieces(NamedTuple):
    strings: list[str]
    vectors: NDArray[np.float32]


class PooledReading(NamedTuple):
    words: list[WordPieces]
    pooling: Pooling

    def vector(self, word: int, lemma: str) -> NDArray[np.float32]:
        """Plain pooling has no vector for a split word, and gives zeros.

        Improved pooling takes the piece that is the lemma, or else the mean of the pieces.
        """
        strings, vectors = self.words[word]
        head = lemma.partition(" ")[0]
        if self.pooling == "plain" and len(strings) > 1:
            return np.zeros(vectors.shape[1], np.float32)
        found: NDArray[np.float32] = (
            vectors[strings.index(head)] if head in strings else vectors.mean(0)
        )
        return found


class TransformerEncoder:
    """`name` is a Hugging Face name or folder. It runs on the GPU after `spacy.prefer_gpu()`."""

    def __init__(self, name: str, pooling: Pooling = "improved") -> None:
        self.pooling = pooling
        self.model = TransformerModel(
            name, get_doc_spans, {"use_fast": True}, {"output_hidden_states": True}
        )
        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()  # or it lists the unused pretraining heads
        try:
            self.model.initialize()
        except OSError as error:
            raise InputError(f"{name}: no such Hugging Face model or folder ({error})") from None
        finally:
            transformers.logging.set_verbosity(verbosity)
        self.count_pieces = lru_cache(maxsize=1 << 16)(self._count_pieces)
        self._lock = threading.Lock()  # the tokenizer is not thread-safe

    def _count_pieces(self, word: str) -> int:
        return len(self.model.tokenizer.tokenize(word))

    def _readable(self, word: str) -> str:
        return (
            word
            if 0 < self.count_pieces(word) <= MAX_PIECES_PER_WORD
            else word[:1].encode("ascii", "replace").decode()
        )

    def read(self, sentences: Sequence[Sequence[str]]) -> list[PooledReading]:
        """Long sentences are read in windows, as spacy-transformers would cut them silently."""
        with self._lock:
            parts, lengths = [], []
            for number, sentence in enumerate(sentences):
                words = [self._readable(word) for word in sentence]
                counts = [self.count_pieces(word) for word in words]
                for window in windows(counts, _WINDOW_PIECES):
                    parts.append((number, words[window.read], window.keep))
                    lengths.append(sum(counts[window.read]))
            order = sorted(range(len(parts)), key=lengths.__getitem__)
            found: dict[int, list[WordPieces]] = {}
            for batch in grouped(order, lengths.__getitem__, _BATCH_PIECES, _BATCH_PIECES):
                found |= zip(batch, self._encode([parts[n][1] for n in batch]), strict=True)
        readings = [PooledReading([], self.pooling) for _ in sentences]
        for part, (number, _, keep) in enumerate(parts):
            readings[number].words.extend(found[part][keep])
        return readings

    def _encode(self, sentences: list[list[str]]) -> list[list[WordPieces]]:
        vocab = Vocab()
        output = self.model.predict([Doc(vocab, words=words) for words in sentences])
        layers = torch.stack(output.model_output.hidden_states[-LAYERS:])
        states = layers.mean(0).flatten(0, 1).float().cpu().numpy()
        strings = [piece for row in output.wordpieces.strings for piece in row]
        rows = np.split(
            to_numpy(output.align.dataXd).ravel(), to_numpy(output.align.lengths).cumsum()[:-1]
        )
        words = (WordPieces([strings[row] for row in own], states[own]) for own in rows)
        return [[next(words) for _ in sentence] for sentence in sentences]
