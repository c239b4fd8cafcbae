"""Commands that build a labelled dataset."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_lecove.cli import options
from spacy_lecove.errors import InputError


def mine(
    paths: options.Opinions,
    output: options.Destination,
    count: Annotated[int, Option("--count", "-n", min=1, help="How many pairs.")] = 1000,
    criminal_only: Annotated[bool, Option("--criminal-only/--all-cases")] = True,
    window: options.Window = 2,
    min_wup: options.MinWup = 0.75,
    seed: int = 0,
    processes: options.Processes = None,
) -> None:
    """Draw random nearby pairs to annotate, as the first paper did."""
    from spacy_lecove.engine.scorer import Pairing
    from spacy_lecove.report.rows import columns_of
    from spacy_lecove.report.writers import open_output
    from spacy_lecove.runs.batch import open_batch
    from spacy_lecove.runs.mining import mine_pairs

    write, pairing = open_output(output), Pairing(window, "all", min_wup)
    with open_batch(paths, output, processes, None) as batch:
        found = mine_pairs(batch.reading, batch.workers, pairing, count, criminal_only, seed)
        if not (rows := [pair.to_record() for pair in found]):
            raise InputError("no pairs found; add opinions, or try --all-cases")
        write(rows, columns_of(rows))
        print(f"{output}: {len(rows):,} pairs", file=sys.stderr)


def sheets(
    file: options.PairFile,
    output: options.Destination,
    annotator: Annotated[list[str], Option(help="An annotator's name; repeatable.")],
    votes: Annotated[int, Option(min=1, help="Annotators for each pair.")] = 3,
) -> None:
    """Write a CSV sheet for each annotator, into a folder."""
    from spacy_lecove.datasets.annotation import write_sheets
    from spacy_lecove.datasets.reading import read_pairs

    write_sheets(read_pairs(file), annotator, votes, output)


def merge(
    file: options.PairFile,
    returned: Annotated[list[Path], Argument(metavar="SHEET...", help="The filled-in sheets.")],
    output: options.Destination,
) -> None:
    """Merge returned sheets to majority labels, and print Fleiss' kappa and Table 1."""
    from spacy_lecove.datasets.agreement import binary_votes, fleiss_kappa, frequency_table
    from spacy_lecove.datasets.annotation import merge_sheets
    from spacy_lecove.datasets.pairs import write_pairs
    from spacy_lecove.datasets.reading import read_pairs

    if output.suffix != ".jsonl" or output.resolve() == file.resolve():
        raise InputError(f"{output}: cannot take the labels; name a new .jsonl file")
    merged = merge_sheets(read_pairs(file), returned)
    decided = [pair for pair in merged if pair.label is not None]
    write_pairs(decided, output)
    for name, count in frequency_table(decided).items():
        print(f"{name}\t{count}")
    print(f"Left out, as tied or unanswered\t{len(merged) - len(decided)}")
    print(f"Fleiss' kappa\t{fleiss_kappa([binary_votes(pair) for pair in merged]):.3f}")


def convert(
    file: options.PairFile, output: options.Destination, column: options.Column = None
) -> None:
    """Write labelled pairs as a DocBin for `spacy train`."""
    from spacy_lecove.datasets.pairs import labelled
    from spacy_lecove.datasets.reading import read_pairs
    from spacy_lecove.pipeline.gold import write_gold

    if output.suffix != ".spacy":
        raise InputError(f"{output}: spaCy reads only DocBins named *.spacy; rename it")
    write_gold(labelled(read_pairs(file, options.column_mapping(column))), output)


COMMANDS = (mine, sheets, merge, convert)
