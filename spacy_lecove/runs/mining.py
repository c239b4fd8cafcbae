"""Draws pairs to be annotated, by section 3.2 of the first paper."""

import heapq
import random
from collections.abc import Iterable, Iterator

from spacy_lecove.datasets.criminal import is_criminal
from spacy_lecove.datasets.pairs import Pair, pair_id, use_in
from spacy_lecove.engine.scorer import Pairing, Scorer, candidates
from spacy_lecove.opinions import Opinion
from spacy_lecove.runs.analysis import analyse
from spacy_lecove.runs.workers import Workers


def mine_pairs(
    opinions: Iterable[Opinion],
    workers: Workers,
    pairing: Pairing,
    count: int,
    criminal_only: bool = True,
    seed: int = 0,
) -> list[Pair]:
    """A uniform sample of the nearby pairs that pass the gate. No score is consulted."""
    scorer = Scorer.open()
    cases = (opinion for opinion in opinions if not criminal_only or is_criminal(opinion.text))

    def every() -> Iterator[Pair]:
        for opinion, verbs, _ in analyse(cases, scorer, None, workers):
            uses = [use_in(opinion.text, verb, opinion.id) for verb in verbs.items]
            for a, b in zip(*candidates(scorer.model, verbs, pairing), strict=True):
                name = pair_id(opinion.id, verbs.items[a], verbs.items[b])
                yield Pair(uses[a], uses[b], {"id": name, "stratum": "nearby"})

    draw = random.Random(seed).random
    return heapq.nsmallest(count, every(), key=lambda _: draw())
