"""The relevance that rival projects give each document, as a project's log holds it."""

import zlib
from base64 import b64decode, b64encode
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from patternsmith.patterns.pattern import Data

_STEPS = 50


class RivalsRead(Data):
    """From here on, this is the sum of the rivals' relevance."""

    kind: Literal["rivals"] = "rivals"
    packed: str
    """One byte for each document, counting fiftieths, compressed and in Base64."""

    @classmethod
    def of(cls, relevance: NDArray[Any]) -> Self:
        steps = np.rint(relevance * _STEPS).clip(0, 255).astype(np.uint8)
        return cls(packed=b64encode(zlib.compress(steps.tobytes())).decode())

    def relevance(self, count: int) -> NDArray[np.float64]:
        """For the first `count` documents. It is 0 for those that came in later."""
        steps = zlib.decompressobj().decompress(b64decode(self.packed), count + 1)
        return np.frombuffer(steps[:count].ljust(count, b"\0"), np.uint8) / _STEPS
