"""How far scores move on a processor with AVX2 but no VNNI, emulated by qemu-user."""

import json
import subprocess
from pathlib import Path

import numpy as np
import typer
from timing import LECOVE, report


def main(pairs: Path, count: int = 100) -> None:
    lines = "\n".join(pairs.read_text("utf-8").splitlines()[:count])
    scores = []
    for emulator in ([], ["qemu-x86_64", "-cpu", "Haswell"]):
        command = [*emulator, *LECOVE, "score", "-"]
        done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
        scores.append(np.array([json.loads(line)["score"] for line in done.stdout.splitlines()]))
    gaps = np.abs(scores[0] - scores[1])
    report(f"Mean change of {len(gaps)} scores", 1000 * gaps.mean(), "thousandths")
    report("Largest change", 1000 * gaps.max(), "thousandths", most=10)


if __name__ == "__main__":
    typer.run(main)
