"""The phrases that a base's patterns and classes put forward for each role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from patternsmith.extraction.roles import Roles
from patternsmith.index.arrays import Flags, Ints
from patternsmith.index.corpus_index import ABSENT, CorpusIndex, Hits
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.pattern import ANYTHING

Matched = tuple[ApprovedPattern, Hits]


@dataclass(frozen=True)
class Nominator:
    """A mapped slot of an approved pattern or, with no pattern, the classes of a role."""

    name: str
    role: int
    phrases: Ints
    frames: Ints
    """The frame in which each phrase was found, or ABSENT."""
    matched: Matched | None = None


def nominate(
    index: CorpusIndex, roles: Roles, matched: Sequence[Matched], region: Flags, wanted: Flags
) -> list[Nominator]:
    """Within the `wanted` documents. `region` marks the relevant sentences."""
    nominators = [n for one in matched for n in by_pattern(index, roles, one, region, wanted)]
    sentences = region & wanted[index.sentence_document]
    phrases = np.flatnonzero(sentences[index.phrase_sentence] & ~index.unresolved)
    for role, listed in enumerate(roles.listed_words(index, phrases)):
        name, members = f"the classes of {roles.names[role][1]}", phrases[listed]
        nominators.append(Nominator(name, role, members, np.full(len(members), ABSENT)))
    return nominators


def by_pattern(
    index: CorpusIndex, roles: Roles, matched: Matched, region: Flags, wanted: Flags
) -> Iterator[Nominator]:
    approved, hits = matched
    for assignment in approved.assignments:
        fills = index.fills_in(hits, assignment.slot)
        fills = fills[wanted[index.frame_document[index.fill_frame[fills]]]]
        phrases, frames = index.fill_phrase[fills], index.fill_frame[fills]
        kept = ~index.unresolved[phrases]
        kept &= index.fits(phrases, roles.lexicon.members(*assignment.only or ANYTHING))
        if approved.tier == "secondary":
            kept &= region[index.frame_sentence[frames]]
        name = f"{assignment.slot} of {approved.pattern.key}"
        yield Nominator(name, roles.number(assignment), phrases[kept], frames[kept], matched)
