"""Measures of a scorer against labels, with bootstrap intervals."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
RESAMPLES = 1000


class Estimate(NamedTuple):
    """A figure, its 95% bootstrap interval, and how many items it rests on."""

    value: float
    low: float
    high: float
    count: int  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.2f}–{self.high:.2f})"


def precision_recall_f(truth: Array, predicted: Array) -> tuple[float, float, float]:
    hits, called, real = int((truth & predicted).sum()), int(predicted.sum()), int(truth.sum())
    return hits / max(called, 1), hits / max(real, 1), 2 * hits / max(called + real, 1)


def f1(truth: Array, predicted: Array) -> float:
    return precision_recall_f(truth, predicted)[2]


def auc(truth: Array, scores: Array) -> float:
    """The chance that a positive outscores a negative; NaN without both."""
    positives, negatives = int(truth.sum()), int((~truth).sum())
    if not positives or not negatives:
        return np.nan
    return float((_ranks(scores)[truth].mean() - (positives + 1) / 2) / negatives)


def spearman(one: Array, other: Array) -> float:
    if np.ptp(one) == 0 or np.ptp(other) == 0:
        return np.nan
    return float(np.corrcoef(_ranks(one), _ranks(other))[0, 1])


def calibration_error(truth: Array, scores: Array, weights: Array | None = None) -> float:
    """The expected gap between score and share of positives, over ten equal bins."""
    weights = np.ones(len(truth)) if weights is None else weights
    bins = np.minimum(scores * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, weights * (scores - truth))).sum() / weights.sum())


def best_threshold(truth: Array, scores: Array, min_recall: float = 0.0) -> float:
    """The threshold with the highest F1, halfway between the scores each side of it."""
    values, places = np.unique(scores.astype(np.float64), return_inverse=True)
    hits = np.bincount(places, truth)[::-1].cumsum()[::-1]
    called = np.bincount(places)[::-1].cumsum()[::-1]
    best = int(np.argmax(hits / (called + truth.sum()) * (hits >= min_recall * truth.sum())))
    return float((values[best] + values[max(best - 1, 0)]) / 2)


def estimate(measure: Callable[..., float], *columns: Array) -> Estimate:
    """A measure of the rows, and its spread over seeded resamples of them."""
    random, count = np.random.default_rng(0), len(columns[0])
    draws = (random.integers(count, size=count) for _ in range(RESAMPLES))
    values = np.array([measure(*(column[rows] for column in columns)) for rows in draws])
    values = values[~np.isnan(values)]
    low, high = np.percentile(values, [2.5, 97.5]) if len(values) else (np.nan, np.nan)
    return Estimate(float(measure(*columns)), float(low), float(high), count)


def _ranks(values: Array) -> Array:
    """From 1; ties share their mean rank."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Array = (counts.cumsum() - (counts - 1) / 2)[places]
    return ranks
