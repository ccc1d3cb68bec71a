"""How a document words each thing that it mentions: the features that a reader teaches."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from patternsmith.extraction.evidence import PhraseFacts
from patternsmith.index.arrays import (
    Flags,
    Floats,
    Ints,
    Sparse,
    distinct,
    incidence,
    numbered,
    sparsely_used_table,
    unit_rows,
)
from patternsmith.index.corpus_index import NOTHING

BASELINE = "baseline"
ENDING_LETTERS = 3
# Mentions are counted up to this many.
MOST_COUNTED = 4


class Surface:
    """A row for each referent of some documents, and a column for each feature."""

    def __init__(self, facts: PhraseFacts, documents: Ints) -> None:
        self._facts, index = facts, facts.index
        phrases = index.phrases_of(documents)
        self.referents: Ints = phrases[index.referent[phrases] == phrases]
        rows = np.searchsorted(self.referents, index.referent[phrases])
        own, known_by = np.arange(len(self.referents)), facts.known_by[self.referents]

        heads, head_of = numbered(index.head[known_by])
        endings, ending = np.unique(
            [word[-ENDING_LETTERS:] for word in index.texts(heads)], return_inverse=True
        )
        counts = [str(count) for count in range(MOST_COUNTED)] + [f"{MOST_COUNTED} or more"]
        words = index.vocabulary
        blocks: dict[str, tuple[Ints, Ints, Sequence[str]]] = {
            "kind": (own, index.name_class[known_by], words),
            "ending": (own, ending[head_of], endings.tolist()),
            "mentions": (own, facts.mentions[self.referents].clip(max=MOST_COUNTED), counts),
        }
        for name, column in [("modifier", index.modifier), ("described as", index.description)]:
            given = column[phrases] != NOTHING
            blocks[name] = rows[given], column[phrases[given]], words

        wording = facts.wording(self.referents)
        self._wording_columns, columns = numbered(wording.indices)
        shape = len(own), len(self._wording_columns)
        parts = [sparse.csr_array((wording.data, columns, wording.indptr), shape)]
        self._labels = []
        for name, (block_rows, values, texts) in blocks.items():
            used, columns = numbered(values)
            parts.append(unit_rows(incidence(block_rows, columns, (len(own), len(used)))))
            self._labels.append((name, used, texts))
        self.features: Sparse = sparse.hstack(parts, format="csr")

    @cached_property
    def names(self) -> list[str]:
        """The name that a base gives to each column."""
        names = list(map(self._facts.name_of, self._wording_columns.tolist()))
        for name, used, texts in self._labels:
            names += [f"{name}: {texts[value] or 'none'}" for value in used.tolist()]
        return names

    def log_odds(self, weights: dict[str, float]) -> Floats:
        """By referent."""
        total: Floats = self.features @ np.array([weights.get(name, 0.0) for name in self.names])
        return total + weights.get(BASELINE, 0.0)


class Taught:
    """The verdict of each role's taught weights. A document is scored when it is first wanted."""

    def __init__(self, facts: PhraseFacts, by_role: Sequence[dict[str, float]]) -> None:
        self.by_role, self._facts = by_role, facts
        self.is_taught: Flags = np.array(list(map(bool, by_role)), bool)
        self._scored = np.zeros(facts.index.size, bool)
        self._table = sparsely_used_table(len(facts.word), len(by_role))

    def log_odds(self, referents: Ints) -> Floats:
        """Role by referent. It is NaN for a role that no reader has taught."""
        if not self.is_taught.any():
            return np.full((len(self.by_role), len(referents)), np.nan, np.float32)
        documents = self._facts.index.phrase_document.take(referents)
        if len(new := distinct(documents[~self._scored.take(documents)])):
            surface = Surface(self._facts, new)
            scores = np.column_stack(list(map(surface.log_odds, self.by_role)))
            self._table[surface.referents] = np.where(self.is_taught, scores, np.nan)
            self._scored[new] = True
        return self._table.take(referents, axis=0).T

    def shift(self, role: int, referents: Ints, amounts: Floats) -> None:
        self._table[referents, role] = self.log_odds(referents)[role] + amounts
