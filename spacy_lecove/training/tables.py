"""Trains word2vec and sense2vec tables with gensim, streaming from a tagged corpus."""

import shutil
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from tqdm import tqdm

from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.training.table_formats import from_gensim, save_table

_RATES = (0.025, 1e-4)  # word2vec's own, first and last


@dataclass(frozen=True)
class TableSettings:
    """`stream` is one of the tagged corpus's; `negative = 0` means hierarchical softmax."""

    stream: str
    skip_gram: bool
    size: int
    window: int
    min_count: int
    negative: int
    epochs: int
    sample: float
    workers: int = 1


def train_table(corpus: Path, settings: TableSettings, output: Path) -> None:
    """Train a table, resuming at the last finished epoch. One worker repeats exactly."""
    parts = sorted(corpus.glob(f"[0-9]*/{settings.stream}"))
    if not parts:
        raise InputError(f"{corpus}: no tagged corpus here; run the `tag` step first")
    job = zlib.crc32(repr((settings, [part.stat().st_size for part in parts])).encode())
    scratch = output.with_name(f".{output.name}-{job:08x}")
    text, checkpoint = scratch / "corpus.txt", scratch / "checkpoint"
    if not text.exists():
        with replacing(text) as draft, draft.open("wb") as joined:
            joined.writelines(part.read_bytes() for part in parts)
    model = (
        Word2Vec.load(str(checkpoint / "model")) if checkpoint.exists() else _new(settings, text)
    )

    rates = np.linspace(*_RATES, settings.epochs + 1).tolist()
    done = model.train_count
    for epoch in tqdm(range(done, settings.epochs), output.name, settings.epochs, initial=done):
        model.train(
            corpus_file=str(text),
            total_words=model.corpus_total_words,
            epochs=1,
            start_alpha=rates[epoch],
            end_alpha=rates[epoch + 1],
        )
        with replacing(checkpoint) as draft:
            draft.mkdir()
            model.save(str(draft / "model"))
    save_table(from_gensim(model.wv), output)
    shutil.rmtree(scratch)


def _new(settings: TableSettings, text: Path) -> Word2Vec:
    model = Word2Vec(
        vector_size=settings.size,
        window=settings.window,
        min_count=settings.min_count,
        sg=int(settings.skip_gram),
        hs=int(not settings.negative),
        negative=settings.negative,
        sample=settings.sample,
        workers=settings.workers,
    )
    model.build_vocab(corpus_file=str(text))
    return model
