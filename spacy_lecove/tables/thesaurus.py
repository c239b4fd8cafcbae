"""The bundled re-ranker: the second paper's method, with more signals.

Its words are the content words of the sense2vec table. Beside the paper's four values it reads
what a sentence encoder makes of each word alone and with its WordNet definitions.
"""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from spacy_lecove.tables.rerank import Lexicon
from spacy_lecove.tables.table import Table, unit_rows
from spacy_lecove.wordnet.graph import WordNet
from spacy_lecove.wordnet.measures import Floats

WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
#: Each space offers this many candidates.
NEAREST = 150
_LEAST_SHARE = 0.1
_STEM = 5


class Thesaurus:
    """`spaces` are further vectors for the table's rows, of any scale."""

    def __init__(self, table: Table, spaces: Mapping[str, np.ndarray], wordnet: WordNet) -> None:
        self.table, self.wordnet, self.lexicon = table, wordnet, Lexicon(wordnet)
        self.spaces = [table.units[:-1], *map(unit_rows, spaces.values())]
        self.words, _, self.tags = zip(*(key.rpartition("|") for key in table.keys), strict=True)
        self.rows = defaultdict(list)
        for row, word in enumerate(self.words):
            self.rows[word].append(row)
        self.shares = table.counts / [table.counts[self.rows[word]].sum() for word in self.words]

    @classmethod
    def from_disk(cls, path: Path, table: Table, wordnet: WordNet) -> "Thesaurus":
        with np.load(path) as spaces:
            return cls(table, spaces, wordnet)

    def candidates(self, word: str, tag: str | None = None) -> tuple[list[str], Floats]:
        """Other words, with a row of values each. Without a tag, every common one is tried."""
        own = self.rows.get(word, [])
        common = [row for row in own if self.shares[row] >= _LEAST_SHARE]
        rows = [row for row in own if self.tags[row] == tag] if tag else common
        parts = [self._values(row, 1 if tag else self.shares[row]) for row in rows]
        if not parts:
            return [], np.zeros((0, 0), np.float32)
        return [w for words, _ in parts for w in words], np.vstack([values for _, values in parts])

    def _values(self, row: int, share: float) -> tuple[list[str], Floats]:
        word, tag = self.words[row], self.tags[row]
        cosines = np.stack([space @ space[row] for space in self.spaces])
        cosines[:, self.rows[word]] = -1
        cosines = np.vstack([cosines, cosines.mean(0)])
        ranks = (-cosines).argsort(1, kind="stable").argsort(1)
        others = np.flatnonzero((ranks < NEAREST).any(0) & (cosines[0] > -1))
        words = [self.words[other] for other in others]
        senses = self.wordnet.synsets(word, WORDNET_POS[tag])
        theirs = [self.wordnet.synsets(self.words[n], WORDNET_POS[self.tags[n]]) for n in others]
        start = np.array(senses, dtype=np.int64)
        links = (
            self.wordnet.links(k).gather(start)
            for k in ("hypernym", "down", "antonym", "derivation")
        )
        targets = [set(senses), *(set(found.tolist()) for found in links)]
        columns = [
            *cosines[:, others],
            *(np.log1p(ranks[:, others]) / 5),
            *self.lexicon.measures(word, words).T,
            *([not target.isdisjoint(own) for own in theirs] for target in targets),
            [self.tags[other] == tag for other in others],
            [other[:_STEM] == word[:_STEM] or word in other for other in words],
            np.log1p(self.table.counts[others]) / 5 - 1,
            self.shares[others],
            np.full(len(others), share),
        ]
        return words, np.column_stack(columns).astype(np.float32)
