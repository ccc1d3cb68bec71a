"""A reader that keeps its answers in the platform's cache folder, so that no run waits twice."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property

from patternsmith.config import DEFAULT_READER
from patternsmith.language.reader import Answer, Reader, load_reader

from .parses import CACHE, PACKAGE, digest_of


class RememberingReader:
    def __init__(self) -> None:
        parts = ("answers", "conversion", "graph", "reading", "words")
        code = digest_of(PACKAGE / f"language/reader/{part}.py" for part in parts)
        self._file = CACHE / f"answers-{code}.jsonl"
        CACHE.mkdir(parents=True, exist_ok=True)
        self._file.touch()
        self._known = {key: rest for key, *rest in map(json.loads, self._file.open())}
        self.credit = DEFAULT_READER

    @cached_property
    def _reader(self) -> Reader:
        return load_reader()

    def cost(self, question: str, passage: str) -> int:
        return self._look_up(question, passage)[0]

    def answer(self, pairs: Iterable[tuple[str, str]]) -> list[list[Answer]]:
        return [[Answer(*found) for found in self._look_up(*pair)[1]] for pair in pairs]

    def _look_up(self, question: str, passage: str) -> list:
        key = hashlib.blake2b(ascii((question, passage)).encode(), digest_size=10).hexdigest()
        if key not in self._known:
            [answers] = self._reader.answer([(question, passage)])
            self._known[key] = [self._reader.cost(question, passage), answers]
            with self._file.open("a") as file:
                file.write(json.dumps([key, *self._known[key]]) + "\n")
        return self._known[key]
