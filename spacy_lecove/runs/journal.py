"""Finished work, kept beside a run's output until the output is whole."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from spacy_lecove.errors import InputError
from spacy_lecove.files import locked


class Journal:
    """Results by key. A key covers the model, settings and text, so none is ever stale."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        database.execute("PRAGMA journal_mode = TRUNCATE")
        database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value BLOB)")

    def get(self, key: str) -> bytes | None:
        row = self.database.execute("SELECT value FROM results WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else None

    def put(self, key: str, value: bytes) -> None:
        with self.database:
            self.database.execute("INSERT OR IGNORE INTO results VALUES (?, ?)", (key, value))

    def is_empty(self) -> bool:
        return self.database.execute("SELECT 1 FROM results").fetchone() is None


@contextmanager
def resumable(output: Path) -> Iterator[tuple[Journal, Path]]:
    """Yield a journal, and a path to write to, which replaces `output` on success."""
    folder = output.with_name(f".{output.name}.resume")
    draft, keep = folder / f"draft-{output.name}", True
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with locked(folder, output), closing(sqlite3.connect(folder / "journal")) as database:
            journal = Journal(database)
            try:
                yield journal, draft
                draft.replace(output)
                keep = False
            finally:
                draft.unlink(missing_ok=True)
                keep = keep and not journal.is_empty()
    except sqlite3.OperationalError as error:
        raise InputError(f"{folder}: {error}; free some space and run again to resume") from None
    except sqlite3.DatabaseError:
        raise InputError(f"{folder}: damaged; delete it to start afresh") from None
    finally:
        if not keep:
            shutil.rmtree(folder)
