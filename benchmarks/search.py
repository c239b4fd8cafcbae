"""Query times on an index that `lecove index` has built."""

import statistics
from functools import partial
from pathlib import Path

import typer
from timing import LECOVE, report, run, seconds

from spacy_lecove import Index

QUERIES = (Path(__file__).parent / "queries.txt").read_text("utf-8").splitlines()


def main(folder: Path) -> None:
    index = Index(folder)
    report("Hits a query, median", statistics.median(len(index.search(q)) for q in QUERIES), "")
    for name, limit in (("all hits", None), ("top 100", 100)):
        times = [1000 * seconds(partial(index.search, query, limit), 3) for query in QUERIES]
        report(f"Python, {name}, median query", statistics.median(times), "ms", most=100)
        report(f"Python, {name}, slowest query", max(times), "ms", most=100)
    for name, options in (("all hits", []), ("top 100", ["-n", "100"])):
        times = [run(*LECOVE, "search", query, folder, *options)[0] for query in QUERIES[:5]]
        report(f"Shell, {name}, median of five", statistics.median(times), "s", most=2)
        report(f"Shell, {name}, slowest of five", max(times), "s", most=2)


if __name__ == "__main__":
    typer.run(main)
