"""How nearly two documents carry the same news, going by their keywords."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from math import hypot, log

from patternsmith.extraction.events import Event

Keywords = dict[str, float]
"""Keywords with their weights, the weightiest first. As a vector it has length 1."""

# The closeness from which news is related, is likely the same, and is surely the same.
RELATED, SAME_NEWS, SURE_NEWS = 0.15, 0.3, 0.5
# Two short notes that share only their town would otherwise be as close as can be.
LEAST_SHARED = 3
HALVING_RANK = 6  # A keyword in this place counts half as much as the first.
LEAST_KEYWORDS, MOST_KEYWORDS = 12, 30
# A few documents cannot show which words are common, so they count as if among these many.
UNSEEN_DOCUMENTS = 20


class KeywordWeigher:
    """A keyword counts for more the higher it ranks, and the fewer documents have it."""

    def __init__(self, events: Iterable[Event]) -> None:
        by_document = {event.doc: event.keywords for event in events}
        self._documents = len(by_document) + UNSEEN_DOCUMENTS
        self._uses = Counter(word for keywords in by_document.values() for word in keywords)

    def of(self, event: Event) -> Keywords:
        # A short note has few keywords, and shares them too easily. It is filled up with its own.
        fill = (f"{event.doc} {rank}" for rank in range(len(event.keywords), LEAST_KEYWORDS))
        return _scaled(
            {
                word: log(self._documents / (self._uses[word] + 2)) / (HALVING_RANK + rank)
                for rank, word in enumerate(chain(event.keywords, fill))
            }
        )


def closeness(one: Keywords, other: Keywords) -> float:
    """Their cosine, from 0 to 1."""
    shared = one.keys() & other.keys()
    return sum(one[w] * other[w] for w in sorted(shared)) if len(shared) >= LEAST_SHARED else 0.0


def blended(keywords: Keywords, documents: int, other: Keywords) -> Keywords:
    """The keywords of so many documents, once one more has joined them."""
    total = {word: weight * documents for word, weight in keywords.items()}
    for word, weight in other.items():
        total[word] = total.get(word, 0) + weight
    return _scaled(total)


def _scaled(weights: Keywords) -> Keywords:
    kept = sorted(weights, key=weights.__getitem__, reverse=True)[:MOST_KEYWORDS]
    length = hypot(*map(weights.__getitem__, kept))
    return {word: weights[word] / length for word in kept}
