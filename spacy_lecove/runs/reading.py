"""A run's input: it shows progress, and lists bad files without stopping at them."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from tqdm import tqdm

from spacy_lecove.errors import InputError
from spacy_lecove.opinions import Opinion
from spacy_lecove.opinions.sources import list_files, read_sized

_QUIET_SECONDS = 4


class Reading:
    """Iterate for the opinions. Workers read only a little ahead, so reading is the progress."""

    def __init__(self, paths: Sequence[Path], output: Path | None = None) -> None:
        files = list_files(paths)
        if output and output.resolve() in map(Path.resolve, files):
            raise InputError(f"{output}: is among the input files; remove it, or write elsewhere")
        if output and output.is_dir():  # an index, which may lie among its opinions
            files = [file for file in files if file.resolve().parent != output.resolve()]
        if paths and not files:
            raise InputError(f"{paths[0]}: holds no files; check the path")
        self.files, self.failures = files, 0

    def __enter__(self) -> Self:
        self._progress = tqdm(
            total=sum(file.stat().st_size for file in self.files if file.is_file()) or None,
            unit="B",
            unit_scale=True,
            delay=_QUIET_SECONDS,
            mininterval=0.5 if sys.stderr.isatty() else 5,
            smoothing=0.1,
            disable=not self.files,
        )
        return self

    def __exit__(self, *error: object) -> None:
        self._progress.close()

    def __iter__(self) -> Iterator[Opinion]:
        is_empty, bar = True, self._progress
        for opinion, size in read_sized(self.files, self._report):
            is_empty = False
            yield opinion
            bar.update(min(size, bar.total - bar.n) if bar.total else size)
        if is_empty and self.failures:
            raise SystemExit(1)  # an earlier output is worth more than an empty one

    def _report(self, error: InputError) -> None:
        self.failures += 1
        if self._progress.format_dict["elapsed"] > _QUIET_SECONDS:
            self._progress.clear()
        print(error.line, file=sys.stderr)
