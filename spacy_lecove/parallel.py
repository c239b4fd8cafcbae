"""Keeps workers busy, in order and in bounded memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_ahead(
    submit: Callable[[Item], Future[Result]], items: Iterable[Item], ahead: int
) -> Iterator[tuple[Item, Future[Result]]]:
    """Each item with its future, in order, keeping only `ahead` more in flight."""
    waiting: deque[tuple[Item, Future[Result]]] = deque()
    try:
        for item in items:
            waiting.append((item, submit(item)))
            if len(waiting) > ahead:
                yield waiting.popleft()
        while waiting:
            yield waiting.popleft()
    finally:
        for _, future in waiting:
            future.cancel()


def grouped(
    items: Iterable[Item], size: Callable[[Item], int], enough: int, most: int
) -> Iterator[list[Item]]:
    """Runs of items, each ending once their sizes add up to `enough` or there are `most`."""
    group, total = [], 0
    for item in items:
        group.append(item)
        total += size(item)
        if total >= enough or len(group) >= most:
            yield group
            group, total = [], 0
    if group:
        yield group
