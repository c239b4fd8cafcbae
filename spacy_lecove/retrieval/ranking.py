"""The query's verb, and the order of the hits."""

import re

from spacy_lecove.datasets.pairs import Use
from spacy_lecove.engine.finder import Finder
from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.errors import InputError
from spacy_lecove.retrieval.segment import Hit, Query

# A quotation's altered letters, as in "[t]he" and "argu[ed]", mark no verb.
_MARKED = re.compile(r"(?<!\w)\[([^][]*[^\W\d][^][]*)\](?!\w)")


def encode_query(query: str, scorer: Scorer, limit: int | None, other_lemmas: bool) -> Query:
    if limit is not None and limit < 1:
        raise InputError(f"the limit is {limit}; use 1 or more")
    marks = list(_MARKED.finditer(query))
    if len(marks) != 1:
        raise InputError(
            f"the query marks {len(marks)} verbs; put one in square brackets, "
            'as in "The State [contends] that the stop was lawful."'
        )
    start, end = marks[0].span()
    use = Use(query[:start] + marks[0][1] + query[end:], start, end - 2)
    return Query(Finder(scorer.model).mark([use]), limit, other_lemmas)


def ranked(hits: list[Hit], query: Query) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)[: query.limit]
