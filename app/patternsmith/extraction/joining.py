"""Join a document's matches into occurrences."""

from dataclasses import dataclass, field

from patternsmith.extraction.mentions import Match, Nominee, shares_party
from patternsmith.extraction.parties import Parties
from patternsmith.extraction.sameness import Comparer

# A document's further events must be this confident, or nearly as confident as its best one.
# Below that they are mostly misreadings of the best one.
FURTHER_CONFIDENCE, FURTHER_SHARE = 0.55, 0.9
# Less will do for another name in a required role, which is no misreading.
FURTHER_PARTY_CONFIDENCE = 0.35
# The second of one verb's two occurrences needs only this share of that.
GAPPED_SHARE = 0.5
# A filler that no pattern found needs this much, unless it shares a sentence with the event.
STRAY_CONFIDENCE = 0.25


@dataclass(eq=False)
class Occurrence:
    """Matches that report one thing. The first of them states the event."""

    matches: list[Match]
    loose: list[Nominee] = field(default_factory=list)
    """Fillers that were found outside any match."""
    is_the_news: bool = False
    """Whether it is the strongest of its document's, which is taken to be what that is about."""

    @property
    def kept(self) -> list[Nominee]:
        return [nominee for match in self.matches for nominee in match.kept] + self.loose

    @property
    def confidence(self) -> float:
        return max((nominee.confidence for nominee in self.kept), default=0.0)

    @property
    def strength(self) -> float:
        """The sum of each role's best confidence."""
        best = {n.role: n.confidence for n in sorted(self.kept, key=lambda n: n.confidence)}
        return sum(best.values())

    def distance(self, sentence: int) -> float:
        """In sentences. Text more often goes on about an event than leads up to it."""
        gaps = (sentence - match.frame.sentence for match in self.matches)
        return min(gap if gap >= 0 else 0.5 - 2 * gap for gap in gaps)


def join(
    matches: list[Match], loose: list[Nominee], comparer: Comparer, *, keep_doubtful: bool
) -> list[Occurrence]:
    """The occurrences of one predicate. Details and loose fillers join them, and never make one."""
    occurrences: list[Occurrence] = []
    stating = (match for match in matches if match.approved.states_event)
    # The fullest matches go first, so that a vague one cannot bridge two occurrences.
    for match in sorted(stating, key=lambda match: -len({n.role for n in match.kept})):
        if host := _host(match, occurrences, comparer):
            host.matches.append(match)
        else:
            occurrences.append(Occurrence([match]))
    if not keep_doubtful:
        occurrences = _without_echoes(occurrences, comparer)

    for match in matches:
        is_detail = match.kept and not match.approved.states_event
        if is_detail and (host := _host(match, occurrences, comparer)):
            host.matches.append(match)
    _place_loose(loose, occurrences, comparer.parties, 0 if keep_doubtful else STRAY_CONFIDENCE)
    # Where rows go by their party, any story may mention one in passing.
    if occurrences and not comparer.parties.are_required(occurrences[0].matches[0].predicate):
        max(occurrences, key=lambda o: o.strength).is_the_news = True
    return occurrences


def _place_loose(
    loose: list[Nominee], occurrences: list[Occurrence], parties: Parties, least_astray: float
) -> None:
    """Each joins the nearest occurrence that it could be said of."""
    placed = {nominee.referent for occurrence in occurrences for nominee in occurrence.kept}
    for nominee in loose:
        hosts, sentence = occurrences, nominee.phrase.sentence
        if hosts and parties.are_required(hosts[0].matches[0].predicate):
            hosts = [o for o in hosts if parties.admits(nominee, o.matches)]
        if nominee.confidence < least_astray:
            hosts = [o for o in hosts if not o.distance(sentence)]
        if hosts and nominee.referent not in placed:
            placed.add(nominee.referent)
            min(hosts, key=lambda o: o.distance(sentence)).loose.append(nominee)


def _without_echoes(occurrences: list[Occurrence], comparer: Comparer) -> list[Occurrence]:
    """A further event needs a confident filler of its own, or else its own date or place."""
    standing: list[Occurrence] = []
    for occurrence in sorted(occurrences, key=lambda o: -o.strength):
        own = (
            nominee
            for nominee in occurrence.kept
            if not any(comparer.is_among(nominee, other.kept) for other in standing)
            or all(comparer.differ_in_setting(occurrence.matches, o.matches) for o in standing)
        )
        best = max((other.confidence for other in standing), default=0)
        needed = min(FURTHER_CONFIDENCE, FURTHER_SHARE * best)
        # "Named Lee chairman and Ruiz president" tells both as surely.
        triggers = {match.frame.start for other in standing for match in other.matches}
        needed *= GAPPED_SHARE if occurrence.matches[0].frame.start in triggers else 1
        if not standing or any(
            nominee.confidence >= needed > 0
            or (
                comparer.parties.is_named(nominee)
                and nominee.confidence >= FURTHER_PARTY_CONFIDENCE
            )
            for nominee in own
        ):
            standing.append(occurrence)
    return standing


def _host(match: Match, occurrences: list[Occurrence], comparer: Comparer) -> Occurrence | None:
    """Of the occurrences that the match could report, one that shares a party, or the nearest."""
    possible = (o for o in occurrences if not comparer.are_distinct(match, o.matches))
    return min(
        possible,
        key=lambda o: (not shares_party(match.kept, o.kept), o.distance(match.frame.sentence)),
        default=None,
    )
