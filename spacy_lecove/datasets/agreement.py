"""How far annotators agree: Fleiss' kappa, and the first paper's Table 1."""

from collections.abc import Sequence

import numpy as np

from spacy_lecove.datasets.pairs import Pair


def binary_votes(pair: Pair) -> list[int]:
    """1 for each vote for a similar meaning, and 0 for any other."""
    return [int(vote in (1, "similar")) for vote in pair.fields.get("votes") or []]


def fleiss_kappa(votes: Sequence[Sequence[int]]) -> float:
    """Over the items with two votes or more; NaN if there are none, or all votes are alike."""
    counts = np.array([(sum(v), len(v) - sum(v)) for v in votes if len(v) > 1]).reshape(-1, 2)
    if not counts.sum(0).all():
        return float("nan")
    raters = counts.sum(1)
    observed = ((counts * (counts - 1)).sum(1) / (raters * (raters - 1))).mean()
    expected = ((counts.sum(0) / raters.sum()) ** 2).sum()
    return float((observed - expected) / (1 - expected))


def frequency_table(pairs: Sequence[Pair]) -> dict[str, int]:
    """Table 1's counts. A verb without a lemma counts by its own form."""
    agreeing = [sum(binary_votes(pair)) for pair in pairs]
    lemmas = [tuple((u.lemma or u.verb).lower() for u in (pair.a, pair.b)) for pair in pairs]
    same = [pair.label for pair, (a, b) in zip(pairs, lemmas, strict=True) if a == b]
    return {
        "Pairs": len(pairs),
        **{f"Similar by at least {n}": sum(count >= n for count in agreeing) for n in (3, 2, 1)},
        "Same lemma, different meaning": same.count(0),
        "Same lemma, similar meaning": same.count(1),
        "Distinct lemma pairs": len(set(map(frozenset, lemmas))),
    }
