"""Runs training steps: `python -m spacy_lecove.training CONFIG STEP... [--a.b VALUE]`."""

import sys
from collections.abc import Callable
from importlib import import_module
from itertools import takewhile
from pathlib import Path

import spacy
from confection import ConfigValidationError
from spacy.cli._util import parse_config_overrides

from spacy_lecove.cli.exits import one_line_errors
from spacy_lecove.errors import InputError, needs_extra
from spacy_lecove.training.project import Project

#: Each step's module in `steps`. `table:ll` gives the step `table` the argument `ll`.
STEPS = {
    "corpus": ["wordnet", "tag", "table"],
    "model": ["encoder", "export", "neighbours", "assemble", "bundle"],
    "papers": ["rerank", "bert", "sweep", "classifier"],
    "results": ["compare", "ablate"],
}


@one_line_errors()
def main(arguments: list[str]) -> None:
    names = list(takewhile(lambda argument: not argument.startswith("--"), arguments))
    if len(names) < 2:
        raise InputError(f"give a configuration and one or more steps of {_known()}")
    steps = [(_find(name), rest) for name, *rest in (step.split(":") for step in names[1:])]
    overrides = parse_config_overrides(arguments[len(names) :])
    try:
        project = Project(spacy.util.load_config(Path(names[0]), overrides, interpolate=True))
    except ConfigValidationError as error:
        raise InputError(f"{names[0]}: {' '.join(str(error).split())}") from None
    spacy.prefer_gpu()
    with needs_extra("train", "training"):
        for step, rest in steps:
            step(project, *rest)


def _find(name: str) -> Callable[..., None]:
    for module, names in STEPS.items():
        if name in names:
            with needs_extra("train", "training"):
                step: Callable[..., None] = getattr(
                    import_module(f"{__package__}.steps.{module}"), name
                )
            return step
    raise InputError(f"no step is called {name}; use one of {_known()}")


def _known() -> str:
    return ", ".join(name for names in STEPS.values() for name in names)


if __name__ == "__main__":
    main(sys.argv[1:])
