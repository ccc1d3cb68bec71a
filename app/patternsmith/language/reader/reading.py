"""Ask a converted model questions about passages."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import numpy as np

from patternsmith.errors import UserError
from patternsmith.language.reader.answers import Answer, best_answers, find_answers
from patternsmith.language.reader.words import Word, split_words

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"
DESCRIPTION = "reader.json"

# In tokens. These models were trained on windows of this size.
WINDOW = 384
OVERLAP = 96
LONGEST_QUESTION = 128


class Description(msgspec.Struct):
    """What is kept beside a converted model: its credit, and the tokens that frame its input."""

    credit: str
    opening: int
    separator: list[int]


class _Window(NamedTuple):
    """One run of the model: the question with its framing, some words, and a closing token."""

    before: list[int]
    words: list[Word]
    tokens: list[int]


class Reader:
    """Finds the spans of a passage that answer a question. Threads may share one."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._description = msgspec.json.decode(
            (folder / DESCRIPTION).read_bytes(), type=Description
        )
        self._tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()
        self._session = _open_session(folder / GRAPH)

    @property
    def credit(self) -> str:
        """A line that names the model and its licence, to show wherever its work is shown."""
        return self._description.credit

    def cost(self, question: str, passage: str) -> int:
        """How many tokens the model reads to answer this pair. Time grows in step with it."""
        return sum(len(window.tokens) for window in self._windows(question, passage))

    def answer(
        self, questions_and_passages: Iterable[tuple[str, str]], most: int = 3
    ) -> list[list[Answer]]:
        """For each pair, up to `most` answers that do not overlap, the likeliest first.

        What their probabilities leave short of 1 is the chance of another answer or of none. A
        passage too long for one window is read in several, and there that holds for each window.
        """
        return [
            best_answers(
                (found for window in self._windows(*pair) for found in self._read(window, most)),
                most,
            )
            for pair in questions_and_passages
        ]

    def _windows(self, question: str, passage: str) -> Iterator[_Window]:
        asked = _tokens_of(split_words(question, self._tokenizer))
        if len(asked) > LONGEST_QUESTION:
            raise UserError(
                f"The question that starts {question[:40]!r} is too long for the reader. "
                "Shorten it to one sentence."
            )
        before = [self._description.opening, *asked, *self._description.separator]
        after = self._description.separator[-1:]
        room = WINDOW - len(before) - len(after)
        words = split_words(passage, self._tokenizer)
        bounds = list(accumulate((len(word.tokens) for word in words), initial=0))
        first = last = 0
        while last < len(words):
            last = bisect_right(bounds, bounds[first] + room) - 1
            within = words[first:last]
            yield _Window(before, within, before + _tokens_of(within) + after)
            first = bisect_left(bounds, bounds[last] - OVERLAP)

    def _read(self, window: _Window, most: int) -> list[Answer]:
        # Each window runs alone: in a batch, one's extremes would set the rounding of the others.
        tokens = np.array([window.tokens], np.int64)
        segments = np.ones_like(tokens)
        segments[:, : len(window.before)] = 0
        [[logits]] = self._session.run(None, {"tokens": tokens, "segments": segments})
        # The model says "no answer" by pointing at the opening token.
        return find_answers(window.words, logits[len(window.before) : -1], logits[0].sum(), most)


def _tokens_of(words: Iterable[Word]) -> list[int]:
    return [token for word in words for token in word.tokens]


def _open_session(graph: Path) -> "InferenceSession":
    # Unless this is set before it is imported, ONNX Runtime reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
