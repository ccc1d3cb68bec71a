"""Word vectors from the parser."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from patternsmith.language.pipeline import DEFAULT_PARSER, pipeline_folder


def word_vectors(words: Sequence[str], parser: str = DEFAULT_PARSER) -> NDArray[np.float32]:
    """A unit row for each word, the mean for several words, and zeros for an unknown one.

    A parser without vectors knows no word, and gives one column of zeros.
    """
    from spacy.strings import get_string_id

    table, row_of = _table_of(parser)
    result = np.zeros((len(words), max(table.shape[1], 1)), dtype=np.float32)
    for i, phrase in enumerate(words):
        for word in phrase.encode(errors="replace").decode().split():
            for spelling in (word, word.lower(), word.capitalize(), word.upper()):
                if (row := row_of.get(get_string_id(spelling))) is not None:
                    result[i] += table[row] / (np.linalg.norm(table[row]) or 1)
                    break
    lengths = np.linalg.norm(result, axis=1, keepdims=True)
    np.divide(result, lengths, out=result, where=lengths > 0)
    return result


@cache
def _table_of(parser: str) -> tuple[NDArray[np.float32], dict[int, int]]:
    """The vectors, and each word's row. The whole pipeline takes several times as long to load."""
    from spacy.vectors import Vectors

    vectors = Vectors().from_disk(pipeline_folder(parser) / "vocab", exclude=["strings"])
    return np.asarray(vectors.data), vectors.key2row
