"""A model against labels."""

import numpy as np

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.engine.scorer import OPPOSITE, SIMILAR, Scorer
from spacy_lecove.evaluation.metrics import Array, Estimate
from spacy_lecove.evaluation.summary import summarize
from spacy_lecove.text.verbs import Verbs


def evaluate_model(scorer: Scorer, pairs: list[Pair]) -> dict[str, Estimate]:
    verbs, scores = scorer.score_given(pairs)
    similar, opposite = scores.relation == SIMILAR, scores.relation == OPPOSITE
    return summarize(pairs, scores.score, similar, opposite, same_lemmas(pairs, verbs))


def same_lemmas(pairs: list[Pair], verbs: Verbs) -> Array:
    """By the file's own lemmas where it has them, so that every model is split alike."""
    uses = (use for pair in pairs for use in (pair.a, pair.b))
    lemmas = np.array([u.lemma or v.lemma for u, v in zip(uses, verbs.items, strict=True)])
    same: Array = lemmas[::2] == lemmas[1::2]
    return same
