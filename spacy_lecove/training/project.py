"""A training configuration, and the inputs that several steps read."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy_lecove.datasets.pairs import Pair, labelled
from spacy_lecove.datasets.reading import read_pairs
from spacy_lecove.datasets.references import read_labels
from spacy_lecove.errors import InputError
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.tables.table import KeyKind, Table
from spacy_lecove.wordnet.graph import WordNet
from spacy_lecove.wordnet.lemmas import Lemmatizer


class Project:
    """`work` is laid out like a model folder, so features can be computed straight from it."""

    def __init__(self, config: dict[str, Any]) -> None:
        self.config = config
        self.work = Path(config["paths"]["work"])
        self.results = self.work / "results"

    def path(self, name: str) -> Path:
        """An input from `[paths]`, which must exist."""
        path = Path(self.config["paths"][name])
        if not path.exists():
            raise InputError(f"{path}: no such file or folder; set paths.{name} (docs/training.md)")
        return path

    def made(self, name: str, step: str) -> Path:
        """Another step's output."""
        if not (self.work / name).exists():
            raise InputError(f"{self.work / name}: missing; run the `{step}` step first")
        return self.work / name

    def pretrained(self, name: str) -> str:
        """A Hugging Face name or folder from `[paths]`. "tiny" is an untrained toy, made here."""
        if (source := str(self.config["paths"][name])) != "tiny":
            return source
        from spacy_lecove.training.tiny import make_tiny_bert

        return str(make_tiny_bert(self.work / "tiny-bert"))

    def table(self, name: str) -> Table:
        return Table.from_disk(self.made(f"tables/{name}", f"table:{name}"))

    def table_kinds(self, features: Sequence[str]) -> dict[str, KeyKind]:
        """The tables that some features read."""
        names = ["ll" if name == "llr" else name.removesuffix("_cosine") for name in features]
        tables = {n: table["keys"] for n, table in self.config["tables"].items() if n in names}
        for name in tables:
            self.made(f"tables/{name}", f"table:{name}")
        return tables

    def cached(self, model: str, key: str) -> Path:
        """Where to keep what a model computed. A folder that changes gets a new place."""
        times = [str(file.stat().st_mtime_ns) for file in sorted(Path(model).glob("*"))]
        return self.work / "cache" / f"{fingerprint(model, key, *times)}.npz"

    def is_like_lecove(self, pair: Pair) -> bool:
        """Whether the first paper's experiments take this pair."""
        return pair.fields.get("stratum") in (None, self.config["classifier"]["stratum"])

    def pairs(self, name: str) -> list[Pair]:
        return labelled(read_pairs(self.path(name), self.config.get("columns")))

    def labels(self, names: list[str]) -> list[Pair]:
        """Files in the labels folder."""
        folder = self.path("labels")
        return labelled(read_labels([folder / name for name in names], self.path("opinions")))

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(WordNet(self.made("wordnet.npz", "wordnet")))
