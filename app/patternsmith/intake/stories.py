"""Find the copies of one story, so that it supports a pattern once.

Two documents are copies if their bodies share most of their wording (a MinHash of runs of three
words) and one of them names nothing that the other lacks. The second test parts different stories
written to one template: trimming a copy only removes names, while filling in a template swaps them.
"""

import hashlib
import re
import zlib
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

_HASHES = 64
_MIN_SHARED_HASHES = 30
_NAME_BITS = 512
# One name in this many may differ, as when an editor corrects a figure in a long story.
_NAMES_PER_SLIP = 25
_LEAD_WORDS = 20
_MIN_BODY_WORDS = 8
_PAIRS_AT_ONCE = 50_000

_FINGERPRINT = np.dtype(
    [
        ("minhash", "<u2", _HASHES),
        ("body_names", "<u8", _NAME_BITS // 64),
        ("all_names", "<u8", _NAME_BITS // 64),
        ("keys", "<u4", 2),
    ]
)
FINGERPRINT_BYTES = _FINGERPRINT.itemsize
_MULTIPLIERS = np.frombuffer(hashlib.shake_128(b"stories").digest(8 * _HASHES), "<u8") | 1

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_DATELINE = re.compile(
    r"""\s*(?:[A-Z][A-Z.'’]+\b[^\n]{0,60}?      # LONDON, March 3
          | [A-Z][\w ,.]{0,40}\([\w ./-]+\))    # London (Agency)
        (?:\s[-–—]+\s | \s?(?:--|—)\s? | (?<=[A-Z)]):\s)""",
    re.VERBOSE,
)
_STOP = re.compile(r"""\w\w[.!?]["'”’)]*(?:\s|\Z)""")
_SIGN_OFF = re.compile(r"[(\[][^()\[\]]{0,200}[)\]]\s*\Z")


def fingerprint(text: str) -> bytes:
    """A few hundred bytes from which copies can be told, the same in every process."""
    words = _WORD.findall(_body(text)) or [text]
    hashes = _hash(words)
    result = np.zeros((), _FINGERPRINT)
    result["minhash"] = _minhash(hashes)
    caseless = text.isupper() or text.islower()
    every_word = _WORD.findall(text) or words
    # Where case does not show the names, any word may be one, and the lead says who is meant.
    result["body_names"] = _bits(
        _names(words, caseless) + (words[:_LEAD_WORDS] if caseless else [])
    )
    result["all_names"] = _bits(every_word if caseless else _names(every_word, caseless))
    result["keys"] = zlib.crc32(hashes.tobytes()), zlib.crc32(hashes[:_LEAD_WORDS].tobytes())
    return result.tobytes()


def group_stories(fingerprints: Sequence[bytes]) -> NDArray[np.int32]:
    """For each document, the position of the first document of its story.

    A document only ever joins an earlier one, so appending documents changes no earlier result.
    """
    prints = np.frombuffer(b"".join(fingerprints), _FINGERPRINT)
    first = np.arange(len(prints), dtype=np.int32)
    later, earlier = _candidate_pairs(prints)
    for start in range(0, len(later), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        copies = _are_copies(prints[later[part]], prints[earlier[part]])
        np.minimum.at(first, later[part][copies], earlier[part][copies])
    while not np.array_equal(first[first], first):
        first = first[first]
    return first


def _body(text: str) -> str:
    """The text without what each outlet writes for itself: headline, dateline and sign-off."""
    body = text.strip()
    headline, _, rest = body.partition("\n")
    if _is_headline(headline.strip(), rest) and _stands_alone(rest):
        body = rest
    if (dateline := _DATELINE.match(body)) and _stands_alone(body[dateline.end() :]):
        body = body[dateline.end() :]
    return body[:-250] + _SIGN_OFF.sub("", body[-250:])


def _stands_alone(body: str) -> bool:
    """A table of figures, or a few words, leaves it to the headline to say whom it is about."""
    return len(body.split(maxsplit=_MIN_BODY_WORDS)) > _MIN_BODY_WORDS and bool(_STOP.search(body))


def _is_headline(line: str, rest: str) -> bool:
    """Tell a headline from the first line of a hard-wrapped paragraph."""
    following = rest.partition("\n")[0]
    if line.endswith(".") or len(line) > 150:
        return False
    return (
        not following.strip()
        or (line.isupper() and not rest.isupper())
        or len(following) > max(100, len(line) + 40)
        or bool(_DATELINE.match(following))
    )


def _hash(words: Iterable[str]) -> NDArray[np.uint64]:
    encoded = (word.casefold().encode(errors="replace") for word in words)
    return np.fromiter(map(zlib.crc32, encoded), "<u8")


def _minhash(words: NDArray[np.uint64]) -> NDArray[np.uint16]:
    padded = np.pad(words, (0, max(0, 3 - len(words))))
    runs = padded[:-2] * _MULTIPLIERS[0] + padded[1:-1] * _MULTIPLIERS[1] + padded[2:]
    runs ^= runs >> 29
    least = np.array([(runs * multiplier).min() for multiplier in _MULTIPLIERS])
    return np.asarray(least >> 24, np.uint16)


def _names(words: Iterable[str], caseless: bool) -> list[str]:
    """The numbers and, where case shows them, the names."""
    return [word for word in words if (word[0].isdigit() if caseless else not word.islower())]


def _bits(words: Iterable[str]) -> NDArray[np.uint64]:
    bits = np.zeros(_NAME_BITS, np.bool_)
    bits[_hash(set(words)) % _NAME_BITS] = True
    return np.packbits(bits).view("<u8")


def _candidate_pairs(prints: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Pair each document with the first one that has the same key or pair of hashes."""
    positions = np.arange(len(prints), dtype=np.uint64)
    bands = np.ascontiguousarray(prints["minhash"]).view("<u4")
    pairs = []
    for keys in np.hstack([prints["keys"], bands]).T:
        ordered = np.sort(keys.astype(np.uint64) << 32 | positions)
        members = ordered & 0xFFFFFFFF
        opens = np.ones(len(prints), np.bool_)
        opens[1:] = ordered[1:] >> 32 != ordered[:-1] >> 32
        leaders = members[opens][np.cumsum(opens) - 1]
        pairs.append((members << 32 | leaders)[~opens])
    packed = np.sort(np.concatenate(pairs))
    packed = packed[np.diff(packed, prepend=np.uint64(0)) > 0]
    return (packed >> 32).astype(np.int32), (packed & 0xFFFFFFFF).astype(np.int32)


def _are_copies(these: NDArray[np.void], those: NDArray[np.void]) -> NDArray[np.bool_]:
    shared = np.count_nonzero(these["minhash"] == those["minhash"], axis=1)
    same_names = _names_within(these, those) | _names_within(those, these)
    return np.asarray((shared >= _MIN_SHARED_HASHES) & same_names)


def _names_within(these: NDArray[np.void], those: NDArray[np.void]) -> NDArray[np.bool_]:
    names = np.bitwise_count(these["body_names"]).sum(axis=1)
    missing = np.bitwise_count(these["body_names"] & ~those["all_names"]).sum(axis=1)
    return np.asarray(missing <= names // _NAMES_PER_SLIP)
