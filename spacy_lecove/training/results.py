"""Writes a step's findings: Markdown tables, figures and per-pair predictions."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy_lecove.delimited import as_cell
from spacy_lecove.files import replacing


def write_table(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    """Write the rows, and print them."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    cells = [[_shown(row.get(name, "")) for name in header] for row in rows]
    text = "".join(f"| {' | '.join(line)} |\n" for line in (header, ["---"] * len(header), *cells))
    with replacing(path) as draft:
        draft.write_text(text, "utf-8")
    print(f"{path}\n{text}")


def write_columns(path: Path, columns: Mapping[str, Any]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        rows = zip(*columns.values(), strict=True)
        csv.writer(file).writerows(map(as_cell, row) for row in (columns, *rows))


def write_figure(path: Path, x: Any, curves: Mapping[str, Any], axes: tuple[str, str]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.6, 3.6), layout="constrained")
    plot = figure.subplots()
    for (name, y), style in zip(curves.items(), ["-", "--", "-.", ":"] * len(curves), strict=False):
        plot.plot(x, y, style, label=name)
    plot.set(xlabel=axes[0], ylabel=axes[1])
    plot.grid(alpha=0.3)
    plot.legend(fontsize="small")
    with replacing(path) as draft:
        figure.savefig(draft, dpi=110)


def _shown(value: Any) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)
