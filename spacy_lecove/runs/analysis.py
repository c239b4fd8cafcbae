"""Opinions to their verbs and scored pairs."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import NamedTuple

import srsly

from spacy_lecove.engine.finder import Finder, Passage
from spacy_lecove.engine.scorer import Pairing, Scorer, Scores
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.opinions import Opinion
from spacy_lecove.parallel import grouped, run_ahead
from spacy_lecove.runs.journal import Journal
from spacy_lecove.runs.workers import Workers
from spacy_lecove.text.verbs import Verb, Verbs

#: Raise this when the same text and model would give other results, so that runs start afresh.
FORMAT = 1
_GROUP_CHARACTERS = 50_000
_GROUP_OPINIONS = 200


class Analysis(NamedTuple):
    opinion: Opinion
    verbs: Verbs
    scores: Scores | None


@dataclass(frozen=True)
class Task:
    """What a worker runs. With a `pairing` it returns pairs; without one, vectors."""

    scorer: Scorer
    pairing: Pairing | None
    threads: int

    def __call__(self, texts: list[str]) -> bytes:
        found = Finder(self.scorer.model, self.threads).find([Passage(text) for text in texts])
        if self.pairing is None:
            return bytes(srsly.msgpack_dumps([(*verbs, None) for verbs in found]))
        results = [(v.items, v.vectors[:0], self.scorer.match(v, self.pairing)) for v in found]
        return bytes(srsly.msgpack_dumps(results))

    def key(self, texts: list[str]) -> str:
        settings = repr((FORMAT, self.scorer.id, self.scorer.threshold, self.pairing))
        return fingerprint(settings, *texts, length=32)


def analyse(
    opinions: Iterable[Opinion],
    scorer: Scorer,
    pairing: Pairing | None,
    workers: Workers,
    journal: Journal | None = None,
) -> Iterator[Analysis]:
    """Stream results in the opinions' order, skipping the work that the journal already has."""
    task = Task(scorer, pairing, workers.threads)

    def submit(group: list[Opinion]) -> Future[bytes]:
        texts = [opinion.text for opinion in group]
        if journal is None or (kept := journal.get(task.key(texts))) is None:
            return workers.executor.submit(task, texts)
        done = Future[bytes]()
        done.set_result(kept)
        return done

    groups = grouped(opinions, lambda o: len(o.text), _GROUP_CHARACTERS, _GROUP_OPINIONS)
    for group, future in run_ahead(submit, groups, workers.ahead):
        packed = future.result()
        if journal is not None:
            journal.put(task.key([opinion.text for opinion in group]), packed)
        results = srsly.msgpack_loads(packed)
        for opinion, (items, vectors, scores) in zip(group, results, strict=True):
            verbs = Verbs(list(map(Verb._make, items)), vectors)
            yield Analysis(opinion, verbs, scores and Scores(*scores))
