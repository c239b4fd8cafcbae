"""Writing files and folders so that a reader never sees half of one."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_lecove.errors import InputError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to build a file or folder at; it replaces `target` only on success."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as scratch:
        draft = Path(scratch) / target.name
        yield draft
        if target.is_dir() and draft.is_dir():
            shutil.move(target, Path(scratch) / f"{target.name}.old")
        draft.replace(target)


@contextmanager
def locked(folder: Path, output: Path) -> Iterator[None]:
    """Keep other processes from writing `output`. A kill releases the lock."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(folder / ".lock", blocking=False):
            yield
    except Timeout:
        raise InputError(f"{output}: another run is writing it; wait for that to end") from None
