"""Hirst and St-Onge's relatedness, from 0 to 16, of one word to many."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_lecove.wordnet.graph import PARTS_OF_SPEECH, Ints, WordNet

STRONG = 16
_CEILING = 8
_LONGEST = 5
# The shapes that a path may have, as runs of links Up, Down and Horizontal.
_SHAPES = frozenset({"U", "D", "H", "UD", "UH", "UHD", "DH", "HD"})
_LINKS = {"U": "up", "D": "down", "H": "across"}


def hirst_st_onge(
    wordnet: WordNet, word: str, others: Sequence[str], pos: str = PARTS_OF_SPEECH
) -> NDArray[np.int8]:
    """The best score between any senses of `word` and of each other word."""
    candidates = [(other, wordnet.synsets(other, pos)) for other in others]
    return score_senses(wordnet, word, wordnet.synsets(word, pos), candidates)


def score_senses(
    wordnet: WordNet, word: str, senses: list[int], others: Sequence[tuple[str, list[int]]]
) -> NDArray[np.int8]:
    """The same, between chosen senses. One search from `word` serves all the others."""
    start = np.array(senses, dtype=np.int64)
    scores = _path_scores(wordnet, start)
    scores[start] = scores[wordnet.links("across").gather(start)] = STRONG
    linked = {int(s) for kind in ("up", "down") for s in wordnet.links(kind).gather(start)}
    best = [
        STRONG
        if (word in other or other in word) and not linked.isdisjoint(theirs)
        else scores[theirs].max(initial=0)
        for other, theirs in others
    ]
    return np.array(best, dtype=np.int8)


def _path_scores(wordnet: WordNet, start: Ints) -> NDArray[np.int8]:
    """For every synset, the best 8 - length - turns over the allowed paths of 2 to 5 links."""
    scores = np.zeros(len(wordnet.information), dtype=np.int8)
    frontier = {"": start}
    for length in range(1, _LONGEST + 1):
        reached: dict[str, list[Ints]] = {}
        for shape, synsets in frontier.items():
            for letter, kind in _LINKS.items():
                longer = shape if shape.endswith(letter) else shape + letter
                if longer in _SHAPES:
                    reached.setdefault(longer, []).append(wordnet.links(kind).gather(synsets))
        frontier = {shape: np.unique(np.concatenate(parts)) for shape, parts in reached.items()}
        if length > 1:
            for shape, synsets in frontier.items():
                scores[synsets] = np.maximum(scores[synsets], _CEILING - length - (len(shape) - 1))
    return scores
