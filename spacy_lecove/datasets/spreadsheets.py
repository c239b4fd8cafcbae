"""Rows of a CSV, TSV or xlsx file, by the fields that their headers name."""

import io
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy_lecove.delimited import HEADER_ROWS, Row, column_key, find_table, from_cell
from spacy_lecove.errors import InputError
from spacy_lecove.textfiles import check_archive, format_suffix, open_bytes, read_all, read_text


class SheetRow(NamedTuple):
    """A field may take several columns, as the labels of several annotators do."""

    place: str
    cells: dict[str, list[str]]

    def get(self, field: str) -> str:
        return next(iter(self.cells.get(field, [])), "")

    def whole_number(self, field: str) -> int | None:
        """A spreadsheet may write 19 as "19.0" or "19,00"."""
        text = self.get(field).strip()
        whole, _, decimals = text.replace(",", ".").partition(".")
        if text and not (whole.isdecimal() and decimals in ("", "0", "00")):
            raise InputError(f"{self.place}: {field} is {text!r}; use a whole number")
        return int(whole) if text else None


def read_sheet(
    path: Path, headers: Mapping[str, Sequence[str]], required: Sequence[str]
) -> list[SheetRow]:
    """`headers` lists the headers that each field may have, in any case and punctuation."""
    fields = {column_key(name): field for field, names in headers.items() for name in names}
    missing = [set(required)]

    def is_header(row: list[str]) -> bool:
        missing.append(set(required) - {fields.get(column_key(cell)) for cell in row})
        return not missing[-1]

    if format_suffix(path) in (".xlsx", ".xlsm"):
        tables = [
            table for sheet in _worksheets(path) if (table := _below_header(sheet, is_header))
        ]
        if len(tables) > 1:
            raise InputError(f"{path}: {len(tables)} worksheets hold pairs; save each on its own")
        found = tables[0] if tables else None
    else:
        found = find_table(io.StringIO(read_text(path), newline=""), is_header, str(path))
    if found is None:
        fewest = min(missing, key=len)
        absent = min(fewest)
        raise InputError(f'{path}: no column for {absent}; name one "{headers[absent][0]}"')
    header, rows = found
    columns = [fields.get(column_key(cell)) for cell in header]
    result = []
    for line, row in rows:
        place, cells = f"{path}, line {line}", dict[str, list[str]]()
        if any(cell.strip() for cell in row[len(header) :]):
            raise InputError(f"{place}: more cells than headers; quote its text, or add a header")
        if not is_header(row):  # files joined end to end repeat theirs
            for field, cell in zip(columns, row, strict=False):
                if field:
                    cells.setdefault(field, []).append(from_cell(cell))
            result.append(SheetRow(place, cells))
    return result


def _worksheets(path: Path) -> list[list[list[str]]]:
    import openpyxl

    with open_bytes(path) as file:
        data = read_all(file, str(path))
    try:
        check_archive(data, str(path))
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError):
        raise InputError(f"{path}: not an Excel workbook; save it again as .xlsx") from None
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs write them wrong
    return [
        [["" if v is None else str(v) for v in row] for row in s.values] for s in book.worksheets
    ]


def _below_header(
    rows: list[list[str]], is_header: Callable[[list[str]], bool]
) -> tuple[list[str], Iterable[Row]] | None:
    for number, row in enumerate(islice(rows, HEADER_ROWS), 1):
        if is_header(row):
            return row, [r for r in enumerate(rows[number:], number + 1) if "".join(r[1]).strip()]
    return None
