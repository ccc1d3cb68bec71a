"""Precision, recall and F, for documents, for roles and for rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from patternsmith.evaluation.heads import head_of
from patternsmith.evaluation.key import Key
from patternsmith.evaluation.rows import RowScores, score_rows
from patternsmith.evaluation.tally import Tally
from patternsmith.extraction.events import Event
from patternsmith.extraction.extractor import Extractor
from patternsmith.patterns.documents import Document


@dataclass(frozen=True)
class Scores:
    documents: Tally
    roles: dict[str, Tally]
    """With each document's fillers pooled."""
    rows: RowScores | None = None

    @property
    def mean_f(self) -> float:
        """The roles' mean F or, with a key that has no roles, the documents' F."""
        return fmean(tally.f for tally in self.roles.values() or [self.documents])

    def as_dict(self) -> dict[str, object]:
        roles = {role: tally.as_dict() for role, tally in self.roles.items()}
        pooled = {"documents": self.documents.as_dict(), "roles": roles, "mean_f": self.mean_f}
        return pooled | ({"rows": self.rows.as_dict()} if self.rows else {})


def evaluate(extractor: Extractor, documents: Iterable[Document], key: Key) -> Scores:
    kept, events = set(), []
    for reading in extractor.read_all(documents):
        if reading.relevant:
            kept.add(reading.document.id)
        if key.has_events:
            events += reading.events()
    return score_events(key, events, kept)


def score_events(key: Key, events: list[Event], kept: set[str]) -> Scores:
    """`kept` are the documents that were called relevant."""
    rows = score_rows(key, events) if key.has_events else None
    return Scores(score_documents(key, kept), score_roles(key, events), rows)


def score_documents(key: Key, kept: set[str]) -> Tally:
    wanted = {doc for doc, keyed in key.documents.items() if keyed.relevant}
    return Tally(len(kept & wanted), len(kept - wanted), len(wanted))


def score_roles(key: Key, events: Iterable[Event]) -> dict[str, Tally]:
    texts = defaultdict(set)
    for event in events:
        for filler in event.fillers:
            texts[event.doc, filler.role].add(" ".join(filler.text.casefold().split()))
    tallies = {}
    for role in key.roles:
        right = wrong = wanted = 0
        for doc, keyed in key.documents.items():
            heads = Counter(head_of(text) for text in texts.get((doc, role), ()))
            entities = keyed.required_heads(role)
            wanted += len(entities)
            wrong += len(heads.keys() - keyed.allowed_heads(role) - {""})
            right += _entities_found(entities, heads)
        tallies[role] = Tally(right, wrong, wanted)
    return tallies


def _entities_found(entities: list[set[str]], heads: Counter[str]) -> int:
    """A filler earns one entity at most, so the entities with the fewest choices choose first."""
    unspent, found = Counter(heads), 0
    for entity in sorted(entities, key=lambda entity: len(entity & heads.keys())):
        if choice := min((head for head in entity if unspent[head]), default=None):
            unspent[choice] -= 1
            found += 1
    return found
