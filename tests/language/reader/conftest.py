import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from patternsmith.language.reader import load_reader, loading
from support.readers import SMALL_READER


@pytest.fixture(scope="session")
def reader():
    return load_reader(SMALL_READER)


@pytest.fixture
def cache(monkeypatch, tmp_path):
    """An empty folder for converted models."""
    monkeypatch.setattr(loading, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache" / "readers"


@pytest.fixture
def toy(tmp_path):
    """The folder of a tiny BERT with random weights, named as its makers name them."""
    random = np.random.default_rng(0)
    vocabulary = ["[UNK]", "[CLS]", "[SEP]", "who", "?", "ann", "left", "##s", "."]
    shapes = {
        "embeddings.LayerNorm": (32,),
        "encoder.layer.0.attention.self.query": (32, 32),
        "encoder.layer.0.attention.self.key": (32, 32),
        "encoder.layer.0.attention.self.value": (32, 32),
        "encoder.layer.0.attention.output.dense": (32, 32),
        "encoder.layer.0.attention.output.LayerNorm": (32,),
        "encoder.layer.0.intermediate.dense": (64, 32),
        "encoder.layer.0.output.dense": (32, 64),
        "encoder.layer.0.output.LayerNorm": (32,),
    }
    sizes = {"qa_outputs.weight": (2, 32), "qa_outputs.bias": (2,)}
    for name, shape in shapes.items():
        sizes |= {f"bert.{name}.weight": shape, f"bert.{name}.bias": shape[:1]}
    for kind, rows in {"word": len(vocabulary), "position": 512, "token_type": 2}.items():
        sizes[f"bert.embeddings.{kind}_embeddings.weight"] = (rows, 32)
    weights = {name: random.normal(0, 0.5, size).astype("f") for name, size in sizes.items()}
    config = {
        "model_type": "bert",
        "architectures": ["BertForQuestionAnswering"],
        "hidden_act": "gelu",
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    folder = tmp_path / "toy model"
    folder.mkdir()
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    return folder
