"""The one error type that means "your input is wrong", as opposed to a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message is one line: the place, the cause and the fix."""

    @property
    def line(self) -> str:
        """As a command prints it."""
        return "error: " + " ".join(str(self).splitlines())


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into an error that names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs {error.name}; install spacy-lecove with its [{extra}] extra"
        ) from None
