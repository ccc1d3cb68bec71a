"""The 8-bit graph against the same encoder written plainly in floats."""

import json
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from patternsmith.language.reader import load_reader
from patternsmith.language.reader.checkpoint import FAMILIES
from support.readers import SMALL_READER


class FloatSession:
    def __init__(self, folder):
        self.config = json.loads((folder / "config.json").read_text())
        self.weights = load_file(folder / "model.safetensors")

    def dense(self, x, name):
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def normalise(self, x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def run(self, _, inputs):
        [tokens], [segments] = inputs["tokens"], inputs["segments"]
        root = self.config["model_type"]
        family, length = FAMILIES[root], len(tokens)
        rows = {"word": tokens, "position": np.arange(length) + family.first_position}
        if family.has_segments:
            rows["token_type"] = segments * (root == "bert")
        x = sum(self.weights[f"{root}.embeddings.{k}_embeddings.weight"][rows[k]] for k in rows)
        x = self.normalise(x, f"{root}.embeddings.LayerNorm")
        heads = self.config[family.head_count]
        for number in range(self.config[family.layer_count]):
            at = f"{root}.{family.layer}.{number}."
            query, key, value = (
                self.dense(x, at + part).reshape(length, heads, -1).swapaxes(0, 1)
                for part in family.projections
            )
            attended = softmax(query @ key.mT / key.shape[-1] ** 0.5, axis=-1) @ value
            x += self.dense(attended.swapaxes(0, 1).reshape(x.shape), at + family.attention_output)
            x = self.normalise(x, at + family.attention_norm)
            wide = self.dense(x, at + family.expansion)
            x += self.dense(wide * (1 + erf(wide / 2**0.5)) / 2, at + family.contraction)
            x = self.normalise(x, at + family.output_norm)
        return [[self.dense(x, "qa_outputs")]]


def assert_agrees(reader, folder, pairs):
    rounded = reader.answer(pairs, most=1)
    reader._session = FloatSession(folder)
    for [ours], [exact] in zip(rounded, reader.answer(pairs, most=1), strict=True):
        assert ours == pytest.approx(exact, abs=0.05)


def test_a_real_model_answers_as_its_float_weights_do():
    passage = "Acme Corp said it agreed to buy Bolt Ltd from Crane Inc for 40 million dollars."
    questions = ["Who is the buyer?", "What is being bought?", "How much was paid?"]
    reader = load_reader(SMALL_READER)
    folder = Path(hf_hub_download(SMALL_READER, "model.safetensors")).parent
    assert_agrees(reader, folder, [(question, passage) for question in questions])


def test_bert_answers_as_its_float_weights_do(toy, cache):
    assert_agrees(load_reader(toy), toy, [("Who?", "Ann left."), ("Who left?", "Anns left. Who?")])
