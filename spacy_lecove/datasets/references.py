"""Labels stored as places in a corpus, without its sentences."""

import csv
from collections.abc import Iterable
from pathlib import Path

from spacy_lecove.datasets.pairs import Pair, parse_pair
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.opinions import read_opinions

_PLACE = ("doc", "offset", "length", "start", "end")
COLUMNS = [*(f"{side}_{name}" for side in "ab" for name in _PLACE), "votes", "stratum", "weight"]


def write_references(pairs: Iterable[Pair], path: Path) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(COLUMNS)
        for pair in pairs:
            a, b = ([u.doc, u.offset, len(u.text), u.start, u.end] for u in (pair.a, pair.b))
            rest = ",".join(pair.fields["votes"]), pair.fields["stratum"], pair.fields.get("weight")
            writer.writerow([*a, *b, *rest])


def resolve_references(path: Path, texts: dict[str, str]) -> list[Pair]:
    """Pairs with their sentences, given each opinion's text by id."""
    pairs = []
    for number, row in enumerate(_rows(path), 2):
        place, votes = f"{path}, line {number}", row["votes"].split(",")
        record = {side: _use(row, side, texts, place) for side in "ab"} | {
            "id": f"{path.stem}-{number}",
            "label": int(2 * votes.count("similar") > len(votes)),
            "votes": votes,
            "stratum": row["stratum"],
            "weight": float(row["weight"] or 1),
        }
        pairs.append(parse_pair(record, place))
    return pairs


def referenced_texts(paths: list[Path], opinions: Path) -> dict[str, str]:
    """The text of every opinion that the files refer to."""
    wanted = {row[f"{side}_doc"] for path in paths for row in _rows(path) for side in "ab"}
    return {o.id: o.text for o in read_opinions([opinions]) if o.id in wanted}


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _use(row: dict[str, str], side: str, texts: dict[str, str], place: str) -> dict[str, object]:
    doc = row[f"{side}_doc"]
    if doc not in texts:
        raise InputError(f"{place}: the corpus has no opinion {doc}; use the labels' own corpus")
    offset, length, start, end = (int(row[f"{side}_{name}"]) for name in _PLACE[1:])
    text = texts[doc][offset : offset + length]
    return {"text": text, "start": start, "end": end, "doc": doc, "offset": offset}
