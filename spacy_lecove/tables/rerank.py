"""The second paper's re-ranker (LLS; LLR in the first paper): word2vec joined with WordNet."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from spacy_lecove.tables.table import Table
from spacy_lecove.wordnet.graph import WordNet
from spacy_lecove.wordnet.hirst_st_onge import STRONG, hirst_st_onge
from spacy_lecove.wordnet.measures import Floats, Taxonomy


class Lexicon:
    """The three WordNet measures, each scaled to 0 to 1 and at its best over parts of speech."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.taxonomies = [Taxonomy(wordnet, pos) for pos in "nv"]

    def measures(self, word: str, others: Sequence[str]) -> Floats:
        """A row for each other word."""
        b = np.arange(1, len(others) + 1)
        both = np.max([t.compare([word, *others], 0 * b, b) for t in self.taxonomies], axis=0)
        paths = hirst_st_onge(self.wordnet, word, others) / STRONG
        return np.column_stack([*both, paths]).astype(np.float32)


def value_matrix(table: Table, lexicon: Lexicon, word: str, others: Sequence[str]) -> Floats:
    """The paper's V (equation 6) for a lemma table: the cosine, then the three measures.

    The paper's further column of ones is the network's bias.
    """
    rows = [table.find(other, "lemma") for other in others]
    cosines = table.units[rows] @ table.units[table.find(word, "lemma")]
    cosines[[other == word for other in others]] = 1
    return np.column_stack([cosines, lexicon.measures(word, others)])


class Reranker:
    """`judge` is the trained network: it gives each row of values a score."""

    def __init__(self, judge: Callable[[Floats], Floats], table: Table, wordnet: WordNet) -> None:
        self.judge, self.table, self.lexicon = judge, table, Lexicon(wordnet)

    def score(self, word: str, others: Sequence[str]) -> Floats:
        """The paper's E, in 0 to 1."""
        return self.judge(value_matrix(self.table, self.lexicon, word, others))

    def score_pairs(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """E for any two words. Callers give each pair in one fixed order, for symmetry."""
        places = defaultdict(list)
        for place, (word, _) in enumerate(pairs):
            places[word].append(place)
        scores = np.zeros(len(pairs), dtype=np.float32)
        for word, own in places.items():
            scores[own] = self.score(word, [pairs[place][1] for place in own])
        return scores
