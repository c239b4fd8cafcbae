import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lecove.evaluation import metrics
from spacy_lecove.evaluation.ranking import precision_and_recall

TRUTH, SCORES = np.array([True, False, True, False]), np.array([0.95, 0.55, 0.55, 0.05])


def test_worked_examples():
    assert metrics.precision_recall_f(TRUTH, SCORES > 0.5) == (2 / 3, 1, 0.8)
    assert metrics.auc(TRUTH, SCORES) == 3.5 / 4
    assert metrics.calibration_error(TRUTH, SCORES) == pytest.approx((0.05 + 0.1 + 0.05) / 4)
    assert metrics.spearman(np.array([1, 2, 3]), np.array([1, 30, 2])) == pytest.approx(0.5)


def test_the_second_papers_equations():
    # With l = 2 and n = 6, "a" earns 1 and "e" earns (6 - 4) / (6 - 2).
    assert precision_and_recall("ae", "abcdef") == pytest.approx((0.75, 1))
    assert precision_and_recall("az", "abcdef") == pytest.approx((1, 0.5))


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 9)), min_size=1))
def test_no_threshold_beats_the_best(rows):
    truth, scores = map(np.array, zip(*rows, strict=True))
    best = metrics.f1(truth, scores >= metrics.best_threshold(truth, scores))
    assert best == pytest.approx(max(metrics.f1(truth, scores >= t) for t in range(10)))
