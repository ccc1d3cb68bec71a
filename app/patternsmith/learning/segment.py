"""Parses as columns of integers. A segment holds one batch; an index joins them."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import msgspec
import numpy as np

from patternsmith.learning.arrays import Ints
from patternsmith.patterns.frames import ParsedDocument

TEXT, FLAG = "text", "flag"
# Each column holds a number from the vocabulary, a flag, or a row of the table that it names.
LAYOUT = {
    "documents": {"empty": FLAG},
    "sentences": {"document": "documents"},
    "words": {"sentence": "sentences", "word": TEXT},
    "phrases": {
        "sentence": "sentences",
        "referent": "phrases",
        "head": TEXT,
        "term": TEXT,
        "name_class": TEXT,
        "described": FLAG,
        "unresolved": FLAG,
    },
    "frames": {
        "sentence": "sentences",
        "trigger": TEXT,
        "voice": TEXT,
        "infinitive": TEXT,
        "governor": TEXT,
        "is_noun": FLAG,
        "negated": FLAG,
        "planned": FLAG,
    },
    "fills": {"frame": "frames", "phrase": "phrases", "slot": TEXT},
}
STORED_INTEGER = np.dtype("<i4")
Columns = dict[str, Ints]


class Segment(msgspec.Struct):
    vocabulary: list[str]
    tables: dict[str, bytes]


def encode_segment(documents: Sequence[ParsedDocument]) -> bytes:
    numbers: dict[str, int] = defaultdict(count().__next__)
    rows: dict[str, list[tuple[int, ...]]] = {table: [] for table in LAYOUT}
    for document in documents:
        _add_rows(document, rows, numbers)
    tables = {name: np.array(table, STORED_INTEGER).T.tobytes() for name, table in rows.items()}
    return zlib.compress(msgspec.msgpack.encode(Segment(list(numbers), tables)), 1)


def _add_rows(
    document: ParsedDocument, rows: dict[str, list[tuple[int, ...]]], number: dict[str, int]
) -> None:
    parse = document.parse
    first_sentence, first_phrase = len(rows["sentences"]), len(rows["phrases"])
    for sentence, words in enumerate(document.sentence_words(), first_sentence):
        rows["sentences"].append((len(rows["documents"]),))
        rows["words"] += [(sentence, number[word]) for word in sorted(words)]
    rows["documents"].append((not parse.sentences,))
    for p, referent in zip(parse.phrases, document.referents(), strict=True):
        texts = (number[text] for text in (p.head, p.term, p.name_class))
        unresolved = document.full_mention(p).pronoun
        row = (
            first_sentence + p.sentence,
            first_phrase + referent,
            *texts,
            bool(p.description),
            unresolved,
        )
        rows["phrases"].append(row)
    for f in parse.frames:
        rows["fills"] += [
            (len(rows["frames"]), first_phrase + filler, number[slot])
            for slot, fillers in f.slots.items()
            for filler in fillers
        ]
        texts = (number[text] for text in (f.trigger, f.voice, f.infinitive or "", f.governor))
        flags = (f.pos == "noun", f.negated, f.planned)
        rows["frames"].append((first_sentence + f.sentence, *texts, *flags))


def join_segments(encoded: Iterable[bytes]) -> tuple[list[str], dict[str, Columns]]:
    """One vocabulary and one set of tables, the same wherever the batches were cut."""
    segments = [msgspec.msgpack.decode(zlib.decompress(data), type=Segment) for data in encoded]
    vocabulary = sorted({""}.union(*(segment.vocabulary for segment in segments)))
    number = {text: place for place, text in enumerate(vocabulary)}
    sizes = dict.fromkeys(LAYOUT, 0)
    parts = {table: [np.zeros((len(columns), 0), np.int32)] for table, columns in LAYOUT.items()}
    for segment in segments:
        renumber = np.array([number[text] for text in segment.vocabulary], np.int32)
        for table, columns in LAYOUT.items():
            part = np.frombuffer(segment.tables.pop(table), STORED_INTEGER).astype(np.int32)
            parts[table].append(part := part.reshape(len(columns), -1))
            for column, kind in zip(part, columns.values(), strict=True):
                column[:] = renumber[column] if kind == TEXT else column + sizes.get(kind, 0)
        sizes = {table: size + parts[table][-1].shape[1] for table, size in sizes.items()}
    return vocabulary, {
        table: dict(zip(columns, np.hstack(parts.pop(table)), strict=True))
        for table, columns in LAYOUT.items()
    }
