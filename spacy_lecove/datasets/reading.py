"""Reads pairs from JSON Lines, or from a spreadsheet with the first paper's fields."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy_lecove.datasets.pairs import VOTES, Pair, parse_pair, read_json_pairs
from spacy_lecove.datasets.spreadsheets import SheetRow, read_sheet
from spacy_lecove.delimited import column_key
from spacy_lecove.errors import InputError
from spacy_lecove.textfiles import format_suffix

_SIDES = {"a": ("target", "a", "1"), "b": ("source", "b", "2")}
_PARTS = {
    "sentence": ("sentence", "text", "sent"),
    "verb": ("verb", "word"),
    "lemma": ("lemma", "verb lemma", "lemmatized verb", "verb lemmatized", "lemmatized form"),
    "start": ("start",),
    "end": ("end",),
}
#: Each field, with the headers that it is found by.
HEADERS: dict[str, list[str]] = {
    f"{names[0]}_{part}": [
        header for w in words for n in names for header in (f"{n} {w}", f"{w} {n}")
    ]
    for names in _SIDES.values()
    for part, words in _PARTS.items()
} | {
    "id": ["id", "pair id"],
    "label": ["label", "class", "gold"],
    "stratum": ["stratum"],
}
for _side in ("target", "source"):
    HEADERS[f"{_side}_lemma"] += [
        f"lemmatized {_side} verb",
        f"lemmatized form of the {_side} verb",
    ]
_LABELS = dict.fromkeys(("1", "true", "yes", "y", "s", "similar"), 1) | dict.fromkeys(
    ("0", "false", "no", "n", "d", "dissimilar", "not similar", *VOTES[1:]), 0
)


def read_pairs(
    path: str | Path, columns: Mapping[str, str | Sequence[str]] | None = None
) -> list[Pair]:
    """Read a pair file. `columns` maps fields of `HEADERS` to a spreadsheet's own headers.

    Several headers for `label` are several annotators, whose majority is the label.
    """
    path = Path(path)
    if format_suffix(path) not in (".csv", ".tsv", ".txt", ".xlsx", ".xlsm"):
        return read_json_pairs(path)
    given = {k: [v] if isinstance(v, str) else list(v) for k, v in (columns or {}).items()}
    if unknown := set(given) - set(HEADERS):
        raise InputError(f"no field is called {min(unknown)}; use one of {', '.join(HEADERS)}")
    headers = {field: names for field, names in HEADERS.items() if field not in given} | given
    rows = read_sheet(path, headers, ["target_sentence", "source_sentence", *given])
    return [_pair(row, len(given.get("label", [0]))) for row in rows]


def parse_label(text: str, place: str) -> int | None:
    """1 or 0, however a person or a spreadsheet spelled it; None for an empty cell."""
    key = re.sub(r"(?<=\d)[.,]0+$", "", text.strip().lower())
    if key and key not in _LABELS:
        raise InputError(f"{place}: the class is {text!r}; use 1 (similar) or 0")
    return _LABELS.get(key)


def _pair(row: SheetRow, annotators: int) -> Pair:
    record: dict[str, Any] = {side: _use(row, names[0]) for side, names in _SIDES.items()}
    record |= {field: value for field in ("id", "stratum") if (value := row.get(field).strip())}
    cells = row.cells.get("label", [])
    if len(cells) > annotators:
        raise InputError(f"{row.place}: several columns could be the label; map label to yours")
    votes = [vote for cell in cells if (vote := parse_label(cell, row.place)) is not None]
    if 2 * sum(votes) == len(votes) > 0:
        raise InputError(f"{row.place}: the labels are tied; add a vote, or remove the pair")
    if votes:
        record["label"] = int(2 * sum(votes) > len(votes))
    if len(votes) > 1:
        record["votes"] = votes
    elif (named := column_key(row.get("label"))) in VOTES:
        record["votes"] = [named]
    return parse_pair(record, row.place)


def _use(row: SheetRow, side: str) -> dict[str, Any]:
    text, verb = row.get(f"{side}_sentence"), row.get(f"{side}_verb").strip()
    start, end = row.whole_number(f"{side}_start"), row.whole_number(f"{side}_end")
    if start is not None and end is None and verb:
        end = start + len(verb)
    if start is None or (verb and text[start:end].lower() != verb.lower()):
        start, end = _locate(text, verb, f"{row.place}, {side} verb")
    return {
        "text": text,
        "start": start,
        "end": end,
        "lemma": row.get(f"{side}_lemma").strip() or None,
    }


def _locate(text: str, verb: str, place: str) -> tuple[int, int]:
    if not verb:
        raise InputError(f"{place}: missing; give the verb, or its start and end")
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, verb.split())) + r"(?!\w)"
    spans = [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]
    if not spans:
        raise InputError(f"{place}: {verb!r} is not in its sentence; spell it as it stands there")
    if len(spans) > 1:
        starts = " and ".join(str(start) for start, _ in spans)
        raise InputError(
            f"{place}: {verb!r} occurs {len(spans)} times, at {starts}; "
            "give the right one in a start column"
        )
    return spans[0]
