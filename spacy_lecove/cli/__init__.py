"""The `lecove` command: arguments and printing only. Each command imports what it needs."""

import sys

import typer

from spacy_lecove.cli import annotating, opinions, scoring
from spacy_lecove.cli.exits import one_line_errors

app = typer.Typer(
    help="Tell whether two verbs in court opinions mean the same thing in context.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (*opinions.COMMANDS, *scoring.COMMANDS, *annotating.COMMANDS):
    app.command()(one_line_errors()(command))


def main() -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    app(prog_name="lecove")
