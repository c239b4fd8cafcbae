"""Where a run's work is done: threads, local processes or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from spacy_lecove.errors import InputError, needs_extra
from spacy_lecove.parallel import usable_cores

#: One process cannot feed more encoder threads than this.
CORES_PER_PROCESS = 4


class Workers(NamedTuple):
    executor: Executor
    #: How many tasks to keep in flight, and the encoder threads of each.
    ahead: int
    threads: int


@contextmanager
def open_workers(processes: int | None = 1, scheduler: str | None = None) -> Iterator[Workers]:
    """`processes=None` starts as many as it takes to use every core."""
    if scheduler:
        with _cluster(scheduler) as workers:
            yield workers
        return
    cores = usable_cores()
    processes = processes or (1 if cores <= CORES_PER_PROCESS else cores)
    executor = (
        ThreadPoolExecutor(2)
        if processes == 1
        else ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    )
    with executor:
        yield Workers(executor, 2 * processes + 1, max(cores // processes, 1))


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    with needs_extra("dask", "--scheduler"):
        from distributed import Client
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers ({error}); start one") from None
    with client:
        threads = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False), 2 * threads + 4, 1)
