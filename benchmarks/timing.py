"""What the benchmarks share: their input, clocks and child processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_lecove import read_opinions

LECOVE = [sys.executable, "-m", "spacy_lecove"]


def sample(corpus: Path, words: int) -> list[str]:
    """The corpus's first whole opinions, up to about that many words."""
    texts = []
    for opinion in read_opinions(corpus):
        texts.append(opinion.text)
        if (words := words - len(opinion.text.split())) <= 0:
            break
    return texts


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def pipeline(host: str | None = None, **config: object) -> Language:
    nlp = spacy.load(host) if host else spacy.blank("en")
    nlp.add_pipe("verb_pair_similarity", config=config)
    nlp("He argues so. She contends otherwise.")
    return nlp


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command: object) -> tuple[float, float]:
    """A child process's seconds, and its peak memory in MB, sampled as it runs (Linux)."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            status = Path(f"/proc/{child.pid}/status").read_text().partition("VmHWM:")[2].split()
            peak = int(status[0]) if status else peak
            time.sleep(0.02)
    if child.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, peak / 1024


def report(
    name: str, value: float, unit: str, most: float | None = None, least: float | None = None
) -> None:
    """One line, with the verdict if there is a target."""
    verdict = ""
    if (target := most or least) is not None:
        is_met = value <= target if most else value >= target
        verdict = f"  target {target:g}: {'met' if is_met else 'MISSED'}"
    print(f"{name:<52}{value:>12,.{3 if value < 100 else 0}f} {unit}{verdict}", flush=True)


def cores() -> int:
    return len(os.sched_getaffinity(0))
