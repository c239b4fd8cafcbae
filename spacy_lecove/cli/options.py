"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_lecove.errors import InputError

Opinions = Annotated[
    list[Path], Argument(metavar="PATH...", help="Files or folders; - is standard input.")
]
PairFile = Annotated[Path, Argument(help="Pairs as JSON Lines, CSV, TSV or xlsx.")]
Output = Annotated[
    Path | None, Option("--output", "-o", help="A file whose extension names the format.")
]
Destination = Annotated[Path, Option("--output", "-o", help="Where to write.")]
Model = Annotated[Path | None, Option(help="A model folder, in place of the bundled one.")]
Threshold = Annotated[float | None, Option(help="The lowest score that counts as similar.")]
Window = Annotated[int, Option(help="How many sentences apart two verbs may be.")]
MinWup = Annotated[float | None, Option(help="Only pairs above this Wu-Palmer similarity.")]
Processes = Annotated[int | None, Option(min=1, help="Worker processes; by default, enough.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Send the text to this Dask scheduler's workers.")
]
Column = Annotated[
    list[str] | None,
    Option(metavar="FIELD=HEADER", help="Name a spreadsheet's column; repeatable."),
]


def column_mapping(given: list[str] | None) -> dict[str, list[str]]:
    mapping: dict[str, list[str]] = {}
    for item in given or []:
        field, equals, header = item.partition("=")
        if not equals:
            raise InputError(f"--column {item}: write it as FIELD=HEADER")
        mapping.setdefault(field, []).append(header)
    return mapping
