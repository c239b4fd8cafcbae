"""Commands on given pairs and words."""

import json
import sys
from typing import Annotated

from typer import Argument, Option

from spacy_lecove.cli import options
from spacy_lecove.errors import InputError


def score(
    file: options.PairFile,
    output: options.Output = None,
    threshold: options.Threshold = None,
    model: options.Model = None,
    column: options.Column = None,
) -> None:
    """Score the given pairs, in order."""
    from spacy_lecove.datasets.reading import read_pairs
    from spacy_lecove.engine.scorer import Scorer
    from spacy_lecove.report.rows import columns_of, scored_rows
    from spacy_lecove.report.writers import open_output

    if output and output.resolve() == file.resolve():
        raise InputError(f"{output}: is both input and output; choose another output")
    write, pairs = open_output(output), read_pairs(file, options.column_mapping(column))
    rows = list(scored_rows(pairs, *Scorer.open(model, threshold).score_given(pairs)))
    write(rows, columns_of(rows) if output else {})


def evaluate(
    file: options.PairFile,
    threshold: options.Threshold = None,
    model: options.Model = None,
    column: options.Column = None,
) -> None:
    """Measure a model on labelled pairs, with 95% bootstrap intervals. JSON when piped."""
    from spacy_lecove.datasets.reading import read_pairs
    from spacy_lecove.engine.evaluate import evaluate_model
    from spacy_lecove.engine.scorer import Scorer

    if not (pairs := read_pairs(file, options.column_mapping(column))):
        raise InputError(f"{file}: holds no pairs; check the file")
    results = evaluate_model(Scorer.open(model, threshold), pairs)
    if sys.stdout.isatty():
        for name, found in results.items():
            print(f"{name:<28}{found}  of {found.count:,}")
    else:
        intervals = {name: [found.low, found.high] for name, found in results.items()}
        values = {name: found.value for name, found in results.items()}
        print(json.dumps({"pairs": len(pairs), **values, "intervals": intervals}))


def adapt(
    file: options.PairFile,
    output: options.Destination,
    model: options.Model = None,
    column: options.Column = None,
) -> None:
    """Fit the fusion network and threshold to your labelled pairs, as a new model folder."""
    from spacy_lecove.datasets.reading import read_pairs
    from spacy_lecove.engine.adapt import adapt
    from spacy_lecove.engine.scorer import Scorer

    pairs = read_pairs(file, options.column_mapping(column))
    scorer, before, after = adapt(Scorer.open(model), pairs)
    scorer.save(output)
    print(f"F1 {before} before, {after} cross-validated after; threshold {scorer.threshold:.2f}")


def neighbours(
    word: Annotated[str, Argument(help='A content word in any form, or "word|POS".')],
    count: Annotated[int, Option("--count", "-n", min=1, help="How many.")] = 20,
    model: options.Model = None,
) -> None:
    """List the words most related to a word in legal usage."""
    from spacy_lecove.engine.neighbours import neighbours

    for other, value in neighbours(word, count, model):
        print(f"{other:<24}{value:.3f}" if sys.stdout.isatty() else f"{other}\t{value:.4f}")


COMMANDS = (score, evaluate, adapt, neighbours)
