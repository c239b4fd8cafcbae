"""Search by example, in any mix of indexes and opinions."""

from collections.abc import Iterable
from pathlib import Path

from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.opinions import read_opinions
from spacy_lecove.opinions.sources import Paths, absolute
from spacy_lecove.retrieval.catalogue import CATALOGUE
from spacy_lecove.retrieval.index import Index
from spacy_lecove.retrieval.ranking import encode_query, ranked
from spacy_lecove.retrieval.segment import Hit, Segment, in_segments
from spacy_lecove.runs.analysis import Analysis, analyse
from spacy_lecove.runs.workers import open_workers


def search(
    query: str,
    paths: Paths,
    limit: int | None = None,
    other_lemmas: bool = False,
    model: str | Path | None = None,
    threshold: float | None = None,
) -> list[Hit]:
    """The uses that mean what the verb in square brackets means, best first.

    `paths` are indexes, or files and folders of opinions, which are encoded as they are read.
    `other_lemmas` leaves out the uses of the query's own lemma.
    """
    scorer = Scorer.open(model, threshold)
    indexes, others = split_paths(paths)
    with open_workers() as workers:
        analyses = analyse(read_opinions(others), scorer, None, workers)
        return search_all(query, indexes, analyses, scorer, limit, other_lemmas)


def split_paths(paths: Paths) -> tuple[list[Path], list[Path]]:
    """The indexes, and the rest."""
    every = list(dict.fromkeys(absolute(paths)))
    indexes = [path for path in every if (path / CATALOGUE).exists()]
    return indexes, [path for path in every if path not in indexes]


def search_all(
    query: str,
    indexes: list[Path],
    analyses: Iterable[Analysis],
    scorer: Scorer,
    limit: int | None,
    other_lemmas: bool,
) -> list[Hit]:
    encoded = encode_query(query, scorer, limit, other_lemmas)
    opened = (Index(path, scorer.model.path, scorer.threshold) for path in indexes)
    hits = [hit for index in opened for hit in index.hits(encoded)]
    for group in in_segments(analyses):
        hits = ranked(hits + Segment.build(group).search(encoded, scorer), encoded)
    return ranked(hits, encoded)
