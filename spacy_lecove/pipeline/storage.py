"""Sole owner of our part of `Doc.user_data`.

All of it is plain data on a verb's first token, and points to other places by relative character
offset. That survives serialization, `Doc.from_docs` and retokenizing. `Span.as_doc` also copies
what lies outside the span, so reading checks that each verb is still there.
"""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

from spacy_lecove.errors import InputError
from spacy_lecove.text.verbs import Verb, Verbs

if TYPE_CHECKING:
    from spacy_lecove.engine.scorer import Scorer, Scores

FORMAT = 1
KEYS = _RUN, _VERB, _PAIRS = "lecove_run", "lecove_verb", "lecove_pairs"
Record = dict[str, Any]


@dataclass(frozen=True, repr=False)
class VerbPair:
    """Two verbs, `a` the earlier. `score` is the probability that they mean the same."""

    a: Span
    b: Span
    score: float
    #: "similar", "opposite" or "different".
    relation: str
    #: The named inputs of the fusion model.
    features: dict[str, float] = field(hash=False)

    @property
    def similar(self) -> bool:
        return self.relation == "similar"

    def __repr__(self) -> str:
        return f"VerbPair({self.a.text!r}, {self.b.text!r}, {self.score:.2f}, {self.relation})"


def write_verbs(doc: Doc, verbs: Verbs, scorer: Scorer) -> list[int | None]:
    """Replace the Doc's verbs. Returns each one's offset, or None if its token has one already."""
    model, records, starts = scorer.id, dict[int, Record](), list[int | None]()
    for verb, vector in zip(verbs.items, verbs.vectors, strict=True):
        span = doc.char_span(verb.start, verb.end, alignment_mode="expand")
        if span is None or span.start_char in records:
            starts.append(None)
            continue
        starts.append(start := span.start_char)
        records[start] = {
            "format": FORMAT,
            "model": model,
            "text": span.text,
            "form": verb.form,
            "lemma": verb.lemma,
            "negated": verb.negated,
            "sentence": f"{verb.sentence_start - start} {verb.sentence_end - start}",
            "vector": _pack(vector, "<f2"),
        }
    if records != dict(_stored(doc, _VERB)):
        _replace(doc, _VERB, records)
        _replace(doc, _PAIRS, {})
    run = {"model": model, "encoder": scorer.model.encoder_id, "length": _length(doc), "new": True}
    _replace(doc, _RUN, {0: run})
    return starts


def write_pairs(doc: Doc, starts: list[int | None], scores: Scores, scorer: Scorer) -> None:
    """Replace the Doc's pairs. `starts` is what `write_verbs` returned."""
    records: dict[int, Record] = {}
    columns = " ".join(scorer.model.manifest.features)
    for (first, second, score, relation), row in zip(scores.rows(), scores.features, strict=True):
        a, b = starts[first], starts[second]
        if a is not None and b is not None:
            earlier, later = (records.setdefault(at, {"later": [], "earlier": []}) for at in (a, b))
            earlier["features"] = columns
            earlier["later"].append([b - a, score, relation, _pack(row, "<f4")])
            later["earlier"].append(a - b)
    _replace(doc, _PAIRS, records)
    doc.user_data[_key(_RUN, 0)] |= {"new": False, "threshold": scorer.threshold}


def unpaired_verbs(doc: Doc, encoder: str) -> Verbs | None:
    """The verbs that `verb_context_vectors` has just found with this encoder, if it has."""
    run = doc.user_data.get(_key(_RUN, 0))
    if run and run["new"] and (run["encoder"], run["length"]) == (encoder, _length(doc)):
        return read_verbs(doc)
    return None


def read_verbs(place: Doc | Span) -> Verbs:
    return Verbs.collect([_unpack_verb(span, record) for span, record in _verbs(place)])


def read_spans(place: Doc | Span) -> list[Span]:
    return [span for span, _ in _verbs(place)]


def read_verb(span: Span) -> tuple[Verb, NDArray[np.float16]] | None:
    """The one stored verb that begins in a span: "set", "set aside" and "was set" all give it."""
    found = list(_verbs(span))
    return _unpack_verb(*found[0]) if len(found) == 1 else None


def read_field(name: str, span: Span) -> Any:
    return getattr(found[0], name) if (found := read_verb(span)) else None


def read_vector(span: Span) -> NDArray[np.float32] | None:
    return found[1].astype(np.float32) if (found := read_verb(span)) else None


def read_model(span: Span) -> str | None:
    """The id of the model that processed a span's Doc."""
    for place in (span, span.doc):
        for _, record in _verbs(place):
            return str(record["model"])
    model: str | None = span.doc.user_data.get(_key(_RUN, 0), {}).get("model")
    return model


def read_threshold(doc: Doc) -> float:
    return float(doc.user_data.get(_key(_RUN, 0), {}).get("threshold", 0.5))


def read_pairs(place: Doc | Span) -> list[VerbPair]:
    """The pairs with a verb that begins in this place, in reading order."""
    doc = place.doc
    spans: dict[int, Span | None] = {span.start_char: span for span, _ in _verbs(place)}
    inside = set(spans)

    def span_at(start: int) -> Span | None:
        if start not in spans:
            spans[start] = _span(doc, start, doc.user_data.get(_key(_VERB, start)))
        return spans[start]

    def links(start: int, direction: str) -> Any:
        return doc.user_data.get(_key(_PAIRS, start), {}).get(direction, ())

    pairs = []
    for start in sorted(inside | {at + back for at in inside for back in links(at, "earlier")}):
        names = str(links(start, "features")).split()
        for ahead, score, relation, packed in links(start, "later"):
            if start in inside or start + ahead in inside:
                a, b = span_at(start), span_at(start + ahead)
                if a is not None and b is not None:
                    features = dict(zip(names, _unpack(packed, "<f4").tolist(), strict=True))
                    pairs.append(VerbPair(a, b, score, relation, features))
    return pairs


def _verbs(place: Doc | Span) -> Iterator[tuple[Span, Record]]:
    data = place.doc.user_data
    for token in place:
        record = data.get(_key(_VERB, token.idx))
        if record and (span := _span(place.doc, token.idx, record)) is not None:
            yield span, record


def _span(doc: Doc, start: int, record: Record | None) -> Span | None:
    """A verb's Span, unless it was cut off or merged into a larger token."""
    if record is None or start < 0:
        return None
    if record["format"] != FORMAT:
        raise InputError(f"this Doc's verbs are in format {record['format']}; upgrade spacy-lecove")
    span = doc.char_span(start, start + len(record["text"]))
    return span if span is not None and span.text == record["text"] else None


def _unpack_verb(span: Span, record: Record) -> tuple[Verb, NDArray[np.float16]]:
    bounds = (span.start_char + int(offset) for offset in record["sentence"].split())
    fields = record["form"], record["lemma"], record["negated"]
    return Verb(span.start_char, span.end_char, *fields, *bounds), _unpack(record["vector"], "<f2")


def _key(name: str, start: int) -> Any:
    """spaCy's own key for a token extension, which it shifts when Docs are cut or joined."""
    return "._.", name, start, None


def _stored(doc: Doc, name: str) -> list[tuple[int, Record]]:
    items: Any = doc.user_data.items()
    return [
        (k[2], record) for k, record in items if isinstance(k, tuple) and k[:2] == ("._.", name)
    ]


def _replace(doc: Doc, name: str, records: dict[int, Record]) -> None:
    for start, _ in _stored(doc, name):
        del doc.user_data[_key(name, start)]
    doc.user_data.update({_key(name, start): record for start, record in records.items()})


def _length(doc: Doc) -> int:
    return doc[-1].idx + len(doc[-1]) if len(doc) else 0


def _pack(array: NDArray[np.floating], dtype: str) -> str:
    return b64encode(array.astype(dtype).tobytes()).decode()


def _unpack(text: str, dtype: str) -> Any:
    return np.frombuffer(b64decode(text), dtype=dtype)
