"""The named inputs of the fusion network, each computed over all pairs at once.

Every feature is symmetric in the two verbs, so every score is.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spacy_lecove.encoders.runtime import Graph
from spacy_lecove.errors import InputError
from spacy_lecove.fusion.network import load_judge
from spacy_lecove.fusion.precedents import Precedents
from spacy_lecove.tables.rerank import Reranker
from spacy_lecove.tables.table import KeyKind, Table
from spacy_lecove.text.verbs import Verbs
from spacy_lecove.wordnet.graph import Ints, WordNet
from spacy_lecove.wordnet.measures import Floats, Similarities, Taxonomy


class Resources:
    """The parts of a model folder that features read."""

    def __init__(self, folder: Path, wordnet: WordNet, kinds: dict[str, KeyKind]) -> None:
        self.folder, self.wordnet, self.kinds = folder, wordnet, kinds
        self.taxonomy = Taxonomy(wordnet, "v")
        self.pair_head = Graph(folder / "encoder" / "pair_head.onnx")
        self.senses = lru_cache(maxsize=1 << 14)(self._senses)

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {name: Table.from_disk(self.folder / "tables" / name) for name in self.kinds}

    @cached_property
    def precedents(self) -> Precedents:
        return Precedents.from_disk(self.folder / "precedents.npz")

    @cached_property
    def reranker(self) -> Reranker:
        return Reranker(load_judge(self.folder / "reranker.npz"), self.tables["ll"], self.wordnet)

    def _senses(self, lemma: str) -> tuple[frozenset[int], frozenset[int]]:
        """A lemma's synsets, and their antonyms."""
        own = self.wordnet.senses_of_phrase(lemma, "v")
        antonyms = self.wordnet.links("antonym")
        return frozenset(own), frozenset(other for synset in own for other in antonyms[synset])


class Pairs:
    """The pairs `verbs[a]`, `verbs[b]`, with the work that several features share."""

    def __init__(self, resources: Resources, verbs: Verbs, a: Ints, b: Ints) -> None:
        self.resources = resources
        used, places = np.unique(np.concatenate([a, b]), return_inverse=True)
        self.a, self.b = places[: len(a)], places[len(a) :]
        self.verbs = [verbs.items[number] for number in used.tolist()]
        self.vectors = verbs.vectors[used]
        self.lemmas = sorted({verb.lemma for verb in self.verbs})
        numbers = {lemma: number for number, lemma in enumerate(self.lemmas)}
        of_verb = np.array([numbers[verb.lemma] for verb in self.verbs])
        ends = np.sort([of_verb[self.a], of_verb[self.b]], axis=0)
        codes, self.spread = np.unique(ends[0] * len(numbers) + ends[1], return_inverse=True)
        #: The distinct pairs of lemmas; `spread` gives each verb pair's.
        self.first, self.second = np.divmod(codes, len(numbers))

    @cached_property
    def lemma_pairs(self) -> list[tuple[str, str]]:
        ends = zip(self.first.tolist(), self.second.tolist(), strict=True)
        return [(self.lemmas[first], self.lemmas[second]) for first, second in ends]

    @cached_property
    def cosines(self) -> Floats:
        vectors = self.vectors.astype(np.float32)
        cosines: Floats = np.einsum("ij,ij->i", vectors[self.a], vectors[self.b])
        return cosines

    @cached_property
    def relations(self) -> Floats:
        """By the network that was tuned with the encoder: scaled log-odds against different."""
        odds: Floats = self.resources.pair_head(vectors=self.vectors, a=self.a, b=self.b)
        return odds

    @cached_property
    def taxonomy(self) -> Similarities:
        both = self.resources.taxonomy.compare(self.lemmas, self.first, self.second)
        return Similarities(*(values[self.spread] for values in both))

    @cached_property
    def precedents(self) -> Floats:
        return self.resources.precedents.look_up(self.lemmas, self.first, self.second)[self.spread]

    @cached_property
    def lexical(self) -> Floats:
        """Whether the lemmas share a synset, and whether any of their synsets are antonyms."""
        senses = [self.resources.senses(lemma) for lemma in self.lemmas]
        ends = zip(self.first.tolist(), self.second.tolist(), strict=True)
        apart = [
            (senses[i][0].isdisjoint(senses[j][0]), senses[i][0].isdisjoint(senses[j][1]))
            for i, j in ends
        ]
        found: Floats = 1 - np.array(apart, dtype=np.float32)[self.spread]
        return found

    def same_head(self) -> NDArray[np.bool_]:
        heads = np.array([lemma.partition(" ")[0] for lemma in self.lemmas])
        equal: NDArray[np.bool_] = (heads[self.first] == heads[self.second])[self.spread]
        return equal

    def of_lemmas(self, value: Callable[[str], float]) -> Floats:
        """Two rows: a value of the one lemma, and of the other."""
        values = np.array([value(lemma) for lemma in self.lemmas], dtype=np.float32)
        both: Floats = values[np.stack([self.first, self.second])[:, self.spread]]
        return both

    def table_cosine(self, name: str) -> Floats:
        """0 where the table lacks a word, unless the two words are one."""
        table, kind = self.resources.tables[name], self.resources.kinds[name]
        if kind.startswith("lemma"):
            words, a, b, spread = self.lemmas, self.first, self.second, self.spread
        else:
            words = [verb.form for verb in self.verbs]
            a, b, spread = self.a, self.b, np.arange(len(self.a))
        vectors = table.units_at([table.find(word, kind) for word in words])
        cosines, keys = np.einsum("ij,ij->i", vectors[a], vectors[b]), np.array(words)
        found: Floats = np.where(keys[a] == keys[b], np.float32(1), cosines)[spread]
        return found

    @cached_property
    def commonness(self) -> Floats:
        table = self.resources.tables["sense2vec"]

        def count(lemma: str) -> float:
            row = table.find(lemma, "lemma|POS")
            return 0 if row < 0 else int(table.counts[row])

        return (np.log1p(self.of_lemmas(count)) / 10).astype(np.float32)


FEATURES: dict[str, Callable[[Pairs], NDArray[np.generic]]] = {
    "context_cosine": lambda p: p.cosines,
    "context_similar": lambda p: p.relations[:, 0],
    "context_related": lambda p: p.relations[:, 1],
    "context_opposite": lambda p: p.relations[:, 2],
    "same_lemma": lambda p: (p.first == p.second)[p.spread],
    "same_head": Pairs.same_head,
    "phrasal": lambda p: p.of_lemmas(lambda lemma: " " in lemma).mean(0),
    "rarer_frequency": lambda p: p.commonness.min(0),
    "commoner_frequency": lambda p: p.commonness.max(0),
    "senses": lambda p: np.log1p(p.of_lemmas(lambda x: len(p.resources.senses(x)[0]))).mean(0) / 3,
    "wu_palmer": lambda p: p.taxonomy.wu_palmer,
    "jiang_conrath": lambda p: p.taxonomy.jiang_conrath,
    "wordnet_synonym": lambda p: p.lexical[:, 0],
    "wordnet_antonym": lambda p: p.lexical[:, 1],
    "precedent_similar": lambda p: p.precedents[:, 0],
    "precedent_related": lambda p: p.precedents[:, 1],
    "precedent_different": lambda p: p.precedents[:, 2],
    "precedent_opposite": lambda p: p.precedents[:, 3],
    "precedent_dissimilar": lambda p: p.precedents[:, 4],
    "llr": lambda p: p.resources.reranker.score_pairs(p.lemma_pairs)[p.spread],
}


def compute_features(
    names: Sequence[str], resources: Resources, verbs: Verbs, a: Ints, b: Ints
) -> Floats:
    """A row for each pair. Besides `FEATURES`, each table gives `<name>_cosine`."""
    values = np.zeros((len(a), len(names)), dtype=np.float32)
    if len(a):
        pairs = Pairs(resources, verbs, a, b)
        for column, name in enumerate(names):
            if name in FEATURES:
                values[:, column] = FEATURES[name](pairs)
            elif (table := name.removesuffix("_cosine")) in resources.kinds:
                values[:, column] = pairs.table_cosine(table)
            else:
                raise InputError(
                    f"{resources.folder}: unknown feature {name}; upgrade spacy-lecove"
                )
    return values
