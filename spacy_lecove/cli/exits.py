"""How a command ends: 1 for bad input or a failed write, 130 for Ctrl-C, 141 for a closed pipe."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import NoReturn

from spacy_lecove.errors import InputError


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except BrokenPipeError:
        _drop_output()
        sys.exit(141)
    except OSError as error:
        _drop_output()
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}; check the path and free space, then run again")
    except BrokenExecutor:
        _fail("a worker process died; run again with fewer --processes")
    except KeyboardInterrupt:
        _fail("interrupted; a long run to a file resumes if you repeat the command", 130)


def _fail(message: str, status: int = 1) -> NoReturn:
    print(InputError(message).line, file=sys.stderr)
    sys.exit(status)


def _drop_output() -> None:
    """Or Python would try to flush it again on exit, and complain."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
