"""spaCy's entry points. Nothing heavy is imported until a component is made."""

from typing import Any, Literal

from spacy.language import Language

from spacy_lecove.pipeline.extensions import register_extensions

register_extensions()

_VERB_ATTRIBUTES = ["doc._.verbs", "span._.verb_vector", "span._.verb_lemma", "span._.verb_negated"]


@Language.factory(
    "verb_context_vectors",
    default_config={"model": None, "threads": None},
    assigns=_VERB_ATTRIBUTES,
)
def make_vectors(nlp: Language, name: str, model: str | None, threads: int | None) -> Any:
    from spacy_lecove.pipeline.vectors import VerbContextVectors

    return VerbContextVectors(nlp, name, model, threads)


@Language.factory(
    "verb_pair_similarity",
    default_config={
        "model": None,
        "window": 2,
        "threshold": None,
        "keep": "matches",
        "min_wup": None,
        "same_sentence": False,
        "threads": None,
    },
    assigns=[*_VERB_ATTRIBUTES, "doc._.verb_pairs", "span._.verb_pairs"],
    default_score_weights={"verb_pairs_f": 1.0, "verb_pairs_p": 0.0, "verb_pairs_r": 0.0},
)
def make_similarity(
    nlp: Language,
    name: str,
    model: str | None,
    window: int,
    threshold: float | None,
    keep: Literal["matches", "all"],
    min_wup: float | None,
    same_sentence: bool,
    threads: int | None,
) -> Any:
    from spacy_lecove.engine.scorer import Pairing
    from spacy_lecove.pipeline.similarity import VerbPairSimilarity

    pairing = Pairing(window, keep, min_wup, same_sentence)
    return VerbPairSimilarity(nlp, name, model, threads, pairing, threshold)
