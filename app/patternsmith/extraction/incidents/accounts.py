"""What one or more events say of an occurrence, and how well two such accounts agree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from patternsmith.extraction.corrections.checked import CheckedFiller
from patternsmith.extraction.events import Event, Filler
from patternsmith.extraction.incidents.circumstances import Days, Location, days_of
from patternsmith.extraction.incidents.descriptions import Description, description_in
from patternsmith.extraction.incidents.names import Name, likeness, read_name
from patternsmith.patterns.frames import NAMES, PERSON
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.scenario import Definitions

# A report with no date is taken for news of another occurrence after this many days of silence.
LONGEST_SILENCE = 30
# A name that is only alike is believed in reports that came out within this many days.
SAME_NEWS_DAYS = 7
# Two documents share a sentence of this many words only if one copied it.
COPIED_WORDS = 12
# Documents on the same news are looked up by each pair of so many of their keywords.
LEADING_KEYWORDS = 5
DOCUMENTS_COMPARED = 8
_THE = re.compile(r"\bthe\s+$", re.IGNORECASE)


class Parties(NamedTuple):
    """The roles of a predicate that tell its occurrences apart."""

    required: frozenset[str] = frozenset()
    for_people: frozenset[str] = frozenset()

    @property
    def identifying(self) -> frozenset[str]:
        return self.required or self.for_people


def parties_of(definitions: Definitions) -> dict[str, Parties]:
    members = Lexicon(definitions.classes).members
    return {
        predicate: Parties(
            frozenset(definitions.required.get(predicate, ())),
            frozenset(r for r, hints in roles.items() if PERSON in members(*hints).name_classes),
        )
        for predicate, roles in definitions.predicates.items()
    }


def name_of(filler: Filler) -> str:
    """Its words, or the project's name for it where the analyst said that two names are one."""
    return filler.name if isinstance(filler, CheckedFiller) else filler.text


def party_in(filler: Filler) -> Name | None:
    """None for common words, such as "a man" or "police"."""
    is_name = filler.name_class in NAMES
    return read_name(name_of(filler), filler.name_class == PERSON) if is_name else None


@dataclass(slots=True, eq=False)
class Account:
    """It holds the fullest name of each party, and the most exact date and place."""

    kind: tuple[str, bool]
    """The predicate, and whether it is denied."""
    parties: Parties
    planned: bool
    documents: set[str]
    copies: set[str]
    """Marks of its wording, which only copies of one text share."""
    date: Days | None
    published: Days | None
    place: Location | None
    date_is_relative: bool = False
    """Whether the text gives no figure for it."""
    keywords: list[list[str]] = field(default_factory=list)
    """Those of its first few documents."""
    stands_alone: bool = True
    """Whether one of its documents tells of no other occurrence."""
    refers_back: bool = False
    """Whether its party is only "the suspect", whom earlier news has introduced."""
    names: dict[str, list[Name]] = field(default_factory=dict)
    descriptions: dict[str, list[Description]] = field(default_factory=dict)

    @classmethod
    def of(cls, event: Event, parties: Parties, story: str | None = None) -> "Account":
        """`story` is shared by documents that are copies of one another."""
        wording, day = event.sentence.casefold().split(), event.source.published
        copies = {" ".join(wording)} if len(wording) >= COPIED_WORDS else set()
        if story:
            copies.add(f"{story} {' '.join(wording)}")
        account = cls(
            (event.predicate, event.negated),
            parties,
            event.planned,
            {event.doc},
            copies,
            days_of(event.when.value) if event.when and event.when.value else None,
            Days.of(day) if day else None,
            Location.of(event.where) if event.where else None,
            bool(event.when and not re.search(r"\d", event.when.text)),
            [event.keywords] if event.keywords else [],
        )
        for filler in event.fillers:
            if name := party_in(filler):
                account.names.setdefault(filler.role, []).append(name)
            else:
                description = description_in(name_of(filler))
                account.descriptions.setdefault(filler.role, []).append(description)
        own = [filler for filler in event.fillers if filler.role in parties.identifying]
        account.refers_back = bool(own) and all(_is_definite(filler, event) for filler in own)
        return account

    @property
    def names_anybody(self) -> bool:
        return not self.parties.identifying.isdisjoint(self.names)

    @property
    def describes_anybody(self) -> bool:
        return not self.parties.identifying.isdisjoint(self.descriptions)

    def keys(self) -> Iterator[str]:
        """Any account that could agree with this one shares a key with it."""
        yield from self.copies
        day = [f"on {self.date.first}"] if self.date and self.date.is_one_day else []
        town = [f"in {self.place.name}"] if self.place and self.place.is_town else []
        if day and town:
            yield day[0] + town[0]
        # Fortnights that overlap by half, so that days within a week of each other share one.
        week = self.published and self.published.first // SAME_NEWS_DAYS
        weeks = [f"week {week}", f"week {week + 1}"] if week else []
        for keywords in self.keywords:
            for pair in combinations(sorted(keywords[:LEADING_KEYWORDS]), 2):
                yield from (f"about {pair} {near}" for near in weeks)
        for role in self.parties.identifying & self.descriptions.keys():
            marks = {mark for described in self.descriptions[role] for mark in described.marks}
            yield from (f"{role} is {mark} {near}" for mark in marks for near in weeks)
        for role, names in self.names.items():
            for name in names:
                yield from (f"{role} {key}" for key in sorted(name.exact_keys))
                for key in sorted(name.loose_keys):
                    yield from (f"{role} {key} {near}" for near in day + town + weeks or [""])

    def take_in(self, other: "Account") -> None:
        self.documents |= other.documents
        self.copies |= other.copies
        self.keywords = [*self.keywords, *other.keywords][:DOCUMENTS_COMPARED]
        self.stands_alone |= other.stands_alone
        self.refers_back &= other.refers_back
        self.planned &= other.planned
        best = min(self, other, key=_vagueness_of_date)
        self.date, self.date_is_relative = best.date, best.date_is_relative
        published = [day for days in (self.published, other.published) for day in days or ()]
        self.published = Days(min(published), max(published)) if published else None
        places = filter(None, (self.place, other.place))
        self.place = min(places, key=lambda place: (place.level, not place.point), default=None)
        for role, names in other.names.items():
            own = self.names.setdefault(role, [])
            for name in names:
                same = next((n for n, known in enumerate(own) if likeness(name, known)), None)
                if same is None:
                    own.append(name)
                else:
                    own[same] = max(own[same], name, key=_fullness)
        for role, theirs in other.descriptions.items():
            full, brief = sorted((self.descriptions.get(role, []), theirs), key=_brevity)
            is_one = len(full) == len(brief) == 1
            self.descriptions[role] = [full[0].with_traits_of(brief[0])] if is_one else full


def _is_definite(filler: Filler, event: Event) -> bool:
    return not filler.name_class and any(
        _THE.search(mention.sentence, 0, filler.start - mention.sentence_start)
        for mention in event.mentions
        if 0 < filler.start - mention.sentence_start < len(mention.sentence)
    )


def _vagueness_of_date(account: Account) -> tuple[float, bool]:
    days = account.date
    return days.last - days.first if days else float("inf"), account.date_is_relative


def _fullness(name: Name) -> tuple[int, int, bool]:
    return len(name.words), len(name.words[0]), bool(name.title_gender)


def _brevity(descriptions: list[Description]) -> int:
    return -sum(len(description.words) for description in descriptions)
