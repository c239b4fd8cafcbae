"""Every measure that a file's labels allow."""

from collections.abc import Callable
from typing import Any

import numpy as np

from spacy_lecove.datasets.pairs import Pair, labelled
from spacy_lecove.evaluation import metrics
from spacy_lecove.evaluation.metrics import Array, Estimate


def summarize(
    pairs: list[Pair], scores: Array, similar: Array, opposite: Array, same_lemma: Array
) -> dict[str, Estimate]:
    """Pairs carry a `label`, or else all carry a graded `score` to correlate with."""
    grades = [pair.fields.get("score") for pair in pairs]
    if all(pair.label is None for pair in pairs) and all(
        isinstance(g, int | float) for g in grades
    ):
        return {"spearman": metrics.estimate(metrics.spearman, np.array(grades), scores)}
    truth = np.array([pair.label == 1 for pair in labelled(pairs)])
    results: dict[str, Estimate] = {}

    def add(name: str, measure: Callable[..., Any], rows: Array, *columns: Array) -> None:
        if rows.any():
            found = metrics.estimate(measure, *(column[rows] for column in columns))
            if not np.isnan(found.value):
                results[name] = found

    every = np.ones(len(pairs), dtype=bool)
    add("precision", lambda t, p: metrics.precision_recall_f(t, p)[0], every, truth, similar)
    add("recall", lambda t, p: metrics.precision_recall_f(t, p)[1], every, truth, similar)
    add("f1", metrics.f1, every, truth, similar)
    add("accuracy", np.mean, every, truth == similar)
    add("auc", metrics.auc, every, truth, scores)
    add("f1_different_lemmas", metrics.f1, ~same_lemma, truth, similar)
    strata = np.array([str(pair.fields.get("stratum", "")) for pair in pairs])
    for stratum in sorted(set(strata) - {""}):
        add(f"f1_{stratum}", metrics.f1, strata == stratum, truth, similar)
        add(f"accuracy_{stratum}", np.mean, strata == stratum, truth == similar)
    add("calibration_error_nearby", metrics.calibration_error, strata == "nearby", truth, scores)
    opposites = np.array([pair.relation == "opposite" for pair in pairs])
    add("opposites_called_similar", np.mean, opposites, similar)
    add("f1_opposite", metrics.f1, every & opposites.any(), opposites, opposite)
    return results
