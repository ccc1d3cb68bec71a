"""Parses as columns of integers. A segment holds one batch; an index joins them.

A stored segment begins with its version. One of another version is made again from the stored
parses when it is next needed, so a change here needs no migration.
"""

import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import msgspec
import numpy as np

from patternsmith.index.arrays import Ints, places_in
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Phrase

TEXT, FLAG, OFFSET = "text", "flag", "offset"
# Each column holds a number from the vocabulary, a flag, a count of the document's characters, or
# a row of the table that it names.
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
        "description": TEXT,
        "modifier": TEXT,
        "word_before": TEXT,
        "word_after": TEXT,
        "unresolved": FLAG,
        "start": OFFSET,
        "end": OFFSET,
        "title": "phrases",
        "affiliation": "phrases",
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
# Raise this when a column comes to hold something else while LAYOUT stays as it is.
MEANING = 1
VERSION = hashlib.blake2b(repr((MEANING, LAYOUT)).encode(), digest_size=8).digest()
STORED_INTEGER = np.dtype("<i4")
_TOKEN = re.compile(r"-?[^\W\d]+|[^\w\s]")
_ARTICLES = ("a", "an", "the")
_REACH = 24
Columns = dict[str, Ints]


class Segment(msgspec.Struct):
    vocabulary: list[str]
    tables: dict[str, bytes]


def encode_segment(documents: Sequence[Document]) -> bytes:
    numbers: dict[str, int] = defaultdict(count().__next__)
    rows: dict[str, list[tuple[int, ...]]] = {table: [] for table in LAYOUT}
    for document in documents:
        _add_rows(document, rows, numbers)
    tables = {name: np.array(table, STORED_INTEGER).T.tobytes() for name, table in rows.items()}
    return VERSION + zlib.compress(msgspec.msgpack.encode(Segment(list(numbers), tables)), 1)


def is_current(encoded: bytes) -> bool:
    return encoded.startswith(VERSION)


def _add_rows(
    document: Document, rows: dict[str, list[tuple[int, ...]]], number: dict[str, int]
) -> None:
    parse = document.parse
    first_sentence, first_phrase = len(rows["sentences"]), len(rows["phrases"])
    for sentence, words in enumerate(document.sentence_words(), first_sentence):
        rows["sentences"].append((len(rows["documents"]),))
        rows["words"] += [(sentence, number[word]) for word in sorted(words)]
    rows["documents"].append((not parse.sentences,))
    for own, (p, referent) in enumerate(zip(parse.phrases, document.referents(), strict=True)):
        texts = (
            number[text]
            for text in (
                p.head,
                p.term,
                p.name_class,
                p.description,
                *_words_around(document.text, p),
            )
        )
        unresolved = document.full_mention(p).pronoun
        row = (
            first_sentence + p.sentence,
            first_phrase + referent,
            *texts,
            unresolved,
            p.start,
            p.end,
            *(first_phrase + (own if other < 0 else other) for other in (p.title, p.affiliation)),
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


def _words_around(text: str, phrase: Phrase) -> tuple[str, str, str]:
    """The phrase's last modifier, the word before it that is no article, and the word after it."""
    modifier = "" if phrase.name_class else phrase.term.rpartition(" ")[0].rpartition(" ")[2]
    before = _TOKEN.findall(text[max(phrase.start - _REACH, 0) : phrase.start].lower())
    if before and before[-1] in _ARTICLES:
        before.pop()
    after = _TOKEN.search(text, phrase.end, phrase.end + _REACH)
    return modifier, before[-1] if before else "", after[0].lower() if after else ""


def join_segments(encoded: Iterable[bytes]) -> tuple[list[str], list[str], dict[str, Columns]]:
    """The vocabulary, the terms and the tables, the same wherever the batches were cut.

    Terms outnumber words, and are kept apart so that arrays by word stay small.
    """
    first_seen: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    sizes = dict.fromkeys(LAYOUT, 0)
    parts = {
        (t, name): [np.zeros(0, np.int32)] for t, columns in LAYOUT.items() for name in columns
    }
    for data in encoded:
        segment = msgspec.msgpack.decode(zlib.decompress(data[len(VERSION) :]), type=Segment)
        numbers = np.fromiter(map(first_seen.__getitem__, segment.vocabulary), np.int32)
        earlier = dict(sizes)
        for table, columns in LAYOUT.items():
            stored = np.frombuffer(segment.tables[table], STORED_INTEGER).reshape(len(columns), -1)
            sizes[table] += stored.shape[1]
            for column, (name, kind) in zip(stored, columns.items(), strict=True):
                joined = numbers[column] if kind == TEXT else column + earlier.get(kind, 0)
                parts[table, name].append(joined)

    tables: dict[str, Columns] = {table: {} for table in LAYOUT}
    for table, name in list(parts):
        tables[table][name] = np.concatenate(parts.pop((table, name)))
    texts = list(first_seen)
    terms = [("phrases", "term")]
    words = [(t, name) for t in LAYOUT for name, kind in LAYOUT[t].items() if kind == TEXT]
    words.remove(*terms)
    return _renumber(tables, words, texts), _renumber(tables, terms, texts), tables


def _renumber(
    tables: dict[str, Columns], own: list[tuple[str, str]], texts: list[str]
) -> list[str]:
    """Number some columns by the sorted list of their own texts, and return that."""
    used = np.zeros(len(texts), bool)
    used[0] = True
    for table, name in own:
        used[tables[table][name]] = True
    in_order = sorted(np.flatnonzero(used).tolist(), key=texts.__getitem__)
    for table, name in own:
        tables[table][name] = places_in(np.array(in_order), tables[table][name])
    return [texts[number] for number in in_order]
