"""Uses sorted into meaning classes, a block at a time. A block of ten yields 45 pairs."""

from collections.abc import Iterator
from itertools import combinations, groupby

from spacy_lecove.datasets.pairs import Pair, Use

#: Pairs of one block share their verbs, so together they weigh this many lone pairs a verb.
WEIGHT_PER_VERB = 1.0
#: A use's block, the use, the classes that it is in, and those that it is the opposite of.
Sorted = tuple[str, Use, set[str], set[str]]


def pairs_of_blocks(uses: list[Sorted]) -> Iterator[Pair]:
    """Uses that share a class are similar. A use may be in several classes."""
    for _, members in groupby(uses, key=lambda member: member[0]):
        block = list(members)
        weight = 2 * WEIGHT_PER_VERB / max(len(block) - 1, 1)
        for (_, a, of_a, against_a), (_, b, of_b, against_b) in combinations(block, 2):
            is_opposite = of_a & against_b or of_b & against_a
            vote = "similar" if of_a & of_b else "opposite" if is_opposite else "dissimilar"
            label = int(vote == "similar")
            yield Pair(a, b, {"label": label, "votes": [vote], "weight": weight})
