"""A pretrained question-answering model, run in 8-bit integers on one thread."""

from patternsmith.language.reader.answers import Answer
from patternsmith.language.reader.loading import load_reader
from patternsmith.language.reader.reading import Reader

__all__ = ["Answer", "Reader", "load_reader"]
