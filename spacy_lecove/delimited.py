"""CSV as spreadsheets save and open it."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from spacy_lecove.errors import InputError
from spacy_lecove.textfiles import MAX_BYTES

#: How far down a title may push the header.
HEADER_ROWS = 30
_FORMULA = re.compile(r"'*[\s]*[=+\-@]|'*[\t\r]")
Row = tuple[int, list[str]]


def column_key(name: object) -> str:
    """A header without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(name)).lower()


def find_table(
    lines: Iterable[str],
    is_header: Callable[[list[str]], bool],
    place: str,
    is_escaped: Callable[[list[str]], bool] = lambda header: False,
) -> tuple[list[str], Iterator[Row]] | None:
    """The header and numbered rows, under whichever separator shows a header; else None."""
    csv.field_size_limit(MAX_BYTES)
    lines = iter(lines)
    head = list(islice(lines, HEADER_ROWS))
    for number, line in enumerate(head, 1):
        for separator in ",;\t|":
            header = next(
                csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True), []
            )
            if is_header(header):
                escape = "\\" if is_escaped(header) else None
                rest = chain(head[number:], lines)
                reader = csv.reader(
                    rest, delimiter=separator, escapechar=escape, skipinitialspace=True
                )
                return header, _rows(reader, number, place)
    return None


def _rows(reader: Any, above: int, place: str) -> Iterator[Row]:
    line = above + 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield line, row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{place}, line {line}: {error}; check its quotation marks") from None


def as_cell(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def from_cell(text: str) -> str:
    """Undo `as_cell`."""
    return text.removeprefix("'") if _FORMULA.match(text) else text
