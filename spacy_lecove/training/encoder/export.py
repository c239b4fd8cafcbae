"""Writes a tuned encoder as an int8 ONNX graph whose activations have fixed scales."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn

from spacy_lecove.datasets.pairs import VOTES
from spacy_lecove.encoders.wordpieces import Pieces
from spacy_lecove.files import replacing
from spacy_lecove.training.encoder.batches import ROW, pack
from spacy_lecove.training.encoder.student import Student

# Seven-bit weights cannot overflow the 16-bit sums of processors without VNNI.
WEIGHT_LEVELS = 63
SMOOTHING = 0.5
_LOGIT_UNIT = 5
_CONTRIB = "com.microsoft"
Ranges = dict[nn.Module, tuple[np.ndarray, np.ndarray]]


def export_encoder(tuned: Path, calibration: list[list[str]], output: Path) -> None:
    """Write the graph, its vocabulary and the pair head. `calibration` is typical sentences."""
    student = Student.load(tuned).eval().requires_grad_(False)
    with replacing(output) as draft:
        draft.mkdir()
        wordpieces = student.wordpieces(draft)
        sequences = [wordpieces.of_words(words) for words in calibration]
        ranges = _measure_ranges(student, [s for s in sequences if len(s.ids) <= ROW])
        onnx.save(_Graph(ranges).encoder(student), draft / "encoder.onnx")
        onnx.save(_Graph(ranges).pair_head(student), draft / "pair_head.onnx")


def _measure_ranges(student: Student, sequences: list[Pieces]) -> Ranges:
    """The lowest and highest input that each channel of each linear layer sees."""
    ranges: Ranges = {}

    def record(layer: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        seen = inputs[0].flatten(0, 1).numpy()[real]
        low, high = ranges.get(layer, (np.float32(0), np.float32(0)))
        ranges[layer] = np.minimum(low, seen.min(0)), np.maximum(high, seen.max(0))

    for layer in student.body.modules():
        if isinstance(layer, nn.Linear):
            layer.register_forward_pre_hook(record)
    for first in range(0, len(sequences), 32):
        packed = pack(sequences[first : first + 32])
        real = packed.segments.flatten() >= 0
        student(packed)
    return ranges


def _model(graph: onnx.GraphProto) -> onnx.ModelProto:
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8)


class _Graph:
    """Builds a forward pass node by node."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def encoder(self, student: Student) -> onnx.ModelProto:
        """For each batch in two lists, each piece's state followed by its tag logits.

        Taking many batches in one call lets the runtime work while Python holds the GIL.
        """
        hidden = self.embed(student.body.embeddings)
        for layer in student.body.encoder.layer:
            hidden = self.layer(hidden, layer, student.body.config.num_attention_heads)
        logits = self.op("MatMul", hidden, student.tagger.weight.T)
        states = self.op("Concat", hidden, self.op("Add", logits, student.tagger.bias), axis=-1)
        tokens = TensorProto.INT64, ["batch", "length"]
        body = self.graph({"ids": tokens, "capitals": tokens}, states, 3)
        lists = ["all_ids", "all_capitals"]
        inputs = [helper.make_tensor_sequence_value_info(name, *tokens) for name in lists]
        outputs = [helper.make_tensor_sequence_value_info("states", TensorProto.FLOAT, None)]
        each = helper.make_node("SequenceMap", lists, ["states"], body=body)
        return _model(helper.make_graph([each], "batches", inputs, outputs))

    def pair_head(self, student: Student) -> onnx.ModelProto:
        """For `vectors[a]` and `vectors[b]`, the odds of similar, related and opposite."""
        vectors = self.op("Cast", "vectors", to=TensorProto.FLOAT)
        a, b = (self.op("Gather", vectors, rows) for rows in "ab")
        for_products, for_gaps = student.pair_hidden.weight.T.chunk(2)
        width, gaps = len(for_gaps), self.op("Abs", self.op("Sub", a, b))
        hidden = self.op(
            "Gemm", self.op("Mul", a, b), for_products * width, student.pair_hidden.bias
        )
        hidden = self.op("Relu", self.op("Gemm", gaps, for_gaps * width**0.5, hidden))
        reported = [VOTES.index(vote) for vote in ("similar", "related", "opposite")]
        layer = student.pair_output.weight, student.pair_output.bias
        odds = ((part[reported] - part[VOTES.index("different")]) / _LOGIT_UNIT for part in layer)
        rows = TensorProto.INT64, ["pairs"]
        inputs = {"vectors": (TensorProto.FLOAT16, ["verbs", width]), "a": rows, "b": rows}
        return _model(self.graph(inputs, self.op("Gemm", hidden, *odds, transB=1), 2))

    def graph(self, kinds: dict[str, Any], output: str, axes: int) -> onnx.GraphProto:
        inputs = [helper.make_tensor_value_info(name, *kind) for name, kind in kinds.items()]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, [None] * axes)]
        return helper.make_graph(self.nodes, "forward", inputs, outputs, self.constants)

    def embed(self, embeddings: Any) -> str:
        table = embeddings.word_embeddings.weight.numpy()
        scales = np.abs(table).max(1, keepdims=True).clip(1e-8) / 127
        rows = self.op("Gather", np.rint(table / scales).astype(np.int8), "ids")
        rows = self.op("Cast", rows, to=TensorProto.FLOAT)
        words = self.op("Mul", rows, self.op("Gather", scales, "ids"))
        capitals = self.op("Gather", embeddings.token_type_embeddings.weight, "capitals")
        length = self.op("Shape", "ids", start=1)
        positions = self.op(
            "Slice", embeddings.position_embeddings.weight[:ROW], np.array([0]), length
        )
        return self.norm(self.op("Add", words, capitals), positions, embeddings.LayerNorm)

    def layer(self, hidden: str, layer: Any, heads: int) -> str:
        own, mix = layer.attention.self, layer.attention.output
        parts = [f"{hidden}_{part}" for part in "qkv"]
        projected = self.linear(hidden, own.query, own.key, own.value)
        self.nodes.append(helper.make_node("Split", [projected], parts, axis=-1))
        attended = self.op("MultiHeadAttention", *parts, num_heads=heads, domain=_CONTRIB)
        hidden = self.norm(self.linear(attended, mix.dense), hidden, mix.LayerNorm)
        inner = self.op("Gelu", self.linear(hidden, layer.intermediate.dense), domain=_CONTRIB)
        return self.norm(self.linear(inner, layer.output.dense), hidden, layer.output.LayerNorm)

    def linear(self, inputs: str, *layers: Any) -> str:
        """Layers that share an input, in int8. Loud input channels are moved into the weights."""
        weights = torch.cat([layer.weight for layer in layers]).numpy().T
        low, high = self.ranges[layers[0]]
        loudness = np.maximum(-low, high).clip(1e-3)
        smooth = loudness**SMOOTHING / np.abs(weights).max(1).clip(1e-5) ** (1 - SMOOTHING)
        weights = weights * smooth[:, None]
        bottom, top = (low / smooth).min(), (high / smooth).max()
        step = np.float32((top - bottom) / 255)
        zero = np.uint8(np.rint(-bottom / step))
        scales = np.abs(weights).max(0).clip(1e-8) / WEIGHT_LEVELS
        levels = np.rint(weights / scales).astype(np.int8)
        quantized = self.op("QuantizeLinear", self.op("Mul", inputs, 1 / smooth), step, zero)
        bias = torch.cat([layer.bias for layer in layers])
        operands = quantized, levels, step, scales, zero, "", bias
        return self.op("MatMulIntegerToFloat", *operands, domain=_CONTRIB)

    def norm(self, change: str, residual: str, layer: Any) -> str:
        total = self.op("Add", change, residual)
        return self.op("LayerNormalization", total, layer.weight, layer.bias, epsilon=layer.eps)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, and return its output's name. An input that is not a name is a constant."""
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: Any) -> str:
        array = value.numpy() if isinstance(value, torch.Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name
