"""Commands that read opinions."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_lecove.cli import options


def pairs(
    paths: options.Opinions,
    output: options.Output = None,
    window: options.Window = 2,
    same_sentence: Annotated[bool, Option(help="Pair the verbs of one sentence too.")] = False,
    keep: Annotated[str, Option(help="matches (similar and opposite pairs) or all.")] = "matches",
    threshold: options.Threshold = None,
    min_wup: options.MinWup = None,
    model: options.Model = None,
    processes: options.Processes = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Find the similar and opposite verb pairs in opinions.

    Prints a table on a terminal and JSON Lines when piped. With -o it writes .jsonl, .csv, .tsv,
    .parquet or .html, and resumes if it is stopped and run again.
    """
    from spacy_lecove.engine.scorer import Pairing, Scorer
    from spacy_lecove.report.pairs import report_pairs
    from spacy_lecove.runs.batch import open_batch

    pairing = Pairing(window, keep, min_wup, same_sentence)  # type: ignore[arg-type]
    scorer = Scorer.open(model, threshold)
    with open_batch(paths, output, processes, scheduler) as batch:
        report_pairs(batch, scorer, pairing, output)


def search(
    query: Annotated[str, Argument(help="A sentence with one verb in square brackets.")],
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Indexes, files or folders.")],
    output: options.Output = None,
    limit: Annotated[int | None, Option("--limit", "-n", min=1, help="Only the best N.")] = None,
    other_lemmas: Annotated[bool, Option(help="Leave out the query's own lemma.")] = False,
    threshold: options.Threshold = None,
    model: options.Model = None,
    processes: options.Processes = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Find the uses of verbs that mean what the marked one means, best first."""
    from spacy_lecove.engine.scorer import Scorer
    from spacy_lecove.report.rows import HIT_COLUMNS
    from spacy_lecove.report.writers import open_output
    from spacy_lecove.retrieval.query import search_all, split_paths
    from spacy_lecove.runs.batch import open_batch

    write, scorer = open_output(output), Scorer.open(model, threshold)
    indexes, others = split_paths(paths)
    with open_batch(others, output, processes, scheduler) as batch:
        hits = search_all(query, indexes, batch.analyse(scorer), scorer, limit, other_lemmas)
        rows = ({"verb": h.verb} | h._asdict() | {"score": round(h.score, 6)} for h in hits)
        write(rows, HIT_COLUMNS)


def index(
    output: Annotated[Path, Option("--output", "-o", help="The index's folder.")],
    paths: Annotated[list[Path] | None, Argument(metavar="PATH...", help="Opinions.")] = None,
    model: options.Model = None,
    processes: options.Processes = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Store the verbs of opinions for `search`, or add more to an index.

    An index made with another model is converted to this one.
    """
    from spacy_lecove.opinions.sources import absolute
    from spacy_lecove.retrieval.index import Index
    from spacy_lecove.runs.batch import open_batch

    store = Index(output, model)
    with open_batch(absolute(paths or []), output, processes, scheduler) as batch:
        added = store.add_opinions(batch.reading, batch.workers)
        print(f"{output}: {len(store):,} opinions, {added:,} new or changed", file=sys.stderr)


COMMANDS = (pairs, search, index)
