"""A model as its makers publish it: a folder with a config, a vocabulary and float weights."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from patternsmith.errors import UserError

WEIGHTS = "model.safetensors"
FILES = (
    "config.json",
    "README.md",
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.json",
    "merges.txt",
    "vocab.txt",
    WEIGHTS,
)


@dataclass(frozen=True)
class Family:
    """What one family of encoders calls the parts that all of them have."""

    layer_count: str = "num_hidden_layers"
    head_count: str = "num_attention_heads"
    activation: str = "hidden_act"
    layer: str = "encoder.layer"
    projections: tuple[str, ...] = (
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
    )
    attention_output: str = "attention.output.dense"
    attention_norm: str = "attention.output.LayerNorm"
    expansion: str = "intermediate.dense"
    contraction: str = "output.dense"
    output_norm: str = "output.LayerNorm"
    has_segments: bool = True
    first_position: int = 0
    opening: str = "[CLS]"
    separator: tuple[str, ...] = ("[SEP]",)


FAMILIES = {
    "bert": Family(),
    "roberta": Family(first_position=2, opening="<s>", separator=("</s>", "</s>")),
    "distilbert": Family(
        layer_count="n_layers",
        head_count="n_heads",
        activation="activation",
        layer="transformer.layer",
        projections=("attention.q_lin", "attention.k_lin", "attention.v_lin"),
        attention_output="attention.out_lin",
        attention_norm="sa_layer_norm",
        expansion="ffn.lin1",
        contraction="ffn.lin2",
        output_norm="output_layer_norm",
        has_segments=False,
    ),
}


def read_config(folder: Path, name: str) -> dict[str, Any]:
    """The config of a model that can serve as a reader. Any other model is refused."""
    config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
    kind = config.get("model_type")
    if kind not in FAMILIES:
        fault = f"its type is {kind!r}"
    elif not any(use.endswith("ForQuestionAnswering") for use in config.get("architectures", [])):
        fault = "it was not trained to answer questions"
    elif (activation := config.get(FAMILIES[kind].activation)) != "gelu":
        fault = f"its activation is {activation!r}, not 'gelu'"
    elif (positions := config.get("position_embedding_type", "absolute")) != "absolute":
        fault = f"its positions are {positions!r}, not 'absolute'"
    else:
        return config
    raise UserError(
        f"The model {name!r} cannot be a reader: {fault}. "
        "Choose a RoBERTa, BERT or DistilBERT model for extractive question answering."
    )
