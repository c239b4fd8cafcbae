"""Sheets for annotators, and merging them when they come back."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from spacy_lecove.datasets.pairs import Pair, Use
from spacy_lecove.datasets.reading import HEADERS, parse_label
from spacy_lecove.datasets.spreadsheets import read_sheet
from spacy_lecove.delimited import as_cell
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.fingerprints import fingerprint

_COLUMNS = ["id", "target sentence", "target verb", "source sentence", "source verb"]
_ANSWERS = {"class": "class (1 similar, 0 not)", "confidence": "confidence (1-10)"}
_HEADERS = {"id": HEADERS["id"]} | {field: [field, header] for field, header in _ANSWERS.items()}


class Answer(NamedTuple):
    label: int
    confidence: int | None


def sheet_id(pair: Pair) -> str:
    """An id made from the pair, in a shape that no spreadsheet takes for a number or date."""
    return "pair-" + fingerprint(ascii([(use.text, use.start) for use in (pair.a, pair.b)]))


def write_sheets(pairs: list[Pair], annotators: Sequence[str], votes: int, folder: Path) -> None:
    """Give each pair to `votes` of the annotators in turn, one CSV file each."""
    if len({name.lower() for name in annotators}) < max(len(annotators), votes):
        raise InputError(f"{votes} votes a pair need as many different annotators; name more")
    paths = [folder / f"{name}.csv" for name in annotators]
    if taken := [path for path in paths if path.exists()]:
        raise InputError(f"{taken[0]}: exists and may hold answers; choose another folder")
    unique = list({sheet_id(pair): pair for pair in pairs}.items())
    for seat, path in enumerate(paths):
        with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([*_COLUMNS, *_ANSWERS.values()])
            for number, (id, pair) in enumerate(unique):
                if (seat - number) % len(paths) < votes:
                    cells = [id, _marked(pair.a), pair.a.verb, _marked(pair.b), pair.b.verb]
                    writer.writerow([*map(as_cell, cells), "", ""])


def merge_sheets(pairs: list[Pair], sheets: Sequence[Path]) -> list[Pair]:
    """The pairs with their votes and confidences. One without a majority gets no label."""
    known = {sheet_id(pair): pair for pair in pairs}
    if len({path.resolve() for path in sheets}) < len(sheets):
        raise InputError("a sheet is given twice, which would double its votes; list each once")
    answers = [_read_answers(path, set(known)) for path in sheets]
    merged = []
    for id, pair in known.items():
        given = [sheet[id] for sheet in answers if id in sheet]
        votes = [answer.label for answer in given]
        fields = {name: value for name, value in pair.fields.items() if name != "label"}
        fields |= {"votes": votes, "confidences": [answer.confidence for answer in given]}
        if 2 * sum(votes) != len(votes):
            fields["label"] = int(2 * sum(votes) > len(votes))
        merged.append(replace(pair, fields=fields))
    return merged


def _marked(use: Use) -> str:
    return " ".join(f"{use.text[: use.start]}[[{use.verb}]]{use.text[use.end :]}".split())


def _read_answers(path: Path, ids: set[str]) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for row in read_sheet(path, _HEADERS, ["id", "class"]):
        id, label = row.get("id").strip().lower(), parse_label(row.get("class"), row.place)
        confidence = row.whole_number("confidence")
        if label is None:
            continue
        if id not in ids:
            raise InputError(
                f"{row.place}: no pair has the id {id!r}; use the sheets' own pair file"
            )
        if confidence is not None and not 1 <= confidence <= 10:
            raise InputError(f"{row.place}: confidence is {confidence}; use 1 to 10")
        if answers.setdefault(id, Answer(label, confidence)).label != label:
            raise InputError(f"{row.place}: {id} is answered twice, differently; keep one row")
    return answers
