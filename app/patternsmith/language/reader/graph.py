"""Build an ONNX graph with 8-bit weights from an encoder's float weights.

The graph reads one unpadded sequence. It takes `tokens` and `segments`, each of shape
(1, length), and gives `logits` of shape (1, length, 2): for an answer's start and for its end.

The runtime rounds the input of each product to 256 levels between its extremes. A few huge values
would leave the rest only a handful of levels, which changes many of RoBERTa's answers. So the
inputs that have such values are evened out first.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from scipy.linalg import hadamard

from patternsmith.language.reader.checkpoint import FAMILIES, WEIGHTS

Floats = NDArray[np.float32]

_RUNTIME_OPERATORS = "com.microsoft"
# Processors without VNNI add pairs of products in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63
# How many features are rotated together.
_BLOCK = 16


def build_graph(checkpoint: Path, config: Mapping[str, Any]) -> bytes:
    """The contents of an ONNX file for the weights in the folder `checkpoint`."""

    # The file is opened for each tensor, so that the whole of it is never mapped into memory.
    def read(name: str) -> NDArray[Any]:
        with safe_open(checkpoint / WEIGHTS, framework="numpy") as weights:
            return np.asarray(weights.get_tensor(name))

    return bytes(_Builder(config, read).build().SerializeToString())


class _Builder:
    """Each method adds nodes to the graph, and returns the name of their result."""

    def __init__(self, config: Mapping[str, Any], read: Callable[[str], NDArray[Any]]) -> None:
        self.config = config
        self.family = FAMILIES[config["model_type"]]
        self.read = read
        self.model = helper.make_model(
            helper.make_graph([], "reader", [], []),
            ir_version=9,
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_OPERATORS, 1)],
        )
        self.graph = self.model.graph

    def build(self) -> onnx.ModelProto:
        root = self.config["model_type"]
        hidden = self.embed(f"{root}.embeddings")
        for number in range(self.config[self.family.layer_count]):
            hidden = self.layer(hidden, f"{root}.{self.family.layer}.{number}")
        weights, bias = self.parameters("qa_outputs")
        logits = self.node("MatMul", hidden, self.constant(weights.T))
        logits = self.node("Add", logits, self.constant(bias))
        self.graph.node.append(helper.make_node("Identity", [logits], ["logits"]))
        declare = helper.make_tensor_value_info
        for name in ("tokens", "segments"):
            self.graph.input.append(declare(name, TensorProto.INT64, [1, "length"]))
        self.graph.output.append(declare("logits", TensorProto.FLOAT, [1, "length", 2]))
        return self.model

    def embed(self, prefix: str) -> str:
        def look_up(kind: str, rows: str) -> str:
            table = self.read(f"{prefix}.{kind}_embeddings.weight").astype(np.float16)
            # RoBERTa has one row that serves both segments.
            table = table.repeat(2, axis=0) if len(table) == 1 else table
            found = self.node("Gather", self.constant(table), rows)
            return self.node("Cast", found, to=TensorProto.FLOAT)

        first = self.integers(self.family.first_position)
        last = self.node("Add", first, self.node("Size", "tokens"))
        places = look_up("position", self.node("Range", first, last, self.integers(1)))
        if self.family.has_segments:
            places = self.node("Add", places, look_up("token_type", "segments"))
        return self.add_and_normalise(look_up("word", "tokens"), places, f"{prefix}.LayerNorm")

    def layer(self, hidden: str, prefix: str) -> str:
        family = self.family
        attended = self.node(
            "MultiHeadAttention",
            *self.rotated_dense(hidden, *(f"{prefix}.{part}" for part in family.projections)),
            domain=_RUNTIME_OPERATORS,
            num_heads=self.config[family.head_count],
        )
        attended = self.product(attended, *self.parameters(f"{prefix}.{family.attention_output}"))
        hidden = self.add_and_normalise(attended, hidden, f"{prefix}.{family.attention_norm}")
        [wide] = self.rotated_dense(hidden, f"{prefix}.{family.expansion}")
        narrow = self.levelled_dense(self.node("Gelu", wide), f"{prefix}.{family.contraction}")
        return self.add_and_normalise(narrow, hidden, f"{prefix}.{family.output_norm}")

    def rotated_dense(self, source: str, *names: str) -> list[str]:
        """Dense layers over an input that has a few huge features.

        Rotating each block of features spreads those out. The weights are rotated alike, so the
        product stays the same.
        """
        rotation = (hadamard(_BLOCK) / np.sqrt(_BLOCK)).astype(np.float32)
        blocks = self.node("Reshape", source, self.integers([-1, _BLOCK]))
        rotated = self.node("MatMul", blocks, self.constant(rotation))
        rotated = self.node("Reshape", rotated, self.node("Shape", source))
        return [
            self.product(
                rotated, (weights.reshape(-1, _BLOCK) @ rotation).reshape(weights.shape), bias
            )
            for weights, bias in map(self.parameters, names)
        ]

    def levelled_dense(self, source: str, name: str) -> str:
        """A dense layer over an input that has a few huge tokens, each scaled down meanwhile."""
        weights, bias = self.parameters(name)
        peaks = self.node("ReduceMax", source, self.integers([-1]))
        peaks = self.node("Max", peaks, self.constant(np.array(1, np.float32)))
        product = self.product(self.node("Div", source, peaks), weights)
        return self.node("Add", self.node("Mul", product, peaks), self.constant(bias))

    def product(self, source: str, weights: Floats, bias: Floats | None = None) -> str:
        """Multiply in integers by `weights`, of shape (outputs, inputs), each row on its scale."""
        scales = np.abs(weights).max(axis=1).clip(min=1e-12) / _LARGEST_WEIGHT
        return self.node(
            "DynamicQuantizeMatMul",
            source,
            self.constant(np.rint(weights.T / scales).astype(np.int8)),
            self.constant(scales),
            "",  # The weights need no zero point.
            "" if bias is None else self.constant(bias),
            domain=_RUNTIME_OPERATORS,
        )

    def add_and_normalise(self, first: str, second: str, name: str) -> str:
        return self.node(
            "LayerNormalization",
            self.node("Add", first, second),
            *map(self.constant, self.parameters(name)),
            epsilon=self.config.get("layer_norm_eps", 1e-12),
        )

    def parameters(self, name: str) -> tuple[Floats, Floats]:
        weights, bias = self.read(f"{name}.weight"), self.read(f"{name}.bias")
        return weights.astype(np.float32), bias.astype(np.float32)

    def integers(self, values: int | list[int]) -> str:
        return self.constant(np.array(values, np.int64))

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self.graph.initializer)}"
        self.graph.initializer.append(numpy_helper.from_array(values, name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(operator, inputs, [name], **attributes))
        return name
