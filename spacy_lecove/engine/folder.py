"""A model folder, whose parts load on first use and are shared within a process."""

import threading
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from spacy_lecove.encoders.fast import FastEncoder
from spacy_lecove.encoders.protocol import Encoder
from spacy_lecove.engine.manifest import FUSION, MANIFEST, Manifest
from spacy_lecove.errors import InputError, needs_extra
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.fusion.features import Resources
from spacy_lecove.tables.thesaurus import Thesaurus
from spacy_lecove.wordnet.graph import WordNet
from spacy_lecove.wordnet.lemmas import Lemmatizer

BUNDLED = Path(__file__).resolve().parent.parent / "model"
_opening = threading.Lock()


class ModelFolder:
    """Open one with `open_model`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest = Manifest.read(path)
        checksums = self.manifest.checksums
        encoder = [v for k, v in checksums.items() if k.startswith(f"{self.manifest.vectors}/")]
        #: Vectors are comparable only if this is equal.
        self.encoder_id = fingerprint(self.manifest.pooling, *encoder)
        #: Features are equal if this is.
        self.features_id = fingerprint(
            self.encoder_id,
            *self.manifest.features,
            *(v for k, v in checksums.items() if k != FUSION),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (None if self.path == BUNDLED else self.path, self.features_id)

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(WordNet(self.path / "wordnet.npz"))

    @cached_property
    def resources(self) -> Resources:
        return Resources(self.path, self.lemmatizer.wordnet, self.manifest.tables)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        table = self.resources.tables["sense2vec"]
        return Thesaurus.from_disk(self.path / "thesaurus.npz", table, self.lemmatizer.wordnet)

    @cached_property
    def tagger(self) -> FastEncoder:
        return FastEncoder(self.path / "encoder")

    @cached_property
    def encoder(self) -> Encoder:
        """What gives the vectors: the tagger itself, or the paper's BERT."""
        if self.manifest.vectors == "encoder":
            return self.tagger
        with needs_extra("train", f"{self.path}: a BERT model"):
            from spacy_lecove.encoders.transformer import TransformerEncoder
        return TransformerEncoder(str(self.path / "bert"), self.manifest.pooling)


def open_model(path: str | Path | None = None) -> ModelFolder:
    """The model in a folder; by default, the bundled one."""
    folder = Path(path).resolve() if path else BUNDLED
    files = [folder / MANIFEST, *sorted(folder.rglob("*"))] if (folder / MANIFEST).exists() else []
    state = tuple((stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, files))
    with _opening:
        return _open(folder, state)


def _reopen(path: Path | None, features_id: str) -> ModelFolder:
    model = open_model(path)
    if model.features_id != features_id:
        raise InputError(f"{model.path}: holds another model than the one in use; make them equal")
    return model


@lru_cache(maxsize=4)
def _open(folder: Path, state: tuple[tuple[int, int], ...]) -> ModelFolder:
    """`state` makes a folder that has changed on disk a new one."""
    return ModelFolder(folder)
