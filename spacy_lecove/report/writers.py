"""Writes rows as a table on a terminal, JSON Lines, CSV or Parquet."""

import csv
import json
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO, Any

from spacy_lecove.delimited import as_cell
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.parallel import grouped
from spacy_lecove.report.rows import Columns, Row, flatten
from spacy_lecove.textfiles import well_formed

Writer = Callable[[Iterable[Row], Columns, Path], None]
_ROWS_PER_GROUP = 10_000


def writer_for(path: Path, others: Iterable[str] = ()) -> Writer:
    """The writer for a file's extension. `others` are further ones that the caller handles."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file")
    if path.suffix.lower() not in _WRITERS:
        known = ", ".join([*_WRITERS, *others])
        raise InputError(f"{path}: unknown output format; end its name in one of {known}")
    return _WRITERS[path.suffix.lower()]


def print_rows(rows: Iterable[Row]) -> None:
    """A table on a terminal, and JSON Lines when piped."""
    if not sys.stdout.isatty():
        return _dump_lines(rows, sys.stdout)
    for row in map(flatten, rows):
        if "relation" in row:
            verbs = f"{row['a_verb']:<16} {row['b_verb']:<16}"
            line = f"{row['relation']:<9} {verbs} {row.get('id', '')}"
        else:
            before, after = row["text"][: row["start"]][-30:], row["text"][row["end"] :][:30]
            source = f"{row['year'] or '':<4} {row['title'] or row['doc']:<24.24}"
            line = f"{source} {before:>30}[{row['verb']}]{after}"
        print(f"{row['score']:.2f} ", "".join(c if c.isprintable() else " " for c in line))
    return None


def _dump_lines(rows: Iterable[Row], file: IO[str]) -> None:
    file.writelines(json.dumps(row) + "\n" for row in rows)


def _write_lines(rows: Iterable[Row], columns: Columns, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        _dump_lines(rows, file)


def _write_csv(separator: str, rows: Iterable[Row], columns: Columns, path: Path) -> None:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(map(as_cell, columns))
        writer.writerows([as_cell(row.get(name)) for name in columns] for row in map(flatten, rows))


def _write_parquet(rows: Iterable[Row], columns: Columns, path: Path) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    def cell(value: Any, kind: type) -> Any:
        return well_formed(str(value)) if kind is str and value is not None else value

    types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    schema = pa.schema({name: types[kind] for name, kind in columns.items()})
    with ParquetWriter(path, schema, compression="zstd") as writer:
        for group in grouped(map(flatten, rows), len, sys.maxsize, _ROWS_PER_GROUP):
            data = [[cell(row.get(name), kind) for row in group] for name, kind in columns.items()]
            writer.write_table(pa.table(data, schema=schema))


_WRITERS: dict[str, Writer] = {
    ".jsonl": _write_lines,
    ".csv": partial(_write_csv, ","),
    ".tsv": partial(_write_csv, "\t"),
    ".parquet": _write_parquet,
}


def open_output(path: Path | None) -> Callable[[Iterable[Row], Columns], None]:
    """What writes to a file, or else prints. It checks the name now, before any long work."""
    if path is None:
        return lambda rows, columns: print_rows(rows)
    writer = writer_for(path)

    def write(rows: Iterable[Row], columns: Columns) -> None:
        with replacing(path) as draft:
            writer(rows, columns, draft)

    return write
