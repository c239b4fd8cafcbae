"""Result rows: a pair record with its verdict, and the flat form that tables take."""

import json
from collections.abc import Iterator
from typing import Any

from spacy_lecove.datasets.pairs import Pair, pair_id, use_in
from spacy_lecove.engine.scorer import Scores
from spacy_lecove.runs.analysis import Analysis
from spacy_lecove.text.verbs import Verbs

Row = dict[str, Any]
Columns = dict[str, type]
_VERDICT: Columns = {"score": float, "similar": bool, "relation": str}
_SOURCE: Columns = {"doc": str, "title": str, "court": str, "year": int, "type": str}
_USE: Columns = {"verb": str, "lemma": str, "negated": bool, "text": str}
_USE |= {"start": int, "end": int, "offset": int}
_SIDES: Columns = {f"{side}_{name}": kind for side in "ab" for name, kind in _USE.items()}
PAIR_COLUMNS: Columns = {"id": str} | _VERDICT | _SIDES | _SOURCE
HIT_COLUMNS: Columns = {"score": float} | _USE | _SOURCE


def pair_rows(analysis: Analysis) -> Iterator[Row]:
    opinion, (verbs, _), scores = analysis
    metadata = opinion.metadata
    uses = [use_in(opinion.text, v, opinion.id).to_record() | {"negated": v.negated} for v in verbs]
    for a, b, score, relation in scores.rows() if scores else ():
        pair = {"id": pair_id(opinion.id, verbs[a], verbs[b]), "a": uses[a], "b": uses[b]}
        yield pair | _verdict(score, relation) | metadata


def scored_rows(pairs: list[Pair], verbs: Verbs, scores: Scores) -> Iterator[Row]:
    """The given records, whole. A person's `score` among them moves to `given_score`."""
    for pair, (a, b, score, relation) in zip(pairs, scores.rows(), strict=True):
        row = pair.to_record()
        if "score" in row and "relation" not in row:
            row["given_score"] = row.pop("score")
        for side, verb in (("a", verbs.items[a]), ("b", verbs.items[b])):
            row[side] |= {"lemma": row[side].get("lemma") or verb.lemma, "negated": verb.negated}
        yield row | _verdict(score, relation)


def columns_of(rows: list[Row]) -> Columns:
    """Columns for pair records that may have any further fields; mixed kinds become text."""
    kinds: dict[str, set[type]] = {}
    for row in rows:
        for name, value in flatten(row).items():
            kinds.setdefault(name, set()).update([] if value is None else [type(value)])
    found = {name: kind.pop() if len(kind) == 1 else str for name, kind in kinds.items()}
    return {name: found[name] for name in PAIR_COLUMNS if name in found} | found or PAIR_COLUMNS


def flatten(row: Row) -> Row:
    """`a` and `b` as `a_text`, `a_verb` and so on; lists as JSON."""
    flat = {}
    for name, value in row.items():
        if name in ("a", "b"):
            flat[f"{name}_verb"] = value["text"][value["start"] : value["end"]]
            flat |= {f"{name}_{key}": item for key, item in value.items()}
        else:
            flat[name] = json.dumps(value) if isinstance(value, list | dict) else value
    return flat


def _verdict(score: float, relation: str) -> Row:
    return {"score": round(score, 6), "similar": relation == "similar", "relation": relation}
