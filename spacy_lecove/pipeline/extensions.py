"""The Doc and Span extensions: getters over what `storage` keeps."""

from functools import partial

from spacy.tokens import Doc, Span, Token

from spacy_lecove.pipeline import storage


def register_extensions() -> None:
    for kind in (Doc, Span):
        kind.set_extension("verbs", getter=storage.read_spans, force=True)
        kind.set_extension("verb_pairs", getter=storage.read_pairs, force=True)
    for name in ("lemma", "negated"):
        Span.set_extension(f"verb_{name}", getter=partial(storage.read_field, name), force=True)
    Span.set_extension("verb_vector", getter=storage.read_vector, force=True)
    Span.set_extension("verb_similarity", method=_verb_similarity, force=True)
    # Registered so that `Doc.to_json` and `Doc.from_json` can carry them.
    for key in storage.KEYS:
        Token.set_extension(key, default=None, force=True)


def _verb_similarity(span: Span, other: Span | Token) -> float:
    from spacy_lecove.pipeline.compare import compare_spans

    return compare_spans(span, other)
