"""spaCy's greedy entity recogniser, with its moves worked out for all tokens at once.

spaCy takes the GIL several times for each possible move at each token, which costs more than the
network does. Its state is only the current token and the open entity's first and last, so every
move outside an entity can be scored in one product.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from patternsmith.language.network.encoder import Encoder, Floats

if TYPE_CHECKING:
    from spacy.tokens import Doc

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
_CURRENT, _FIRST, _PREVIOUS = range(3)


class Recogniser:
    def __init__(self, component: Any) -> None:
        model, moves = component.model, component.moves
        tok2vec, _, self._narrow = model.get_ref("tok2vec").layers
        self._encode = Encoder(tok2vec, component.vocab)
        self._lower, self._upper = model.get_ref("lower"), model.get_ref("upper")
        # A move is named "B-ORG", "I-ORG", "L-ORG", "U-ORG" or "O", after the token's place.
        names = [moves.get_class_name(move) for move in range(moves.n_moves)]
        self._labels = [name[2:] for name in names]
        self._begins = np.array([name.startswith("B-") for name in names])
        self._opens = np.array([name[0] in "BU" and len(name) > 2 for name in names])
        self._is_out = np.array([name == "O" for name in names])
        numbers = {name: number for number, name in enumerate(names)}
        self._inner, self._last = (
            np.array([numbers.get(f"{place}-{label}", 0) for label in self._labels])
            for place in "IL"
        )

    def __call__(self, docs: Sequence["Doc"]) -> None:
        """Set the entities of docs that have none. No doc may be empty."""
        from spacy.tokens import Span

        columns: list[int | str] = ["SENT_START", "IS_SPACE"]
        opens_sentence, is_space = (np.concatenate([d.to_array(columns) for d in docs]) == 1).T
        bounds = np.cumsum([0, *map(len, docs)])
        ends_sentence = np.roll(opens_sentence, -1)
        ends_sentence[bounds[1:] - 1] = True
        # Token by feature by unit by piece. The first token stands for a feature that is absent.
        terms = self._lower.predict(self._narrow.predict(self._encode(docs)))
        moves = self._moves_outside(terms, ends_sentence, is_space)
        starts = np.flatnonzero(self._opens[moves])
        ends = self._ends(terms, starts, moves[starts], ends_sentence)
        entities: list[list[Span]] = [[] for _ in docs]
        owners, done = bounds.searchsorted(starts, "right") - 1, 0
        for start, end, owner in zip(starts.tolist(), ends.tolist(), owners.tolist(), strict=True):
            if start >= done:
                first, label, done = int(bounds[owner]), self._labels[moves[start]], end
                entities[owner].append(Span(docs[owner], start - first, end - first, label))
        for doc, spans in zip(docs, entities, strict=True):
            doc.set_ents(spans)

    def _moves_outside(self, terms: Floats, ends_sentence: Flags, is_space: Flags) -> Ints:
        """For each token, the move that is made if no entity is open there."""
        scores = self._scores(terms[1:, _CURRENT] + terms[0, _FIRST] + terms[0, _PREVIOUS])
        allowed = self._opens & ~is_space[:, None] & ~(self._begins & ends_sentence[:, None])
        moves: Ints = np.where(allowed | self._is_out, scores, -np.inf).argmax(axis=1)
        return moves

    def _ends(self, terms: Floats, starts: Ints, moves: Ints, ends_sentence: Flags) -> Ints:
        """The token after each entity that could open, all grown together a token at a time."""
        ends, growing = starts + 1, np.flatnonzero(self._begins[moves])
        while len(growing):
            token, move, rows = ends[growing], moves[growing], np.arange(len(growing))
            own = terms[token + 1, _CURRENT] + terms[starts[growing] + 1, _FIRST]
            scores = self._scores(own + terms[token, _PREVIOUS])
            goes_on = scores[rows, self._inner[move]] > scores[rows, self._last[move]]
            ends[growing] += 1
            growing = growing[goes_on & ~ends_sentence[token]]
        return ends

    def _scores(self, summed: Floats) -> Floats:
        pieces = summed + self._lower.get_param("b")
        scores: Floats = self._upper.predict(np.maximum(pieces[..., 0], pieces[..., 1]))
        return scores
