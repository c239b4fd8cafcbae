"""Scores any two Spans, with the model that processed their Docs."""

import threading

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Span, Token

from spacy_lecove.engine.finder import Finder
from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.errors import InputError
from spacy_lecove.pipeline import storage
from spacy_lecove.pipeline.host import use_of
from spacy_lecove.text.verbs import Verb, Verbs

_REMEMBERED = 32
_recent: list[Scorer] = []
_lock = threading.Lock()


def remember(scorer: Scorer) -> None:
    """A Doc holds only its model's id, so the process keeps the models it has used lately."""
    with _lock:
        _recent[:] = [scorer, *(known for known in _recent if known is not scorer)][:_REMEMBERED]


def compare_spans(one: Span, other: Span | Token) -> float:
    if isinstance(other, Token):
        other = other.doc[other.i : other.i + 1]
    if not isinstance(other, Span) or not len(one) or not len(other):
        raise InputError("verb_similarity compares two verbs; pass a Span or Token that marks one")
    models = {storage.read_model(span) for span in (one, other)}
    if None in models:
        raise InputError("a Doc has no verbs stored; run it through verb_pair_similarity first")
    if len(models) > 1:
        raise InputError("the two Docs come from different models; run one pipeline on both")
    scorer = scorer_of(one)
    verbs = Verbs.collect([_verb(span, scorer) for span in (one, other)])
    return float(scorer.score(verbs, np.array([0]), np.array([1])).score[0])


def scorer_of(span: Span) -> Scorer:
    """The model that processed a span's Doc."""
    model = storage.read_model(span)
    for scorer in list(_recent):
        if scorer.id == model:
            return scorer
    if (bundled := Scorer.open()).id == model:
        remember(bundled)
        return bundled
    raise InputError(
        f"this Doc comes from model {model}, which is not loaded; "
        "load the pipeline that made it, or run it through yours"
    )


def _verb(span: Span, scorer: Scorer) -> tuple[Verb, NDArray[np.float16]]:
    if stored := storage.read_verb(span):
        return stored
    verbs = Finder(scorer.model).mark([use_of(span)])
    return verbs.items[0], verbs.vectors[0]
