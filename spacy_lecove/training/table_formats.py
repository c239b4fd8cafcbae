"""Reads static tables in other tools' formats, and writes ours."""

from pathlib import Path
from typing import Any

import numpy as np
import spacy
from gensim.models import KeyedVectors
from gensim.utils import SaveLoad
from sense2vec import Sense2Vec

from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.tables.table import Table
from spacy_lecove.textfiles import format_suffix, open_bytes

_PICKLE_MARK = b"\x80"


def load_table(source: str, limit: int | None = None) -> Table:
    """Open a word2vec, gensim or sense2vec table, or a spaCy pipeline's vectors.

    `limit` keeps only a file's commonest keys; a pipeline's are in no such order.
    gensim's own files are pickles: open only trusted ones.
    """
    path = Path(source)
    if (path / "key2row").exists():
        table = Table.from_disk(path)
    elif (path / "config.cfg").exists() or spacy.util.is_package(source):
        return _from_pipeline(source)
    else:
        table = from_gensim(_read_gensim(path, limit))
    return table.select(table.keys[:limit]) if limit and limit < len(table.keys) else table


def from_gensim(vectors: Any) -> Table:
    return Table(list(vectors.index_to_key), vectors.vectors, vectors.expandos["count"].tolist())


def save_table(table: Table, folder: Path) -> None:
    """Write a folder that `Sense2Vec().from_disk` opens."""
    senses = sorted({key.rpartition("|")[2] for key in table.keys if "|" in key})
    stored = Sense2Vec(shape=table.vectors.shape, senses=senses)
    for key, vector, count in zip(table.keys, table.vectors, table.counts.tolist(), strict=True):
        stored.add(key, vector, count)
    with replacing(folder) as draft:
        draft.mkdir()
        stored.to_disk(draft)


def _read_gensim(path: Path, limit: int | None) -> Any:
    with open_bytes(path) as file:
        start = file.readline(1 << 16)
    try:
        if start.startswith(_PICKLE_MARK):
            model = SaveLoad.load(str(path))
            loaded = type(model).load(str(path))  # the class's own loader upgrades old files
            return getattr(loaded, "wv", loaded)
        return KeyedVectors.load_word2vec_format(
            str(path),
            binary=format_suffix(path) not in (".txt", ".vec"),
            no_header=len(start.split()) > 2,
            limit=limit,
            unicode_errors="replace",
        )
    except (ValueError, EOFError, AttributeError) as error:
        raise InputError(
            f"{path}: not a word2vec or gensim table ({error}); name a text table *.txt or *.vec"
        ) from None


def _from_pipeline(name: str) -> Table:
    """Its lower-case words. The other keys are mostly the same vectors under other capitals."""
    vocab = spacy.load(name).vocab
    every = ((vocab.strings[key], row) for key, row in vocab.vectors.key2row.items())
    rows = {word: row for word, row in every if word.isalpha() and word.islower()}
    if not rows:
        raise InputError(f"{name}: this pipeline has no vectors; use one such as en_core_web_lg")
    return Table(list(rows), np.asarray(vocab.vectors.data)[list(rows.values())], [0] * len(rows))
