"""The verbs of some opinions: an Arrow table of their places, and a Faiss index of vectors."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import faiss
import numpy as np
import pyarrow as pa

from spacy_lecove.datasets.pairs import Use, use_in
from spacy_lecove.engine.finder import Finder
from spacy_lecove.engine.scorer import SIMILAR, Scorer
from spacy_lecove.parallel import grouped
from spacy_lecove.runs.analysis import Analysis
from spacy_lecove.text.verbs import Verb, Verbs
from spacy_lecove.textfiles import well_formed

SEGMENT_VERBS = 50_000
#: Uses whose vectors are further from the query's than this are not scored.
LEAST_COSINE = 0.5
#: With a limit, a segment scores only that many of its nearest uses, and this many more.
_SPARE = 100
_FIRST_ASKED = 1000
SUFFIXES = (".arrow", ".faiss")
_TEXT = pa.dictionary(pa.int32(), pa.string())
_SCHEMA = pa.schema(
    {"form": _TEXT, "lemma": _TEXT, "negated": pa.bool_(), "text": _TEXT}
    | dict.fromkeys(("start", "end", "offset"), pa.int32())
    | {"doc": _TEXT, "title": _TEXT, "court": _TEXT, "year": pa.int32(), "type": _TEXT}
)


class Query(NamedTuple):
    verb: Verbs
    limit: int | None
    #: Whether to leave out the verb's own lemma.
    other_lemmas: bool


class Hit(NamedTuple):
    """A use at `text[start:end]`; `text` begins at `offset` in the opinion `doc`."""

    score: float
    lemma: str
    negated: bool
    text: str
    start: int
    end: int
    offset: int
    doc: str
    title: str | None
    court: str | None
    year: int | None
    type: str | None

    @property
    def verb(self) -> str:
        return self.text[self.start : self.end]


@dataclass(frozen=True)
class Segment:
    table: Any
    vectors: Any

    @classmethod
    def build(cls, analyses: list[Analysis]) -> "Segment":
        columns: dict[str, list[Any]] = {name: [] for name in _SCHEMA.names}
        for opinion, verbs, _ in analyses:
            text = well_formed(opinion.text)
            facts = {
                k: well_formed(v) if isinstance(v, str) else v for k, v in opinion.metadata.items()
            }
            for verb in verbs.items:
                row = verb._asdict() | vars(use_in(text, verb)) | facts
                for name, column in columns.items():
                    column.append(row[name])
        vectors = _stored([a.verbs.vectors for a in analyses if a.verbs.items])
        return cls(pa.table(columns, schema=_SCHEMA), vectors)

    @classmethod
    def open(cls, path: Path) -> "Segment":
        """Map both files, so that opening reads almost nothing."""
        table = pa.ipc.open_file(pa.memory_map(str(path.with_suffix(".arrow")))).read_all()
        return cls(table, faiss.read_index(str(path.with_suffix(".faiss")), faiss.IO_FLAG_MMAP_IFC))

    def save(self, path: Path) -> None:
        with pa.ipc.new_file(str(path.with_suffix(".arrow")), _SCHEMA) as file:
            file.write_table(self.table)
        path.with_suffix(".faiss").write_bytes(faiss.serialize_index(self.vectors).data)

    def encoded_again(self, finder: Finder) -> "Segment":
        """The same uses, with another encoder's vectors."""
        columns = (self.table[name].to_pylist() for name in ("text", "start", "end", "lemma"))
        verbs = finder.mark([Use(*use) for use in zip(*columns, strict=True)])
        return Segment(self.table, _stored([verbs.vectors] if verbs.items else []))

    def search(self, query: Query, scorer: Scorer) -> list[Hit]:
        """The uses that the model calls similar to the query's verb, in stored order."""
        if not self.vectors.ntotal or not len(rows := self._candidates(query)):
            return []
        forms, lemmas = (self._codes(name)[rows].astype(np.int64) for name in ("form", "lemma"))
        _, firsts, spread = np.unique(
            (forms << 32) + lemmas, return_index=True, return_inverse=True
        )
        words = zip(*self._values(rows[firsts], "form", "lemma"), strict=True)
        kinds = [Verb(0, 0, form, lemma, False, 0, 0) for form, lemma in words]
        stored = faiss.rev_swig_ptr(self.vectors.codes.data(), self.vectors.codes.size())
        vectors = stored.view(np.float16).reshape(self.vectors.ntotal, -1)[rows]
        verbs = Verbs(
            query.verb.items + [kinds[kind] for kind in spread.tolist()],
            np.vstack([query.verb.vectors, vectors]),
        )
        others = np.arange(1, len(rows) + 1)
        scores = scorer.score(verbs, 0 * others, others)
        similar = scores.relation == SIMILAR
        fields = self._values(rows[similar], *Hit._fields[1:])
        return list(map(Hit._make, zip(scores.score[similar].tolist(), *fields, strict=True)))

    def _candidates(self, query: Query) -> Any:
        """Faiss's own range search is many times slower than asking for more and more nearest."""
        lemmas = self.table["lemma"].chunk(0).dictionary
        unwanted = lemmas.index(query.verb.items[0].lemma).as_py() if query.other_lemmas else -1
        enough, count = query.limit + _SPARE if query.limit else None, _FIRST_ASKED
        while True:
            (cosines,), (rows,) = self.vectors.search(query.verb.vectors.astype("f4"), count)
            rows = rows[cosines > LEAST_COSINE]
            kept = rows[self._codes("lemma")[rows] != unwanted][:enough]
            if len(rows) < count or len(kept) == enough:
                return np.sort(kept)
            count *= 8

    def _codes(self, name: str) -> Any:
        return self.table[name].chunk(0).indices.to_numpy()

    def _values(self, rows: Any, *names: str) -> list[list[Any]]:
        taken = (column.chunk(0).take(rows) for column in self.table.select(names))
        plain = (c.dictionary_decode() if c.type == _TEXT else c for c in taken)
        # NumPy is the fast way out of Arrow, but has no missing integers.
        return [c.to_pylist() if c.null_count else c.to_numpy(False).tolist() for c in plain]


def in_segments(analyses: Iterable[Analysis]) -> Iterator[list[Analysis]]:
    return grouped(analyses, lambda a: len(a.verbs.items), SEGMENT_VERBS, SEGMENT_VERBS)


def _stored(parts: list[Any]) -> Any:
    """Half floats, as on a Doc, so that a hit's score is the pair's own."""
    width = parts[0].shape[1] if parts else 1
    index = faiss.IndexScalarQuantizer(
        width, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT
    )
    for part in parts:
        index.add_sa_codes(part.view(np.uint8))
    return index
