"""What the analyst has said about fillers, on cards and in the table, as referents of an index."""

from dataclasses import dataclass

import numpy as np

from patternsmith.extraction.claims import Claims
from patternsmith.extraction.roles import Roles
from patternsmith.index.arrays import Floats, Ints, is_in
from patternsmith.index.corpus_index import ABSENT, CorpusIndex
from patternsmith.learning.guided.parameters import Believing
from patternsmith.project.state import ProjectState


@dataclass(frozen=True)
class Judged:
    """The analyst's answers about some rows of the claims."""

    rows: Ints
    right: Floats
    weight: Floats
    """Below 1 where the answer is only implied."""


class Answers:
    def __init__(self, index: CorpusIndex, state: ProjectState, roles: Roles) -> None:
        self._index, self._state, self._roles = index, state, roles
        latest = {
            (index.referent[phrase], roles.names.index((claim.predicate, claim.role))): right
            for claim, right in state.judgements.items()
            if (phrase := index.phrase_at(claim.doc, claim.start, claim.end)) != ABSENT
        }
        self.referent, self.role = np.array(list(latest), int).reshape(-1, 2).T
        self.right = np.array(list(latest.values()), bool)

    def about(self, claims: Claims) -> Judged:
        """What was said outright, then what an event card showed and the analyst left out."""
        width = len(self._roles)
        keys, said = (
            claims.referent.astype(np.int64) * width + claims.role,
            self.referent * width + self.role,
        )
        claimed = is_in(said, keys)
        rows = np.searchsorted(keys, said[claimed])
        left_out = np.flatnonzero(is_in(keys, np.sort(self._shown())) & ~is_in(keys, np.sort(said)))
        return Judged(
            np.concatenate([rows, left_out]),
            np.concatenate([self.right[claimed], np.zeros(len(left_out))]),
            np.repeat([1, Believing.left_out_weight], [len(rows), len(left_out)]),
        )

    def takes_several(self, role: int) -> bool:
        """Whether checked events often have fillers of the role that are named apart."""
        filled = list(filter(None, self._starts(role)))
        apart = sum(np.diff(some).max(initial=0) > Believing.list_gap for some in filled)
        return bool(apart >= max(Believing.several_events, Believing.several_share * len(filled)))

    def filled_share(self, role: int) -> float:
        """The share of the checked events that fill the role. With few of them it is near 0.

        It is 0 for a required role, whose filler makes the row, and for one that takes several.
        """
        starts = (
            [] if self._roles.required[role] or self.takes_several(role) else self._starts(role)
        )
        return sum(map(bool, starts)) / (len(starts) + 1)

    def _starts(self, role: int) -> list[list[int]]:
        """For each checked event that stands, where its fillers of the role begin."""
        predicate, name = self._roles.names[role]
        events = (e for e in self._state.events.values() if e.stands and e.predicate == predicate)
        return [sorted(f.start for f in e.fillers if f.role == name) for e in events]

    def _shown(self) -> Ints:
        """Each referent in a confirmed event's passages with each of its roles, as in `about`."""
        index, roles, keys = self._index, self._roles, [np.zeros(0, int)]
        for event_id, passages in self._state.passages_checked.items():
            if (event := self._state.events.get(event_id)) and event.stands:
                own = np.flatnonzero(roles.predicate == roles.predicates.index(event.predicate))
                for words in passages:
                    referents = index.referent[
                        index.phrases_within(event.doc, words.start, words.end)
                    ]
                    keys.append((referents[:, None].astype(np.int64) * len(roles) + own).ravel())
        return np.concatenate(keys)
