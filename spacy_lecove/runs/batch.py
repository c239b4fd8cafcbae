"""One run over files: its input, workers and exit status together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from spacy_lecove.engine.scorer import Pairing, Scorer
from spacy_lecove.runs.analysis import Analysis, analyse
from spacy_lecove.runs.journal import Journal
from spacy_lecove.runs.reading import Reading
from spacy_lecove.runs.workers import Workers, open_workers


@dataclass(frozen=True)
class Batch:
    reading: Reading
    workers: Workers

    def analyse(
        self, scorer: Scorer, pairing: Pairing | None = None, journal: Journal | None = None
    ) -> Iterator[Analysis]:
        return analyse(self.reading, scorer, pairing, self.workers, journal)


@contextmanager
def open_batch(
    paths: Sequence[Path], output: Path | None, processes: int | None, scheduler: str | None
) -> Iterator[Batch]:
    """Ends with exit status 1 if any file was bad, once the rest are done."""
    with Reading(paths, output) as reading, open_workers(processes, scheduler) as workers:
        yield Batch(reading, workers)
    if reading.failures:
        raise SystemExit(1)
