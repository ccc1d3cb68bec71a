"""Whether two fillers are one thing, and whether two matches report distinct occurrences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from patternsmith.extraction.findings import Findings
from patternsmith.extraction.mentions import Match, Nominee, by_role
from patternsmith.language.values.circumstances import Circumstances
from patternsmith.language.values.numbers import value_of
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import ORG, PERSON, PLACE, Frame
from patternsmith.patterns.values import When, Where

NAMES = (PERSON, ORG, PLACE)
# Towns nearer than this many degrees are often two ways of giving one place.
NEARBY_DEGREES = 0.4
LIKELY_PARTY = 0.2
_YEAR, _MONTH = len("2017"), len("2017-03")
_FURTHER = re.compile(r"\b(another|other|second|third|fourth|more)\s+(\S+\s+)?$", re.IGNORECASE)
_INDEFINITE = re.compile(r"\ban?\s+$", re.IGNORECASE)
_DEFINITE = re.compile(r"\b(the|this|that|these|those|both|all)\s+$", re.IGNORECASE)


def same_thing(one: Nominee, other: Nominee) -> bool:
    ours, theirs = one.filler, other.filler
    if ours.name_class in NAMES and theirs.name_class in NAMES and ours.name_class == PERSON:
        # The parser has linked the names of one person, and left a father and son apart.
        return one.referent == other.referent
    if one.referent == other.referent or not (ours.name_class or theirs.name_class):
        return one.referent == other.referent or ours.head == theirs.head
    return ours.term == theirs.term


def shares_party(ours: Sequence[Nominee], theirs: Sequence[Nominee]) -> bool:
    named = (nominee for nominee in ours if nominee.filler.name_class in NAMES)
    return any(a.role == b.role and same_thing(a, b) for a in named for b in theirs)


@dataclass(frozen=True)
class Comparer:
    findings: Findings
    document: Document
    circumstances: Circumstances

    def are_distinct(self, match: Match, others: list[Match]) -> bool:
        """Whether the match has other parties, another date or another place than those do."""
        required = self.findings.roles.required
        named = [
            n
            for n in match.doubted
            if n.filler.name_class in NAMES or required[n.role] or not match.kept
        ]
        held = [nominee for other in others for nominee in other.kept]
        ours, theirs = by_role(named) | by_role(match.kept), by_role(held)
        shared = shares_party([*match.kept, *named], held)
        differing = [r for r in ours.keys() & theirs.keys() if self._differ(ours[r], theirs[r])]
        if any(self._is_other_party(role, ours[role], theirs[role]) for role in differing):
            return True
        if not shared and sum(not self.findings.takes_several(role) for role in differing) > 1:
            return True
        stating = [other.frame for other in others if other.approved.states_event]
        if not match.approved.states_event and shared:
            return False
        return any(self._clash(match.frame, frame, shared, bool(differing)) for frame in stating)

    def repeats(self, one: Nominee, other: Nominee) -> bool:
        later = max(one, other, key=lambda nominee: nominee.phrase.start)
        if self._are_other_groups(one, other):
            return False
        return same_thing(one, other) and (
            one.phrase is other.phrase or not self._is_further(later)
        )

    def differ_in_setting(self, ours: list[Match], theirs: list[Match]) -> bool:
        pairs = ((a.frame, b.frame) for a in ours for b in theirs)
        return any(self._clash(a, b, shared=True, differ=False) for a, b in pairs)

    def _differ(self, ours: list[Nominee], theirs: list[Nominee]) -> bool:
        return not any(self.repeats(one, other) for one in ours for other in theirs)

    def _is_other_party(self, role: int, ours: list[Nominee], theirs: list[Nominee]) -> bool:
        """Two names are two parties. A description is another party if it introduces someone."""
        roles = self.findings.roles
        if self.findings.takes_several(role) and not roles.required[role]:
            return False
        named = [any(n.filler.name_class in NAMES for n in side) for side in (ours, theirs)]
        if all(named) or self._are_other_groups(ours[0], theirs[0]):
            return True
        later = max(ours[0], theirs[0], key=lambda nominee: nominee.phrase.start)
        if later.filler.name_class or not (roles.required[role] or roles.hints[role].name_classes):
            return False
        is_new = self._is_further(later) or (not any(named) and self._follows(_INDEFINITE, later))
        if is_new or not roles.required[role]:
            return is_new
        # "The man" can be somebody from before. "The government" and "protesters" cannot.
        hints = roles.hints[role]
        is_of_its_kind = hints.has_head(later.filler) or later.confidence >= LIKELY_PARTY
        refers_back = is_of_its_kind and (any(named) or self._follows(_DEFINITE, later))
        return not refers_back or self._is_plural(ours) != self._is_plural(theirs)

    def _are_other_groups(self, one: Nominee, other: Nominee) -> bool:
        """In the role that identifies an event, "four officers" are not "26 people"."""
        if not self.findings.roles.required[one.role]:
            return False
        ours, theirs = (value_of(self.document.text_of(n.filler)) for n in (one, other))
        return bool(ours and theirs and ours.amount != theirs.amount)

    def _clash(self, ours: Frame, theirs: Frame, shared: bool, differ: bool) -> bool:
        if ours.start == theirs.start:
            return True  # One verb with two frames: "A bought B for $4m and C for $5m".
        one, other = map(self.circumstances.stated_when, (ours, theirs))
        # With one party and another verb, a few days' difference is the event's sequel.
        length = _MONTH if shared and ours.trigger != theirs.trigger else None
        if one and other and _other_time(one, other, length):
            return True
        if differ and bool(one) != bool(other) and self._is_another_year(one or other):
            return True
        here, there = map(self.circumstances.stated_where, (ours, theirs))
        return bool(here and there and _other_town(here, there))

    def _is_another_year(self, when: When | None) -> bool:
        value, published = when and when.value, self.document.source.published
        this_year = str(published.year) if published else None
        return bool(value and len(value) == _YEAR and value != this_year)

    def _is_further(self, nominee: Nominee) -> bool:
        """As in "another man" and "two other men"."""
        return not nominee.filler.name_class and self._follows(_FURTHER, nominee, to_head=True)

    def _follows(self, words: re.Pattern[str], nominee: Nominee, *, to_head: bool = False) -> bool:
        phrase, text = nominee.phrase, self.document.text
        end = (
            max(text.rfind(" ", phrase.start, phrase.end) + 1, phrase.start)
            if to_head
            else phrase.start
        )
        return bool(words.search(text, max(phrase.start - 12, 0), end))

    def _is_plural(self, nominees: list[Nominee]) -> bool:
        filler = nominees[0].filler
        last_word = self.document.text_of(filler).lower().rpartition(" ")[2]
        inflected = not filler.name_class and (
            not last_word.endswith(filler.head) or last_word == "people"
        )
        return inflected or len({nominee.referent for nominee in nominees}) > 1


def _other_time(one: When, other: When, length: int | None) -> bool:
    if one.value and other.value:
        ours, theirs = one.value[:length], other.value[:length]
        return not (ours.startswith(theirs) or theirs.startswith(ours))
    # "Tuesday" has no value in a document of unknown date, but it is not "2009".
    if value := one.value or other.value:
        return len(value) == _YEAR
    days = [
        set(re.findall(r"\b\w{3,6}(?<!yester)(?<!to)day", when.text.lower()))
        for when in (one, other)
    ]
    return length is None and all(days) and days[0].isdisjoint(days[1])


def _other_town(here: Where, there: Where) -> bool:
    points = [
        (place.latitude, place.longitude)
        for place in (here, there)
        if place.latitude is not None and place.longitude is not None
        if place.region not in (None, place.name)
    ]
    in_other_countries = None not in (here.country, there.country) and here.country != there.country
    return in_other_countries or (len(points) == 2 and dist(*points) > NEARBY_DEGREES)
