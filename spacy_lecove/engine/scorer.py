"""Verbs to scored pairs."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lecove.datasets.pairs import Pair, Use
from spacy_lecove.engine.finder import Finder
from spacy_lecove.engine.folder import ModelFolder, open_model
from spacy_lecove.engine.manifest import FUSION, MANIFEST
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.fusion.features import compute_features
from spacy_lecove.fusion.network import Network, dump_network, load_network, sigmoid, weights_of
from spacy_lecove.text.nearby import nearby_pairs
from spacy_lecove.text.verbs import Verbs
from spacy_lecove.wordnet.graph import Ints
from spacy_lecove.wordnet.measures import Floats

RELATIONS = ("different", "similar", "opposite")
DIFFERENT, SIMILAR, OPPOSITE = range(3)
OPPOSITE_THRESHOLD = 0.5
_PAIRS_AT_ONCE = 2048


@dataclass(frozen=True)
class Pairing:
    """Which pairs to score and keep. The component's docstring explains each setting."""

    window: int = 2
    keep: Literal["matches", "all"] = "matches"
    min_wup: float | None = None
    same_sentence: bool = False

    def __post_init__(self) -> None:
        if self.window < (0 if self.same_sentence else 1):
            raise InputError(f"window is {self.window}; use 1 or more, or 0 with same_sentence")
        if self.keep not in ("matches", "all"):
            raise InputError(f'keep is {self.keep!r}; use "matches" or "all"')
        check_share("min_wup", self.min_wup)


class Scores(NamedTuple):
    """One row a pair: the two verbs' indices, and an index into `RELATIONS`."""

    a: Ints
    b: Ints
    score: Floats
    relation: Ints
    features: Floats

    def where(self, chosen: NDArray[np.bool_]) -> "Scores":
        return Scores._make(column[chosen] for column in self)

    def rows(self) -> Iterator[tuple[int, int, float, str]]:
        """Each pair's two verb indices, score and relation."""
        relations = [RELATIONS[relation] for relation in self.relation.tolist()]
        return zip(self.a.tolist(), self.b.tolist(), self.score.tolist(), relations, strict=True)


@dataclass(frozen=True)
class Scorer:
    """A model folder, with a network and a threshold that may differ from its own."""

    model: ModelFolder
    network: Network
    threshold: float

    @classmethod
    def open(cls, path: str | Path | None = None, threshold: float | None = None) -> "Scorer":
        check_share("threshold", threshold)
        model = open_model(path)
        network = load_network((model.path / FUSION).read_bytes())
        return cls(model, network, model.manifest.threshold if threshold is None else threshold)

    @property
    def id(self) -> str:
        """Scores are equal if this is."""
        return fingerprint(self.model.features_id, *(w.tobytes() for w in weights_of(self.network)))

    def save(self, folder: Path) -> None:
        """Write a whole model folder, which needs no other."""
        if (
            folder.exists()
            and not (folder / MANIFEST).exists()
            and (folder.is_file() or any(folder.iterdir()))
        ):
            raise InputError(f"{folder}: exists and is not a model folder; choose another name")
        with replacing(folder) as draft:
            for name in self.model.manifest.checksums:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.model.path / name, draft / name)
            (draft / FUSION).write_bytes(dump_network(self.network))
            hidden = [len(bias) for bias in weights_of(self.network)[1:-1:2]]
            replace(self.model.manifest, threshold=self.threshold, hidden=hidden).write(draft)

    def warm_up(self) -> None:
        """Load every part of the model now."""
        use = Use("They agree.", 5, 10)
        self.score_given([Pair(use, use)])

    def features(self, verbs: Verbs, a: Ints, b: Ints) -> Floats:
        names, resources = self.model.manifest.features, self.model.resources
        parts = [slice(n, n + _PAIRS_AT_ONCE) for n in range(0, max(len(a), 1), _PAIRS_AT_ONCE)]
        return np.concatenate(
            [compute_features(names, resources, verbs, a[p], b[p]) for p in parts]
        )

    def decide(self, features: Floats) -> tuple[Floats, Ints]:
        """Each row's score and relation."""
        if not len(features):
            return np.zeros(0, np.float32), np.zeros(0, np.int64)
        chances = sigmoid(self.network.predict(features))
        opposite = (chances[:, 1:] >= OPPOSITE_THRESHOLD).any(1)
        similar = chances[:, 0].astype(np.float64) >= self.threshold
        return chances[:, 0], np.select([similar, opposite], [SIMILAR, OPPOSITE], DIFFERENT)

    def score(self, verbs: Verbs, a: Ints, b: Ints) -> Scores:
        features = self.features(verbs, a, b)
        return Scores(a, b, *self.decide(features), features)

    def score_given(self, pairs: Sequence[Pair]) -> tuple[Verbs, Scores]:
        """Score pairs whose verbs are marked. Pair `n` has the verbs `2n` and `2n + 1`."""
        verbs = Finder(self.model).mark([use for pair in pairs for use in (pair.a, pair.b)])
        first = 2 * np.arange(len(pairs))
        return verbs, self.score(verbs, first, first + 1)

    def match(self, verbs: Verbs, pairing: Pairing) -> Scores:
        """Score a document's nearby pairs."""
        scores = self.score(verbs, *candidates(self.model, verbs, pairing))
        return scores if pairing.keep == "all" else scores.where(scores.relation != DIFFERENT)


def candidates(model: ModelFolder, verbs: Verbs, pairing: Pairing) -> tuple[Ints, Ints]:
    """The nearby pairs that pass the Wu-Palmer gate, if there is one."""
    sentences = [verb.sentence_start for verb in verbs.items]
    a, b = nearby_pairs(sentences, pairing.window, pairing.same_sentence)
    if pairing.min_wup is None:
        return a, b
    lemmas = [verb.lemma for verb in verbs.items]
    passed = model.resources.taxonomy.compare(lemmas, a, b).wu_palmer > np.float32(pairing.min_wup)
    return a[passed], b[passed]


def check_share(name: str, value: float | None) -> None:
    if value is not None and not 0 <= value <= 1:
        raise InputError(f"{name} is {value}; use a number from 0 to 1")
