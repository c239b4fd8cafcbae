"""Wu-Palmer and Jiang-Conrath, for many pairs of words at once.

Both take the best pair of senses, and both follow WS4J, which the papers' authors used: a
virtual root joins the top synsets of a part of speech, and has depth 1.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lecove.wordnet.graph import Ints, Lists, WordNet

Floats = NDArray[np.float32]


class Similarities(NamedTuple):
    """Each in 0 to 1. `jiang_conrath` is j / (1 + j) of the usual j, which has no bound."""

    wu_palmer: Floats
    jiang_conrath: Floats


class Profile(NamedTuple):
    """A word's ancestors in order, the root first.

    The columns of `values` are the ancestor's depth, the least depth of a sense under it, and
    the least information that a sense under it adds.
    """

    ancestors: Ints
    values: Floats


class Taxonomy:
    """The hypernym hierarchy of one part of speech, "v" or "n"."""

    def __init__(self, wordnet: WordNet, pos: str) -> None:
        self.wordnet, self.pos = wordnet, pos
        self.profile = lru_cache(maxsize=1 << 14)(self._word_profile)
        self._lineage = lru_cache(maxsize=1 << 16)(self._find_lineage)

    def compare(self, words: Sequence[str], a: Ints, b: Ints) -> Similarities:
        """Compare `words[a]` with `words[b]`. A word that WordNet lacks scores 0."""
        return compare_profiles([self.profile(word) for word in words], a, b)

    def profile_of(self, senses: Sequence[int]) -> Profile:
        information = self.wordnet.information
        best: dict[int, tuple[float, float, float]] = {}
        for sense in senses:
            ancestors, depth = self._lineage(sense)
            own = float(information[sense]) or np.inf
            for ancestor in (-1, *ancestors):
                if ancestor < 0:
                    height, added = 1, own
                else:
                    height, added = self._lineage(ancestor)[1], own - float(information[ancestor])
                _, least_depth, least_added = best.get(ancestor, (0, np.inf, np.inf))
                best[ancestor] = height, min(depth, least_depth), min(added, least_added)
        order = sorted(best)
        values = np.array([best[ancestor] for ancestor in order], dtype=np.float32).reshape(-1, 3)
        return Profile(np.array(order, dtype=np.int64) + 1, values)

    def _word_profile(self, word: str) -> Profile:
        return self.profile_of(self.wordnet.senses_of_phrase(word, self.pos))

    def _find_lineage(self, synset: int) -> tuple[frozenset[int], int]:
        """A synset with all above it, and its least depth. The verbs hold a cycle."""
        hypernyms = self.wordnet.links("hypernym")
        seen, level, steps, depth = {synset}, {synset}, 2, 0
        while level:
            parents = [hypernyms[member] for member in level]
            if not depth and not all(parents):
                depth = steps
            level = {parent for group in parents for parent in group} - seen
            seen |= level
            steps += 1
        return frozenset(seen), depth or steps - 1


def compare_profiles(profiles: Sequence[Profile], a: Ints, b: Ints) -> Similarities:
    """Look up each ancestor of one word among the other's, and keep the best shared one."""
    wu_palmer, jiang_conrath = np.zeros((2, len(a)), dtype=np.float32)
    lengths = np.array([len(profile.ancestors) for profile in profiles])
    if not lengths.any():
        return Similarities(wu_palmer, jiang_conrath)
    lists = Lists.from_lengths(lengths, np.concatenate([p.ancestors for p in profiles]))
    values = np.concatenate([profile.values for profile in profiles])
    keys = (np.repeat(np.arange(len(profiles)), lengths) << 32) + lists.values
    shorter = np.where(lengths[a] <= lengths[b], a, b)
    pairs, here = lists.positions(shorter)
    wanted = ((a + b - shorter).astype(np.int64)[pairs] << 32) + lists.values[here]
    there = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    shared = keys[there] == wanted
    pairs, one, other = pairs[shared], values[here[shared]], values[there[shared]]
    np.maximum.at(wu_palmer, pairs, 2 * one[:, 0] / (one[:, 1] + other[:, 1]))
    np.maximum.at(jiang_conrath, pairs, 1 / (1 + (one[:, 2] + other[:, 2]).clip(0)))
    return Similarities(wu_palmer.clip(max=1), jiang_conrath)
