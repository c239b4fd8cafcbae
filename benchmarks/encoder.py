"""The encoder's share of the time, and its speed beside a plain int8 product, on one core."""

import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import typer
from onnx import numpy_helper, parser
from timing import count_words, pipeline, report, sample, seconds

from spacy_lecove.encoders.runtime import Graph
from spacy_lecove.engine.folder import open_model

PRODUCT = """<ir_version: 8, opset_import: ["" : 17]>
product (uint8[M, 384] x) => (int32[M, 1536] y) { y = MatMulInteger(x, w) }"""


def plain_product() -> float:
    """Operations a second at the size of the encoder's largest layer."""
    model, rows = parser.parse_model(PRODUCT), np.ones((384, 384), np.uint8)
    model.graph.initializer.append(numpy_helper.from_array(np.ones((384, 1536), np.int8), "w"))
    with tempfile.TemporaryDirectory() as scratch:
        onnx.save(model, path := Path(scratch) / "product.onnx")
        graph = Graph(path)
        return 2 * rows.size * 1536 / seconds(lambda: graph(x=rows), 500)


def main(corpus: Path, words: int = 100_000) -> None:
    texts, nlp, encoder = sample(corpus, words), pipeline(threads=1), open_model().tagger
    graph, spent, pieces = encoder.graph, 0.0, 0

    def timed(**inputs: Any) -> Any:
        nonlocal spent, pieces
        start, result = time.perf_counter(), graph(**inputs)
        spent, pieces = (
            spent + time.perf_counter() - start,
            pieces + sum(ids.size for ids in inputs["all_ids"]),
        )
        return result

    encoder.graph = timed
    total = seconds(lambda: [nlp(text) for text in texts])
    stored = onnx.load(graph.path).graph.node[0].attribute[0].g
    names = {node.input[1] for node in stored.node if node.op_type == "MatMulIntegerToFloat"}
    weights = sum(np.prod(tensor.dims) for tensor in stored.initializer if tensor.name in names)
    report("Wordpieces encoded for each word", pieces / count_words(texts), "")
    report("The encoder's share of the time", 100 * spent / total, "%")
    report("The encoder", 2 * weights * pieces / spent / 1e9, "GOP/s")
    report("A plain int8 product", plain_product() / 1e9, "GOP/s")


if __name__ == "__main__":
    typer.run(main)
