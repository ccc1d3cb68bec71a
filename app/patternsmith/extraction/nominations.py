"""The phrases that a base's patterns and classes put forward for each role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from patternsmith.extraction.evidence import PhraseFacts
from patternsmith.extraction.fitting import can_fill, first_fitting
from patternsmith.extraction.nominator import Matched, Nominator
from patternsmith.extraction.roles import Roles
from patternsmith.extraction.surface import Taught
from patternsmith.extraction.titles import by_titles
from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.index.corpus_index import ABSENT, CorpusIndex, Hits
from patternsmith.patterns.lexicon import Members
from patternsmith.patterns.pattern import ANYTHING

# The reader's weights put a phrase forward from these log-odds, which are about one in twenty-five.
TAUGHT_LOG_ODDS = -3.2


@dataclass(frozen=True)
class Context:
    """What is known of an index's documents before any claim is weighed."""

    facts: PhraseFacts
    roles: Roles
    matched: Sequence[Matched]
    wanted: Flags
    """The documents to look at."""
    relevance: Floats
    """By document."""
    sentence_scores: Floats
    region: Flags
    """The relevant sentences."""
    taught: Taught

    @cached_property
    def event_sentences(self) -> Flags:
        return event_sentences(self.facts.index, self.matched, self.region)

    @cached_property
    def event_documents(self) -> Flags:
        return documents_with(self.facts.index, self.event_sentences)


def event_sentences(index: CorpusIndex, matched: Sequence[Matched], region: Flags) -> Flags:
    """The sentences in which a pattern states an event."""
    stated = np.zeros(len(region), bool)
    for approved, hits in matched:
        if approved.states_event:
            sentences = index.frame_sentence[hits.frames]
            stated[sentences] |= region[sentences] | (approved.tier != "secondary")
    return stated


def documents_with(index: CorpusIndex, sentences: Flags) -> Flags:
    return np.bincount(index.sentence_document[sentences], minlength=index.size) > 0


def nominate(context: Context) -> list[Nominator]:
    index, roles, nominators = context.facts.index, context.roles, []
    for matched in context.matched:
        by_slots = list(_by_slots(index, roles, matched, context.region, context.wanted))
        nominators += [*by_slots, *by_titles(index, roles, by_slots)]

    phrases = index.phrases_of(np.flatnonzero(context.wanted))
    phrases = phrases[~index.unresolved[phrases]]
    eventful = (context.region | context.event_sentences)[index.phrase_sentence[phrases]]
    shown = phrases[eventful | (index.referent[phrases] == phrases)]
    is_alike = context.taught.log_odds(index.referent[shown]) >= TAUGHT_LOG_ODDS
    for role, listed in enumerate(roles.listed_words(index, phrases[eventful])):
        name, members = roles.names[role][1], phrases[eventful][listed]
        nominators.append(Nominator(f"the classes of {name}", role, members, _no_frames(members)))
        alike = shown[is_alike[role]]
        if len(alike := alike[can_fill(index, alike, roles.hints[role])]):
            nominators.append(
                Nominator(f"the wording of {name}", role, alike, _no_frames(alike), is_taught=True)
            )
    return nominators


def _no_frames(phrases: Ints) -> Ints:
    return np.full(len(phrases), ABSENT)


def _by_slots(
    index: CorpusIndex, roles: Roles, matched: Matched, region: Flags, wanted: Flags
) -> Iterator[Nominator]:
    approved, hits = matched
    assignments = approved.assignments
    for assignment in assignments:
        role, only = roles.number(assignment), roles.lexicon.members(*assignment.only or ANYTHING)
        rivals = [roles.number(other) for other in assignments if other[:2] == assignment[:2]]
        choices = tuple(roles.hints[rival] for rival in rivals)
        phrases, frames = _fitting(index, hits, assignment.slot, only, choices, rivals.index(role))
        kept = wanted.take(index.frame_document.take(frames))
        if approved.tier == "secondary":
            kept &= region[index.frame_sentence[frames]]
        name = f"{assignment.slot} of {approved.pattern.key}"
        yield Nominator(name, role, phrases[kept], frames[kept], matched, assignment.slot)


def _fitting(
    index: CorpusIndex,
    hits: Hits,
    slot: str,
    only: Members,
    choices: tuple[Members, ...],
    choice: int,
) -> tuple[Ints, Ints]:
    """The phrases of a slot that go to one of its roles, and their frames."""

    def select() -> tuple[Ints, Ints]:
        fills = index.fills_in(hits, slot)
        phrases = index.fill_phrase[fills]
        kept = ~index.unresolved[phrases] & can_fill(index, phrases, choices[choice])
        kept &= index.fits(phrases, only)
        if len(choices) > 1:
            kept &= first_fitting(index, phrases, choices) == choice
        return phrases[kept], index.fill_frame[fills[kept]]

    return hits.remember((slot, choice), (only, choices), select)
