"""Labels stored as places in a corpus, without its sentences. See `labels/README.md`."""

import csv
from collections.abc import Sequence
from pathlib import Path

from spacy_lecove.datasets.classes import pairs_of_blocks
from spacy_lecove.datasets.pairs import Pair, Use, parse_pair
from spacy_lecove.datasets.reading import read_pairs
from spacy_lecove.errors import InputError
from spacy_lecove.opinions import read_opinions
from spacy_lecove.textfiles import read_text

Rows = list[tuple[str, dict[str, str]]]


def read_labels(paths: Sequence[Path], opinions: Path) -> list[Pair]:
    """Pairs with their sentences. A `.tsv` refers into the corpus; any other is a pair file."""
    tables = {path: _rows(path) for path in paths if path.suffix == ".tsv"}
    cells = (cell for rows in tables.values() for _, row in rows for cell in row.items())
    wanted = {value for column, value in cells if column.endswith("doc")}
    texts = {o.id: o.text for o in read_opinions(opinions) if o.id in wanted} if wanted else {}
    return [
        pair
        for path in paths
        for pair in (_resolve(tables[path], texts) if path in tables else read_pairs(path))
    ]


def _rows(path: Path) -> Rows:
    rows = csv.DictReader(read_text(path).splitlines(), delimiter="\t")
    return [(f"{path}, line {number}", row) for number, row in enumerate(rows, 2)]


def _resolve(rows: Rows, texts: dict[str, str]) -> list[Pair]:
    if not rows or "block" not in rows[0][1]:
        return [_pair(row, texts, place) for place, row in rows]
    uses = [
        (row["block"], _use(row, "", texts, place), set(row["classes"]), set(row["opposite_of"]))
        for place, row in rows
    ]
    return list(pairs_of_blocks(uses))


def _pair(row: dict[str, str], texts: dict[str, str], place: str) -> Pair:
    votes = row["votes"].split(",")
    record = {side: _use(row, f"{side}_", texts, place).to_record() for side in "ab"} | {
        "label": int(2 * votes.count("similar") > len(votes)),
        "votes": votes,
        "stratum": row["stratum"],
        "weight": float(row["weight"] or 1),
    }
    return parse_pair(record, place)


def _use(row: dict[str, str], side: str, texts: dict[str, str], place: str) -> Use:
    doc = row[f"{side}doc"]
    if doc not in texts:
        raise InputError(f"{place}: the corpus has no opinion {doc}; use the labels' own corpus")
    offset, length, start, end = (int(row[side + n]) for n in ("offset", "length", "start", "end"))
    return Use(texts[doc][offset : offset + length], start, end, None, doc, offset)
