"""The phrases that a base's patterns and classes put forward for each role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from patternsmith.extraction.fitting import can_fill, first_fitting
from patternsmith.extraction.roles import Roles
from patternsmith.index.arrays import Flags, Ints
from patternsmith.index.corpus_index import ABSENT, CorpusIndex, Hits
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.frames import ORG, PERSON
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
    nominators = []
    for one in matched:
        by_slots = list(_by_slots(index, roles, one, region, wanted))
        nominators += [*by_slots, *_by_titles(index, roles, by_slots)]
    sentences = region & wanted[index.sentence_document]
    phrases = np.flatnonzero(sentences[index.phrase_sentence] & ~index.unresolved)
    for role, listed in enumerate(roles.listed_words(index, phrases)):
        name, members = f"the classes of {roles.names[role][1]}", phrases[listed]
        nominators.append(Nominator(name, role, members, np.full(len(members), ABSENT)))
    return nominators


def _by_slots(
    index: CorpusIndex, roles: Roles, matched: Matched, region: Flags, wanted: Flags
) -> Iterator[Nominator]:
    approved, hits = matched
    assignments = approved.assignments
    for assignment in assignments:
        fills, role = index.fills_in(hits, assignment.slot), roles.number(assignment)
        fills = fills[wanted[index.frame_document[index.fill_frame[fills]]]]
        phrases, frames = index.fill_phrase[fills], index.fill_frame[fills]
        kept = ~index.unresolved[phrases] & can_fill(index, phrases, roles.hints[role])
        kept &= index.fits(phrases, roles.lexicon.members(*assignment.only or ANYTHING))
        if approved.tier == "secondary":
            kept &= region[index.frame_sentence[frames]]
        choices = [roles.number(other) for other in assignments if other[:2] == assignment[:2]]
        if len(choices) > 1:
            hints = [roles.hints[choice] for choice in choices]
            kept &= first_fitting(index, phrases, hints) == choices.index(role)
        name = f"{assignment.slot} of {approved.pattern.key}"
        yield Nominator(name, role, phrases[kept], frames[kept], matched)


def _by_titles(index: CorpusIndex, roles: Roles, by_slots: list[Nominator]) -> Iterator[Nominator]:
    """What a title says: "Norvex President Brandt resigned" gives a post and an organisation.

    A title fills a role that patterns fill with "as ...", where the match leaves that role empty.
    The organisation that the title belongs to fills the predicate's one role for organisations.
    """
    for host in by_slots:
        siblings = np.flatnonzero(roles.predicate == roles.predicate[host.role]).tolist()
        for title_role in roles.for_titles.intersection(siblings):
            titles = host
            if host.role != title_role:
                stated = [n.frames for n in by_slots if n.role == title_role]
                free = ~np.isin(host.frames, np.concatenate([host.frames[:0], *stated]))
                free &= PERSON in roles.hints[host.role].name_classes
                titles = _attached(index, roles, host, "title", index.title, title_role, free)
                yield titles
            for_organisations = [r for r in siblings if ORG in roles.hints[r].name_classes]
            if len(for_organisations) == 1:
                yield _attached(
                    index, roles, titles, "affiliation", index.affiliation, for_organisations[0]
                )


def _attached(
    index: CorpusIndex,
    roles: Roles,
    host: Nominator,
    relation: str,
    related: Ints,
    role: int,
    allowed: Flags | bool = True,
) -> Nominator:
    phrases = related[host.phrases]
    kept = allowed & (phrases != host.phrases) & index.fits(phrases, roles.hints[role])
    name = f"{relation} of {host.name}"
    return Nominator(name, role, phrases[kept], host.frames[kept], host.matched)
