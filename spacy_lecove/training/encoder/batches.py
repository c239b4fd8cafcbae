"""Draws mixed batches of labelled pairs, senses and tags, packed into rows of wordpieces."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.encoders.wordpieces import Pieces, Wordpieces
from spacy_lecove.training.encoder.senses import SenseUse
from spacy_lecove.training.encoder.sentences import NO_TAG, Sentence

ROW = 96
#: A word of a training sentence: the sentence's text and the word's index.
Place = tuple[str, int]


class Edge(NamedTuple):
    a: Place
    b: Place
    #: One of `VOTES`, or "dissimilar".
    relation: str
    weight: float


@dataclass
class Batch:
    """What to read, and what is known about it."""

    places: dict[Place, None] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    senses: list[tuple[Place, SenseUse]] = field(default_factory=list)
    whole: list[str] = field(default_factory=list)


class Packed(NamedTuple):
    """Sequences side by side in rows of `ROW` pieces. `segments` keeps them from attending."""

    ids: np.ndarray
    capitals: np.ndarray
    positions: np.ndarray
    segments: np.ndarray
    #: For each piece, its word's number in the batch; markers and padding share the last.
    words: np.ndarray


def pack(sequences: list[Pieces]) -> Packed:
    """Fit sequences into rows, longest first. Words are numbered in the order given."""
    firsts = np.cumsum([0, *(len(s.edges) - 1 for s in sequences)])
    rows: list[np.ndarray] = []
    used: list[int] = []
    for number in sorted(range(len(sequences)), key=lambda n: -len(sequences[n].ids)):
        ids, capitals, edges = sequences[number]
        row = next((r for r, taken in enumerate(used) if taken + len(ids) <= ROW), len(rows))
        if row == len(rows):
            rows.append(np.tile([[0], [0], [0], [-1], [firsts[-1]]], ROW))
            used.append(0)
        cells = rows[row][:, used[row] : used[row] + len(ids)]
        cells[:4] = ids, capitals, np.arange(len(ids)), np.full(len(ids), number)
        cells[4, 1:-1] = firsts[number] + np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        used[row] += len(ids)
    return Packed(*np.stack(rows, axis=1))


class Sampler:
    """An endless, seeded supply of batches."""

    def __init__(
        self, sentences: dict[str, Sentence], pairs: list[Pair], uses: list[SenseUse], seed: int
    ) -> None:
        self.sentences = sentences
        self.random = random.Random(seed)
        self.edges = list(self._edges(pairs))
        self.touching: dict[Place, list[int]] = defaultdict(list)
        for number, edge in enumerate(self.edges):
            self.touching[edge.a].append(number)
            self.touching[edge.b].append(number)
        self.senses: dict[str, list[tuple[Place, SenseUse]]] = defaultdict(list)
        for use in uses:
            if (word := sentences[use.text].find(use.start, use.end)) is not None:
                self.senses[use.text].append(((use.text, word), use))
        self.sense_texts = list(self.senses)
        self.sense_odds = list(accumulate(self._sense_odds(uses)))
        self.legal_texts = [t for t, s in sentences.items() if s.words and t not in self.senses]
        self.clusters = self._clusters()

    def _edges(self, pairs: list[Pair]) -> Iterator[Edge]:
        for pair in pairs:
            a, b = (self.sentences[u.text].find(u.start, u.end) for u in (pair.a, pair.b))
            if a is not None and b is not None and pair.label is not None:
                yield Edge((pair.a.text, a), (pair.b.text, b), pair.relation, pair.weight)

    def _sense_odds(self, uses: list[SenseUse]) -> Iterator[float]:
        """Rare senses of ambiguous verbs teach the most about context, so they come up more."""
        counts = Counter(use.senses for use in uses)
        for own in self.senses.values():
            yield max(counts[use.senses] ** -0.5 if len(use.rivals) > 1 else 0.1 for _, use in own)

    def draw(self, verbs: int, senses: int, whole: int) -> Batch:
        """A batch of about that many paired verbs, sense sentences and whole sentences."""
        batch = Batch(whole=self.random.choices(self.legal_texts, k=whole))
        while len(batch.places) < min(verbs, len(self.touching)):
            batch.edges += (cluster := next(self.clusters))
            batch.places |= dict.fromkeys(place for e in cluster for place in (e.a, e.b))
        if self.senses:
            for text in self.random.choices(
                self.sense_texts, cum_weights=self.sense_odds, k=senses
            ):
                batch.senses += self.senses[text]
        batch.places |= dict.fromkeys(place for place, _ in batch.senses)
        return batch

    def _clusters(self) -> Iterator[list[Edge]]:
        """Every pair once an epoch, in small groups that share verbs."""
        while True:
            unseen = set(range(len(self.edges)))
            order = self.random.sample(range(len(self.edges)), len(self.edges))
            clusters = [self._grow(first, unseen) for first in order if first in unseen]
            yield from self.random.sample(clusters, len(clusters))

    def _grow(self, first: int, unseen: set[int], most: int = 12) -> list[Edge]:
        """A pair and those that share a verb with it, as their verbs are read anyway."""
        waiting, places, edges = deque([first]), set[Place](), []
        while waiting:
            number = waiting.popleft()
            edge = self.edges[number]
            new = [place for place in (edge.a, edge.b) if place not in places]
            if number in unseen and (not new or len(places) < most):
                unseen.remove(number)
                edges.append(edge)
                places.update(new)
                waiting += (other for place in new for other in self.touching[place])
        return edges

    def read(
        self, batch: Batch, wordpieces: Wordpieces
    ) -> tuple[Packed, dict[Place, int], list[int]]:
        """The packed input, each place's word number, and every word's tag."""
        wanted: dict[str, list[int]] = defaultdict(list)
        for text, word in batch.places:
            wanted[text].append(word)
        crops = [crop for text, words in wanted.items() for crop in self._crops(text, words)]
        crops += [(text, [], 0, len(self.sentences[text].words)) for text in batch.whole]
        sequences, numbers, tags = [], dict[Place, int](), list[int]()
        for text, words, start, stop in crops:
            sentence = self.sentences[text]
            while True:
                pieces = wordpieces.of_words([word.text for word in sentence.words[start:stop]])
                if len(pieces.ids) <= ROW:
                    break
                if words and words[0] - start > stop - words[-1]:
                    start += 1
                else:
                    stop -= 1
            numbers |= {(text, word): len(tags) + word - start for word in words}
            sequences.append(pieces)
            # A word beside a cut has lost the context that its tag came from.
            low = start + 2 if start else 0
            high = stop - 2 if stop < len(sentence.words) else stop
            tags += [sentence.tags[i] if low <= i < high else NO_TAG for i in range(start, stop)]
        return pack(sequences), numbers, tags

    def _crops(self, text: str, words: list[int]) -> Iterator[tuple[str, list[int], int, int]]:
        """Random amounts of context round each run of close words; now and then, all of it."""
        words = sorted(words)
        while words:
            run = [word for word in words if word <= words[0] + 10]
            words = words[len(run) :]
            reach = ROW if self.random.random() < 0.1 else 0
            start = run[0] - self.random.randint(5, 12) - reach
            stop = run[-1] + self.random.randint(7, 14) + reach
            yield text, run, max(start, 0), min(stop, len(self.sentences[text].words))
