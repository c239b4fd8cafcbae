"""Opens what users hand us: plain or compressed, in any of the encodings we read."""

import bz2
import gzip
import io
import json
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from spacy_lecove.errors import InputError

STANDARD_INPUT = Path("-")
#: The most that one document, or one line of a JSON Lines file, may expand to.
MAX_BYTES = 100_000_000
_WHOLE_BYTES = 8_000_000
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def format_suffix(path: Path) -> str:
    """The lower-case extension, looking past one for compression."""
    return (path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path).suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, or standard input for "-", and decompress it as it is read."""
    try:
        if path == STANDARD_INPUT:
            yield sys.stdin.buffer
        else:
            with _DECOMPRESSORS.get(path.suffix.lower(), open)(path, "rb") as file:
                yield file
    except FileNotFoundError:
        raise InputError(f"{path}: no such file; check the path") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read ({error}); check or replace the file") from None


def compression_ratio(path: Path) -> float:
    """Bytes on the disk for each byte of content, judged by the file's start."""
    if path.suffix.lower() not in _DECOMPRESSORS or not path.is_file():
        return 1
    with suppress(InputError), open_bytes(path) as file:
        content = len(file.read(_WHOLE_BYTES))
        return os.lseek(file.fileno(), 0, os.SEEK_CUR) / max(content, 1)
    return 1


def read_all(file: IO[bytes], place: str) -> bytes:
    data = file.read(MAX_BYTES + 1)
    check_size(len(data), place)
    return data


def decode(data: bytes, place: str) -> str:
    """Bytes as text, with its line endings untouched."""
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None or "\0\0" in str(best):
        raise InputError(f"{place}: not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8")
    return str(best).removeprefix("\ufeff")


def well_formed(text: str) -> str:
    """Put U+FFFD for half a surrogate pair, which JSON allows and UTF-8 does not."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def read_text(path: Path) -> str:
    with open_bytes(path) as file:
        return decode(read_all(file, str(path)), str(path))


def read_lines(file: IO[bytes], place: str) -> Iterator[str]:
    """Stream lines with their endings. A file past 8 MB must be UTF-8."""
    head = file.read(_WHOLE_BYTES)
    if len(head) < _WHOLE_BYTES:
        yield from io.StringIO(decode(head, place), newline="")
        return
    first = io.BytesIO(head + file.readline(MAX_BYTES))
    for number, line in enumerate(chain(first, iter(lambda: file.readline(MAX_BYTES + 1), b"")), 1):
        check_size(len(line), f"{place}, line {number}")
        try:
            yield line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"{place}, line {number}: not UTF-8; save the file as UTF-8") from None


def parse_json(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{place}: not valid JSON ({error}); fix or remove it") from None


def check_size(size: int, place: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{place}: larger than the limit of {MAX_BYTES:,} bytes; split it")


def check_archive(data: bytes, place: str) -> None:
    """Refuse a zip file, such as a .docx or .xlsx, that expands past the limit."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), place)
