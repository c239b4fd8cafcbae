"""A corpus's verbs, stored once."""

import os
import uuid
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from spacy_lecove.engine.finder import Finder
from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.errors import InputError
from spacy_lecove.files import locked
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.opinions import Opinion, read_opinions
from spacy_lecove.opinions.sources import Paths, absolute
from spacy_lecove.parallel import usable_cores
from spacy_lecove.retrieval.catalogue import CATALOGUE, Catalogue, Entry
from spacy_lecove.retrieval.ranking import encode_query, ranked
from spacy_lecove.retrieval.segment import SUFFIXES, Hit, Query, Segment, in_segments
from spacy_lecove.runs.analysis import analyse
from spacy_lecove.runs.workers import Workers, open_workers


class Index:
    """An index in a folder, which `add` creates."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        model: str | Path | None = None,
        threshold: float | None = None,
    ) -> None:
        self.path = Path(path)
        self.scorer = Scorer.open(model, threshold)
        self._catalogue = Catalogue.read(self.path)
        self._opened: dict[str, Segment] = {}

    def __len__(self) -> int:
        """The number of opinions."""
        return sum(len(entry.opinions) for entry in self._catalogue.segments)

    def add(self, paths: Paths = ()) -> int:
        """Index the opinions in files and folders, and return how many were new or changed."""
        with open_workers() as workers:
            return self.add_opinions(read_opinions(absolute(paths)), workers)

    def add_opinions(self, opinions: Iterable[Opinion], workers: Workers) -> int:
        """An opinion replaces one of the same id. A stopped run keeps its finished segments."""
        self.path.mkdir(parents=True, exist_ok=True)
        added = 0
        with locked(self.path, self.path):
            self._catalogue = Catalogue.read(self.path)
            self._commit()
            self._encode_stale()
            for group in in_segments(analyse(self._new(opinions), self.scorer, None, workers)):
                marks = {analysis.opinion.id: _mark(analysis.opinion) for analysis in group}
                self._store(Segment.build(group), marks)
                added += len(group)
        return added

    def search(self, query: str, limit: int | None = None, other_lemmas: bool = False) -> list[Hit]:
        """The uses that mean what the verb in square brackets means, best first."""
        encoded = encode_query(query, self.scorer, limit, other_lemmas)
        return ranked(self.hits(encoded), encoded)

    def hits(self, query: Query) -> list[Hit]:
        if not (self.path / CATALOGUE).exists():
            raise InputError(f"{self.path}: no index here; add opinions to it first")
        entries = self._catalogue.segments
        if any(entry.encoder != self.scorer.model.encoder_id for entry in entries):
            raise InputError(
                f"{self.path}: made with another model; name that one with --model, "
                f"or convert the index with `lecove index -o {self.path}`"
            )

        def search(entry: Entry) -> list[Hit]:
            found = self._segment(entry).search(query, self.scorer)
            return [hit for hit in found if hit.doc in entry.opinions]

        with ThreadPoolExecutor(min(usable_cores(), 4)) as pool:
            return [hit for hits in pool.map(search, entries) for hit in hits]

    def _new(self, opinions: Iterable[Opinion]) -> Iterator[Opinion]:
        known = {id: mark for e in self._catalogue.segments for id, mark in e.opinions.items()}
        seen: dict[str, str] = {}
        for opinion in opinions:
            mark = _mark(opinion)
            if seen.setdefault(opinion.id, mark) != mark:
                raise InputError(f"two opinions have the id {opinion.id}; give each its own")
            if known.get(opinion.id) != mark:
                known[opinion.id] = mark
                yield opinion

    def _encode_stale(self) -> None:
        for entry in list(self._catalogue.segments):
            if entry.encoder != self.scorer.model.encoder_id:
                segment = self._segment(entry).encoded_again(Finder(self.scorer.model))
                self._store(segment, dict(entry.opinions))

    def _segment(self, entry: Entry) -> Segment:
        if entry.name not in self._opened:
            try:
                self._opened[entry.name] = Segment.open(self.path / entry.name)
            except (RuntimeError, ValueError, OSError):
                raise InputError(
                    f"{self.path / entry.name}: damaged; build the index again"
                ) from None
        return self._opened[entry.name]

    def _store(self, segment: Segment, marks: dict[str, str]) -> None:
        path = self.path / f"segment-{uuid.uuid4().hex[:12]}"
        segment.save(path)
        for entry in self._catalogue.segments:
            for id in marks.keys() & entry.opinions.keys():
                del entry.opinions[id]
        sizes = {suffix: path.with_suffix(suffix).stat().st_size for suffix in SUFFIXES}
        self._catalogue.segments.append(
            Entry(path.name, self.scorer.model.encoder_id, sizes, marks)
        )
        self._commit()

    def _commit(self) -> None:
        """Write the catalogue, then delete the segments that it no longer needs."""
        self._catalogue.segments = [entry for entry in self._catalogue.segments if entry.opinions]
        self._catalogue.write(self.path)
        names = {entry.name for entry in self._catalogue.segments}
        for file in self.path.glob("segment-*"):
            if file.stem not in names:
                self._opened.pop(file.stem, None)
                file.unlink()


def _mark(opinion: Opinion) -> str:
    return fingerprint(opinion.text, repr(opinion.metadata))
