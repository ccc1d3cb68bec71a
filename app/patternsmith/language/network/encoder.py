"""spaCy's Tok2Vec with MultiHashEmbed and MaxoutWindowEncoder, for prediction only.

A word is embedded once and remembered, and no layer keeps what training would need.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# Thinc's types do not say what a layer's parameters are.
Model = Any
Floats = NDArray[np.floating[Any]]

_REMEMBERED_WORDS = 40_000
_EPSILON = 1e-8


def layers_named(model: Model, name: str) -> list[Model]:
    """In the order in which they run."""
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


class _Maxout:
    """A maxout layer with the normalisation that follows it."""

    def __init__(self, maxout: Model, norm: Model, precision: type) -> None:
        weights = maxout.get_param("W")
        self._width, self._pieces, inputs = weights.shape
        self._weights: Floats = weights.T.reshape(inputs, -1).astype(precision, order="C")
        self._bias: Floats = maxout.get_param("b").T.ravel()
        self._scale, self._shift = norm.get_param("G"), norm.get_param("b")

    def __call__(self, inputs: Floats) -> Floats:
        pieces = inputs @ self._weights
        pieces += self._bias
        best: Floats = pieces.reshape(-1, self._pieces, self._width).max(axis=1)
        best -= best.mean(axis=1, keepdims=True)
        best /= np.sqrt(np.einsum("ij,ij->i", best, best) / self._width + _EPSILON)[:, None]
        best *= self._scale
        best += self._shift
        return best


def _maxouts(model: Model, precision: type) -> list[_Maxout]:
    pairs = zip(layers_named(model, "maxout"), layers_named(model, "layernorm"), strict=True)
    return [_Maxout(maxout, norm, precision) for maxout, norm in pairs]


class _Embedder:
    def __init__(self, embed: Model, vocab: "Vocab") -> None:
        [features] = layers_named(embed, "extract_features")
        self._columns = [*features.attrs["columns"], "ORTH"]
        self._tables = layers_named(embed, "hashembed")
        self._projections = [
            layer.get_param("W").T.astype(np.float64)
            for layer in layers_named(embed, "static_vectors")
        ]
        self._vectors = vocab.vectors
        # In double precision, the words that are embedded together cannot change the rounding.
        [self._mix] = _maxouts(embed, np.float64)
        self._known: dict[bytes, Floats] = {}

    def __call__(self, docs: Sequence["Doc"]) -> Floats:
        """A row for each token."""
        features: Any = np.concatenate([doc.to_array(self._columns) for doc in docs])
        keys = features.view(f"V{features[0].nbytes}").ravel().tolist()
        if len(self._known) > _REMEMBERED_WORDS:
            self._known.clear()
        known = self._known
        if new := {key: row for row, key in enumerate(keys) if key not in known}:
            known.update(zip(new, self._embed(features[list(new.values())]), strict=True))
        return np.array([known[key] for key in keys])

    def _embed(self, features: NDArray[np.uint64]) -> Floats:
        parts = [table.predict(features[:, table.attrs["column"]]) for table in self._tables]
        for projection in self._projections:
            rows = self._vectors.find(keys=features[:, -1])
            parts.append((self._vectors.data[rows] * (rows >= 0)[:, None]) @ projection)
        return self._mix(np.hstack(parts, dtype=np.float64)).astype(np.float32)


class Encoder:
    def __init__(self, tok2vec: Model, vocab: "Vocab") -> None:
        self._embed = _Embedder(tok2vec.get_ref("embed"), vocab)
        self._layers = _maxouts(tok2vec.get_ref("encode"), np.float32)

    def __call__(self, docs: Sequence["Doc"]) -> Floats:
        """A row for each token of the docs, none of which may be empty."""
        embedded, lengths = self._embed(docs), [len(doc) for doc in docs]
        # Each layer sees one token further, so this many zeros keep two docs apart.
        gap = len(self._layers)
        rows = np.arange(len(embedded)) + gap * np.repeat(np.arange(1, len(docs) + 1), lengths)
        states = np.zeros((rows[-1] + 1 + gap, embedded.shape[1]), np.float32)
        states[rows] = embedded
        for layer in self._layers:
            states[1:-1] += layer(np.hstack([states[:-2], states[1:-1], states[2:]]))
        encoded: Floats = states[rows]
        return encoded
