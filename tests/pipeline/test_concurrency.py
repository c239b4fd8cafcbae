import json
import platform
import shutil

import numpy as np
import onnx
import pytest
from onnx.numpy_helper import to_array

from spacy_lecove.engine.folder import BUNDLED
from spacy_lecove.tables.table import unit_rows

SCRIPT = """
import json, multiprocessing, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import spacy

def scores(docs):
    return [[pair.score for pair in doc._.verb_pairs] for doc in docs]

if __name__ == "__main__":
    texts = [path.read_text("utf-8") for path in sorted(Path(sys.argv[1]).iterdir())] * 2
    nlp = spacy.blank("en")
    nlp.add_pipe("verb_pair_similarity")
    with ThreadPoolExecutor(8) as pool:
        results = [scores(pool.map(nlp, texts))]
    for method in sys.argv[2:]:
        multiprocessing.set_start_method(method, force=True)
        results.append(scores(nlp.pipe(texts, n_process=2, batch_size=2)))
    print(json.dumps(results))
"""


@pytest.fixture
def serial(nlp, texts, tmp_path):
    (tmp_path / "run.py").write_text(SCRIPT)
    return [[pair.score for pair in nlp(text)._.verb_pairs] for text in texts * 2]


def test_cold_threads_then_fork_and_spawn(python, opinions, serial, tmp_path):
    assert json.loads(python(tmp_path / "run.py", opinions, "fork", "spawn")) == [serial] * 3


def test_one_core(python, opinions, serial, tmp_path, missing):
    if not shutil.which("taskset"):
        missing("taskset is not installed")
    printed = python(tmp_path / "run.py", opinions, before=["taskset", "-c", "0"])
    assert json.loads(printed) == [serial]


@pytest.mark.parametrize(("threads", "batch_size"), [(1, 1), (2, 3), (5, 100)])
def test_batch_mates_and_threads_change_nothing(make, nlp_all, texts, found, threads, batch_size):
    docs = make(keep="all", threads=threads).pipe(texts * 2, batch_size=batch_size)
    assert [found(doc) for doc in docs] == [found(nlp_all(text)) for text in texts * 2]


def test_memory_zones(make, nlp, texts, found):
    zoned = make()
    for text in texts * 2:
        with zoned.memory_zone():
            assert [found(doc) for doc in zoned.pipe([text])] == [found(nlp(text))]


def test_a_processor_without_vnni_gives_nearly_the_same_vectors(python, missing):
    if platform.machine() != "x86_64":
        pytest.skip("VNNI is an x86 feature")
    if not shutil.which("qemu-x86_64"):
        missing("qemu-user is not installed")
    # Only the runtime is imported, as emulation is slow.
    code = (
        "import sys, numpy, onnxruntime; ids = numpy.array([[101, 1996, 2457, 2218, 2061, 102]]); "
        "inputs = {'all_ids': [ids], 'all_capitals': [0 * ids]}; "
        "print(onnxruntime.InferenceSession(sys.argv[1]).run(None, inputs)[0][0][0].tolist())"
    )
    native, emulated = (
        unit_rows(json.loads(python("-c", code, BUNDLED / "encoder/encoder.onnx", before=before)))
        for before in ([], ["qemu-x86_64", "-cpu", "Haswell"])
    )
    assert (native * emulated).sum(1).min() > 0.99


def test_no_weight_can_overflow_a_processor_without_vnni():
    """AVX2 adds two products of an 8-bit input and a weight in 16 bits."""
    graph = onnx.load(BUNDLED / "encoder" / "encoder.onnx").graph.node[0].attribute[0].g
    names = {node.input[1] for node in graph.node if node.op_type == "MatMulIntegerToFloat"}
    largest = max(
        np.abs(to_array(t).astype(int)).max() for t in graph.initializer if t.name in names
    )
    assert 2 * 255 * largest < 2**15
