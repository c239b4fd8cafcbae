"""Walks files, folders and standard input, and hands each to the reader for its format."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from spacy_lecove.delimited import column_key, find_table
from spacy_lecove.errors import InputError
from spacy_lecove.opinions.html import read_html
from spacy_lecove.opinions.opinion import Opinion, captioned
from spacy_lecove.opinions.records import COURTLISTENER_BODIES, read_record
from spacy_lecove.opinions.typesetting import clean_text
from spacy_lecove.textfiles import (
    STANDARD_INPUT,
    compression_ratio,
    decode,
    format_suffix,
    open_bytes,
    parse_json,
    read_all,
    read_lines,
)

#: The longest opinion, in characters.
MAX_CHARACTERS = 5_000_000
_FORMATS = {
    "text": (".txt", ".text", ".md"),
    "html": (".html", ".htm", ".xhtml", ".xml"),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv", ".tsv"),
    "unsupported": (".doc", ".rtf", ".odt", ".wpd", ".zip", ".tar", ".zst", ".parquet", ".xlsx"),
}
_BY_SUFFIX = {suffix: name for name, suffixes in _FORMATS.items() for suffix in suffixes}
_SIGNATURES = {
    "pdf": rb"%PDF",
    "docx": rb"PK\x03\x04",
    "jsonl": rb'\s*\{ ?"',
    "json": rb'\s*(\[\s*)?\{\s*"',
    "html": rb"\s*<[!?a-zA-Z]",
    "unsupported": rb"\x1f\x8b|\xfd7zXZ|BZh\d|\{\\rtf|\xd0\xcf\x11\xe0",
}
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
#: What reads one record or file, and its length.
Part = tuple[Callable[[], list[Opinion]], float]
Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def read_opinions(
    paths: Paths, on_error: Callable[[InputError], None] | None = None
) -> Iterator[Opinion]:
    """Stream the opinions in files and folders; "-" is standard input.

    A bad file or record raises `InputError` or, given `on_error`, goes to it and is skipped.
    """
    return (opinion for opinion, _ in read_sized(list_files(paths), on_error))


def read_sized(
    files: list[Path], on_error: Callable[[InputError], None] | None
) -> Iterator[tuple[Opinion, float]]:
    """Each opinion, with about how many bytes of its file it took."""
    for path in files:
        for part, size in _parts_or_error(path):
            try:
                opinions = [_within_limit(opinion, path) for opinion in part()]
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)
            else:
                yield from ((opinion, size / len(opinions)) for opinion in opinions)


def absolute(paths: Paths) -> list[Path]:
    """A file's path is its opinion's id, which must not depend on the working folder."""
    return [path if path == STANDARD_INPUT else path.resolve() for path in _listed(paths)]


def _listed(paths: Paths) -> list[Path]:
    return list(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))


def list_files(paths: Paths) -> list[Path]:
    """Each file once. Folders are searched to any depth, passing over hidden and system files."""
    files: dict[Path, Path] = {}
    for path in _listed(paths):
        for file in _walk(path) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_hidden = any(
            p.startswith((".", "~$", "__MACOSX")) for p in path.relative_to(folder).parts
        )
        if not (is_hidden or path.is_dir() or path.name.lower() in _SYSTEM_FILES):
            yield path


def _within_limit(opinion: Opinion, path: Path) -> Opinion:
    if len(opinion.text) > MAX_CHARACTERS:
        raise InputError(
            f"{path}: {opinion.id} is longer than the limit of {MAX_CHARACTERS:,} characters; "
            "split it"
        )
    return opinion


def _parts_or_error(path: Path) -> Iterator[Part]:
    """A file's parts, which can fail one by one; a fault in the file itself is the last."""
    try:
        with open_bytes(path) as file:
            ratio = compression_ratio(path)
            for read, length in _parts(file, _BY_SUFFIX.get(format_suffix(path)), str(path)):
                yield read, length * ratio
    except InputError as error:
        yield partial(_fail, error), 0


def _fail(error: InputError) -> list[Opinion]:
    raise error


def _parts(file: IO[bytes], kind: str | None, name: str) -> Iterator[Part]:
    if kind is None:
        file = io.BufferedReader(file)  # type: ignore[type-var]
        start = file.peek(64).removeprefix(b"\xef\xbb\xbf")
        kind = next((k for k, mark in _SIGNATURES.items() if re.match(mark, start)), "text")
    if kind == "unsupported":
        raise InputError(f"{name}: not a format that can be read; unpack it, or save it as text")
    if kind == "jsonl":
        for number, line in enumerate(read_lines(file, name), 1):
            if line.strip():
                yield partial(_read_json, line, f"{name}, line {number}"), len(line)
    elif kind == "csv":
        yield from _csv_parts(file, name)
    else:
        data = read_all(file, name)
        yield partial(_read_whole, data, kind, name), len(data)


def _read_json(text: str, place: str) -> list[Opinion]:
    return read_record(parse_json(text, place), place)


def _read_whole(data: bytes, kind: str, name: str) -> list[Opinion]:
    if kind == "pdf":
        from spacy_lecove.opinions.pdf import read_pdf

        return read_pdf(data, name)
    if kind == "docx":
        from spacy_lecove.opinions.docx import read_docx

        return read_docx(data, name)
    text = decode(data, name)
    if kind == "json":
        return _read_json(text, name)
    if kind == "html":
        return read_html(text, name)
    if len(text) > 2 * MAX_CHARACTERS:  # refused as it is, without the time to clean it
        return [Opinion(name, text)]
    return [captioned(name, clean_text(text), text.replace("\r\n", "\n").replace("\r", "\n"))]


def _csv_parts(file: IO[bytes], name: str) -> Iterator[Part]:
    bodies = {column_key(body) for body in ("text", *COURTLISTENER_BODIES)}
    table = find_table(
        read_lines(file, name),
        lambda row: not bodies.isdisjoint(map(column_key, row)),
        name,
        # CourtListener's bulk files come from PostgreSQL, with a backslash before a quote.
        is_escaped=lambda header: "plain_text" in header,
    )
    if table is None:
        raise InputError(f'{name}: no column holds the opinions; name it "text" or "plain_text"')
    names = [re.sub(r"\W+", "_", cell.strip().lower()) for cell in table[0]]
    for line, row in table[1]:
        place = f"{name}, line {line}"
        if any(cell.strip() for cell in row[len(names) :]):
            yield partial(_fail, InputError(f"{place}: more cells than headers; quote its text")), 0
        else:
            yield (
                partial(read_record, dict(zip(names, row, strict=False)), place),
                sum(map(len, row)),
            )
