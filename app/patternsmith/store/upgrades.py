"""Rewrite what release 0.1.0 stored, for the database's migration and for old archives alike."""

import re
from collections.abc import Callable
from typing import Any

Locate = Callable[[str, int], tuple[int, int]]
"""From a document's id and a place in its list of phrases to that phrase's start and end."""

_CLAIM_KEYS = {"doc", "predicate", "role", "referent"}
_CLAIM_TOPIC = re.compile(r"(claim .+?=)(\d+) in (.*)", re.DOTALL)


def with_claim_offsets(value: Any, locate: Locate) -> Any:
    """A copy of decoded JSON in which every claim points at characters, and not at a phrase."""
    match value:
        case {"doc": str(doc), "referent": int(place)} if value.keys() == _CLAIM_KEYS:
            start, end = locate(doc, place)
            kept = {key: value[key] for key in ("doc", "predicate", "role")}
            return kept | {"start": start, "end": end}
        case {"kind": "skip", "topics": list(topics)}:
            return value | {"topics": [_topic_with_offsets(topic, locate) for topic in topics]}
        case dict():
            return {key: with_claim_offsets(part, locate) for key, part in value.items()}
        case list():
            return [with_claim_offsets(part, locate) for part in value]
    return value


def _topic_with_offsets(topic: Any, locate: Locate) -> Any:
    if not (found := isinstance(topic, str) and _CLAIM_TOPIC.fullmatch(topic)):
        return topic
    role, place, doc = found.groups()
    start, end = locate(doc, int(place))
    return f"{role}{start}-{end} in {doc}"
