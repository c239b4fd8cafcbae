"""The second paper's measures of a ranked list against a golden standard."""

from collections.abc import Sequence

_EPSILON = 1e-9


def rank_error(golden: Sequence[str], ranked: Sequence[str]) -> float:
    """Equations 8 to 10: 0 when every golden word that was found is among the first few."""
    few, count = len(golden), len(ranked)
    places = [ranked.index(word) for word in golden if word in ranked]
    credit = sum(1 if place < few else (count - place) / (count - few) for place in places)
    return 1 - (_EPSILON + credit) / (len(places) + _EPSILON)


def precision_and_recall(golden: Sequence[str], ranked: Sequence[str]) -> tuple[float, float]:
    """Equations 12 and 11. As the paper defines it, a list with no golden word has precision 1."""
    return 1 - rank_error(golden, ranked), len(set(golden) & set(ranked)) / len(golden)
