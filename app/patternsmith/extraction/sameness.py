"""Whether two matches report distinct occurrences."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from math import dist

from patternsmith.extraction.findings import Findings
from patternsmith.extraction.mentions import Match, Nominee, by_role, same_thing, shares_party
from patternsmith.extraction.parties import Parties
from patternsmith.extraction.wordings import Wordings
from patternsmith.language.values.calendar_dates import DAY, MONTH, YEAR
from patternsmith.language.values.circumstances import Circumstances
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAMES, Frame
from patternsmith.patterns.values import When, Where

# Towns nearer than this many degrees are often two ways of giving one place.
NEARBY_DEGREES = 0.4


@dataclass(frozen=True)
class Comparer:
    findings: Findings
    document: Document
    circumstances: Circumstances

    @cached_property
    def parties(self) -> Parties:
        return Parties(self.findings.roles, self.document, Wordings(self.document))

    def are_distinct(self, match: Match, others: list[Match]) -> bool:
        """Whether the match has other parties, another date or another place than those do."""
        if self.parties.are_distinct(match, others):
            return True
        named = [n for n in match.doubted if n.filler.name_class in NAMES or not match.kept]
        held = [nominee for other in others for nominee in other.kept]
        ours, theirs = by_role(named) | by_role(match.kept), by_role(held)
        shared = shares_party([*match.kept, *named], held)
        differing = [r for r in ours.keys() & theirs.keys() if self._differ(ours[r], theirs[r])]
        # One verb with two frames: "A bought B for $4m and C for $5m". With one role it is a list.
        if any(other.frame.start == match.frame.start for other in others):
            return len(differing) > 1 or self.differ_in_setting([match], others)
        if any(self._is_other_party(role, ours[role], theirs[role]) for role in differing):
            return True
        if not shared and sum(not self.findings.takes_several(role) for role in differing) > 1:
            return True
        stating = [other.frame for other in others if other.approved.states_event]
        if not match.approved.states_event and shared:
            return False
        return any(self._clash(match.frame, frame, shared, bool(differing)) for frame in stating)

    def is_among(self, nominee: Nominee, held: list[Nominee]) -> bool:
        """ "The 42-year-old man" is not "a man" who is also "the 44-year-old"."""
        same = [o for o in held if o.role == nominee.role and same_thing(nominee, o)]
        return any(self._repeats(nominee, other) for other in same) and not any(
            self.parties.words.differ_in_age(nominee.filler, other.filler) for other in same
        )

    def _repeats(self, one: Nominee, other: Nominee) -> bool:
        earlier, later = sorted((one, other), key=lambda nominee: nominee.phrase.start)
        if not same_thing(one, other) or self.parties.are_other_groups(one, other):
            return False
        is_further = self.parties.words.is_further(later.phrase, earlier.phrase)
        return bool(later.filler.name_class) or not is_further

    def differ_in_setting(self, ours: list[Match], theirs: list[Match]) -> bool:
        pairs = ((a.frame, b.frame) for a in ours for b in theirs)
        return any(self._clash(a, b, shared=True, differ=False) for a, b in pairs)

    def _differ(self, ours: list[Nominee], theirs: list[Nominee]) -> bool:
        return not any(self._repeats(one, other) for one in ours for other in theirs)

    def _is_other_party(self, role: int, ours: list[Nominee], theirs: list[Nominee]) -> bool:
        """Two names are two parties. A description is another party if it introduces someone."""
        roles = self.findings.roles
        if roles.required[role] or self.findings.takes_several(role):
            return False
        named = [any(n.filler.name_class in NAMES for n in side) for side in (ours, theirs)]
        if all(named):
            return True
        earlier, later = sorted((ours[0], theirs[0]), key=lambda n: n.phrase.start)
        words = self.parties.words
        if later.filler.name_class or not roles.hints[role].name_classes:
            return False
        return words.is_further(later.phrase, earlier.phrase) or (
            not any(named) and words.is_indefinite(later.phrase)
        )

    def _clash(self, ours: Frame, theirs: Frame, shared: bool, differ: bool) -> bool:
        one, other = map(self.circumstances.stated_when, (ours, theirs))
        # With one party and another verb, a few days' difference is the event's sequel.
        length = MONTH if shared and ours.trigger != theirs.trigger else None
        published = None if length else self.document.source.published
        if (
            one
            and other
            and (_other_time(one, other, length) or _other_week(one, other, published))
        ):
            return True
        if differ and bool(one) != bool(other) and self._is_another_year(one or other):
            return True
        here, there = map(self.circumstances.stated_where, (ours, theirs))
        return bool(here and there and _other_town(here, there))

    def _is_another_year(self, when: When | None) -> bool:
        value, published = when and when.value, self.document.source.published
        this_year = str(published.year) if published else None
        return bool(value and len(value) == YEAR and value != this_year)


def _other_time(one: When, other: When, length: int | None) -> bool:
    if one.value and other.value:
        ours, theirs = one.value[:length], other.value[:length]
        return not (ours.startswith(theirs) or theirs.startswith(ours))
    # "Tuesday" has no value in a document of unknown date, but it is not "2009".
    if value := one.value or other.value:
        return len(value) == YEAR
    days = [
        set(re.findall(r"\b\w{3,6}(?<!yester)(?<!to)day", when.text.lower()))
        for when in (one, other)
    ]
    return length is None and all(days) and days[0].isdisjoint(days[1])


def _other_week(one: When, other: When, published: date | None) -> bool:
    """ "Last week" has only its month for a value, but it is no day of this week."""
    earlier, recent = sorted((one, other), key=lambda when: "last week" not in when.text.lower())
    if not published or "last week" not in earlier.text.lower() or len(recent.value or "") != DAY:
        return False
    return str(recent.value) >= str(published - timedelta(published.weekday()))


def _other_town(here: Where, there: Where) -> bool:
    points = [
        (place.latitude, place.longitude)
        for place in (here, there)
        if place.latitude is not None and place.longitude is not None
        if place.region not in (None, place.name)
    ]
    in_other_countries = None not in (here.country, there.country) and here.country != there.country
    return in_other_countries or (len(points) == 2 and dist(*points) > NEARBY_DEGREES)
