"""What one or more events say of an occurrence."""

import re
from dataclasses import dataclass, field

from patternsmith.extraction.events import Event
from patternsmith.extraction.incidents.circumstances import Days, Location, days_of
from patternsmith.extraction.incidents.descriptions import Description, description_in, size_of
from patternsmith.extraction.incidents.fillers import PartyRoles, name_of, party_in
from patternsmith.extraction.incidents.names import Name, likeness
from patternsmith.extraction.incidents.news import Keywords, blended, closeness
from patternsmith.extraction.incidents.telling import Telling, age_of, first_told_at, is_one_of

# Two documents share a sentence of this many words only if one copied it.
COPIED_WORDS = 12
# A detail needs this confidence, and a pattern behind it, to set two accounts apart.
SURE_DETAIL = 0.7


@dataclass(slots=True, eq=False)
class Account:
    """It holds the fullest name of each party, and the most exact date and place."""

    kind: tuple[str, bool]
    """The predicate, and whether it is denied."""
    parties: PartyRoles
    planned: bool
    documents: dict[str, int]
    """Each with the character at which it first tells of the occurrence."""
    copies: set[str]
    """Marks of its wording, which only copies of one text share."""
    published: Days | None
    keywords: Keywords
    telling: Telling
    date: Days | None = None
    date_words: str = ""
    place: Location | None = None
    place_is_stated: bool = False
    """Whether its own sentence gives the place, which may else be borrowed from its story."""
    age: int | None = None
    """That of its party, if that is one person."""
    names: dict[str, list[Name]] = field(default_factory=dict)
    descriptions: dict[str, list[Description]] = field(default_factory=dict)
    details: dict[str, set[str]] = field(default_factory=dict)
    """For each role that identifies nobody, the common words that surely fill it."""
    sizes: dict[str, float | None] = field(default_factory=dict)
    """How many fill each identifying role. None is several with no number."""

    @classmethod
    def of(
        cls,
        event: Event,
        parties: PartyRoles,
        keywords: Keywords,
        story: str | None,
        stands_alone: bool,
    ) -> "Account":
        """`story` is shared by documents that are copies of one another."""
        wording, day = event.sentence.casefold().split(), event.source.published
        copies = {" ".join(wording)} if len(wording) >= COPIED_WORDS else set()
        if story:
            copies.add(f"{story} {' '.join(wording)}")
        own = [filler for filler in event.fillers if filler.role in parties.identifying]
        unnamed = own[0] if own and not any(map(party_in, own)) else None
        account = cls(
            (event.predicate, event.negated),
            parties,
            event.planned,
            {event.doc: first_told_at(event)},
            copies,
            Days.of(day) if day else None,
            keywords,
            Telling.of(event, unnamed, stands_alone),
        )
        account._read_fillers(event)
        if unnamed and is_one_of(unnamed, event):
            account.sizes[unnamed.role] = 1
        if event.when:
            account.date_words = event.when.text.casefold()
            account.date = days_of(event.when.value) if event.when.value else None
        if event.where:
            account.place = Location.of(event.where)
            account.place_is_stated = event.holds(event.where.start)
        if len(own) == 1 == account.size:
            account.age = age_of(own[0], event)
        return account

    def _read_fillers(self, event: Event) -> None:
        for filler in event.fillers:
            if name := party_in(filler):
                self.names.setdefault(filler.role, []).append(name)
                continue
            description = description_in(name_of(filler))
            self.descriptions.setdefault(filler.role, []).append(description)
            is_sure = filler.confidence >= SURE_DETAIL and event.holds(filler.start)
            if is_sure and filler.role not in self.parties.identifying:
                self.details.setdefault(filler.role, set()).update(description.words)
        for role in filter(self.fills, self.parties.identifying):
            self.sizes[role] = size_of(self.names.get(role, []), self.descriptions.get(role, []))

    def fills(self, role: str) -> bool:
        return role in self.names or role in self.descriptions

    @property
    def date_is_relative(self) -> bool:
        """Whether the text gives no figure for it."""
        return bool(self.date_words) and not re.search(r"\d", self.date_words)

    @property
    def named_count(self) -> int:
        """How many of its parties it names."""
        return sum(len(self.names.get(role, ())) for role in self.sizes)

    @property
    def size(self) -> float | None:
        """That of its largest party."""
        return max(filter(None, self.sizes.values()), default=None)

    @property
    def marks(self) -> set[str]:
        """Its parties' ages, nationalities and counts, which few others in the news would share."""
        described = (d for role in self.sizes for d in self.descriptions.get(role, ()))
        return {mark for description in described for mark in description.marks}

    def shares_document(self, other: "Account") -> bool:
        return not self.documents.keys().isdisjoint(other.documents)

    def closeness_to(self, other: "Account") -> float:
        return closeness(self.keywords, other.keywords)

    def differs_in_age(self, other: "Account") -> bool:
        """A birthday may come between two reports."""
        return bool(self.age and other.age and abs(self.age - other.age) > 1)

    def differs_in_detail(self, other: "Account") -> bool:
        """Whether both surely fill a role, and neither so much as mentions the other's words."""
        return any(
            all(
                one.details[role].isdisjoint(another.telling.words.union(another.keywords))
                for one, another in ((self, other), (other, self))
            )
            for role in self.details.keys() & other.details.keys()
        )

    def take_in(self, other: "Account") -> None:
        """For another account of the same parties."""
        self.take_source(other)
        self.documents = other.documents | self.documents
        self.copies |= other.copies
        self.telling.take_in(other.telling)
        self.age = self.age or other.age
        # What was done dates the occurrence better than any plan.
        dated = min(self, other, key=lambda account: (account.planned, _vagueness(account)))
        self.date, self.date_words = dated.date, dated.date_words
        self.planned &= other.planned
        placed = min(self, other, key=_roughness)
        self.place, self.place_is_stated = placed.place, placed.place_is_stated
        self._take_fillers(other)

    def take_source(self, other: "Account") -> None:
        """For an account of only some of its parties, or of others too."""
        if not self.shares_document(other):
            self.keywords = blended(self.keywords, len(self.documents), other.keywords)
        published = [day for days in (self.published, other.published) for day in days or ()]
        self.published = Days(min(published), max(published)) if published else None

    def _take_fillers(self, other: "Account") -> None:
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
        for role, words in other.details.items():
            self.details.setdefault(role, set()).update(words)
        for role, size in other.sizes.items():
            sizes = self.sizes.get(role), size, len(self.names.get(role, ()))
            self.sizes[role] = max(filter(None, sizes), default=None)


def _vagueness(account: Account) -> tuple[float, bool]:
    days = account.date
    return days.last - days.first if days else float("inf"), account.date_is_relative


def _roughness(account: Account) -> tuple[float, bool, bool]:
    place = account.place
    level = place.level if place else float("inf")
    return level, not account.place_is_stated, not (place and place.point)


def _fullness(name: Name) -> tuple[int, ...]:
    """A fourth word has often run on from the next line."""
    count, initials = len(name.words), sum(len(word) == 1 for word in name.words)
    return min(count, 3), -count, -initials, len(name.words[0]), bool(name.title_gender)


def _brevity(descriptions: list[Description]) -> int:
    return -sum(len(description.words) for description in descriptions)
