"""ONNX graphs for BERT models, built from their safetensors so that PyTorch is not needed."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import safetensors.numpy
from numpy.typing import NDArray

_FUSED = "com.microsoft"
_LEVELS = 63
"""Weights take seven bits, because with eight the sums overflow on processors that have only AVX2."""

_onnx: Any = onnx
_safetensors: Any = safetensors.numpy


def classifier(config: Path, checkpoint: Path) -> bytes:
    """A model from `ids` and `segments`, one unpadded row of each, to `logit`."""
    shape = json.loads(config.read_bytes())
    graph = _Graph(_safetensors.load_file(checkpoint), shape["layer_norm_eps"])
    hidden = graph.embeddings()
    for layer in range(shape["num_hidden_layers"]):
        hidden = graph.layer(hidden, f"bert.encoder.layer.{layer}", shape["num_attention_heads"])
    first = graph.node("Gather", hidden, graph.constant(np.array(0, np.int64)), domain="", axis=1)
    pooled = graph.node("Tanh", graph.exact(first, "bert.pooler.dense"), domain="")
    return graph.serialized(graph.exact(pooled, "classifier"), "logit", [1, 1])


def encoder(config: Path, weights: dict[str, NDArray[np.float32]]) -> bytes:
    """Likewise to `hidden`, a vector for each token. The table that `ids` index is an input, `words`."""
    shape = json.loads(config.read_bytes())
    graph = _Graph(weights, shape["layer_norm_eps"])
    hidden = graph.embeddings(words="words")
    for layer in range(shape["num_hidden_layers"]):
        hidden = graph.layer(hidden, f"bert.encoder.layer.{layer}", shape["num_attention_heads"])
    width = shape["hidden_size"]
    return graph.serialized(hidden, "hidden", [1, "n", width], words=["w", width])


class _Graph:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self, weights: dict[str, NDArray[np.float32]], epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def embeddings(self, words: str = "") -> str:
        tables = [f"bert.embeddings.{kind}_embeddings.weight" for kind in ("word", "position", "token_type")]
        [words] = [words] if words else self._stored(tables[0])
        stored = self._stored(
            *tables[1:], "bert.embeddings.LayerNorm.weight", "bert.embeddings.LayerNorm.bias"
        )
        output = self.node(
            "EmbedLayerNormalization", "ids", "segments", words, *stored, epsilon=self._epsilon
        )
        self._nodes[-1].output.append("mask")  # Unused, but the operator must have it.
        return output

    def layer(self, hidden: str, name: str, heads: int) -> str:
        parts = [self._dense(hidden, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", *parts, num_heads=heads)
        hidden = self._output(attended, hidden, f"{name}.attention.output")
        widened = self.node("Gelu", self._dense(hidden, f"{name}.intermediate.dense"))
        return self._output(widened, hidden, f"{name}.output")

    def exact(self, source: str, name: str) -> str:
        return self.node("Gemm", source, *self._stored(f"{name}.weight", f"{name}.bias"), domain="", transB=1)

    def node(self, operator: str, *inputs: str, domain: str = _FUSED, **attributes: float) -> str:
        output = f"node{len(self._nodes)}"
        self._nodes.append(_onnx.helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(_onnx.numpy_helper.from_array(values, name))
        return name

    def serialized(self, result: str, named: str, shape: list[int | str], **tables: list[int | str]) -> bytes:
        helper, types = _onnx.helper, _onnx.TensorProto
        inputs = [helper.make_tensor_value_info(name, types.INT32, [1, "n"]) for name in ("ids", "segments")]
        inputs += [helper.make_tensor_value_info(name, types.FLOAT, size) for name, size in tables.items()]
        output = helper.make_tensor_value_info(named, types.FLOAT, shape)
        nodes = [*self._nodes, helper.make_node("Identity", [result], [named])]
        graph = helper.make_graph(nodes, "bert", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()

    def _output(self, source: str, skipped: str, name: str) -> str:
        norm = self._stored(f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias")
        dense = self._dense(source, f"{name}.dense")
        return self.node("SkipLayerNormalization", dense, skipped, *norm, epsilon=self._epsilon)

    def _dense(self, source: str, name: str) -> str:
        """A linear layer in whole numbers, with a scale for each column."""
        weight = self._weights[f"{name}.weight"].T
        scale: NDArray[np.float32] = np.maximum(np.abs(weight).max(axis=0), np.float32(1e-12)) / np.float32(
            _LEVELS
        )
        levels: NDArray[np.int8] = np.rint(np.divide(weight, scale)).astype(np.int8)
        quantized = map(self.constant, (levels, scale))
        return self.node("DynamicQuantizeMatMul", source, *quantized, "", *self._stored(f"{name}.bias"))

    def _stored(self, *names: str) -> list[str]:
        return [self.constant(self._weights[name]) for name in names]
