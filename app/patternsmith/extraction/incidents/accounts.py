"""What one or more events say of an occurrence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, product
from math import sqrt
from typing import NamedTuple

from patternsmith.extraction.corrections.checked import CheckedFiller
from patternsmith.extraction.events import Event, Filler
from patternsmith.extraction.incidents.circumstances import Days, Location, days_of
from patternsmith.extraction.incidents.descriptions import (
    Description,
    description_in,
    singular,
    size_of,
)
from patternsmith.extraction.incidents.names import Name, likeness, read_name
from patternsmith.extraction.incidents.topics import Topic, blended, closeness
from patternsmith.extraction.wordings import Determiner, determiner_at, further_word_at
from patternsmith.language.text.lexicon import FUNCTION_WORDS
from patternsmith.patterns.frames import NAMES, PERSON
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.scenario import Definitions

# Two documents share a sentence of this many words only if one copied it.
COPIED_WORDS = 12
# Accounts are looked up by periods of so many days, and by so many of their keywords.
PERIOD_DAYS, LEADING_KEYWORDS = 14, 5
SENTENCES_COMPARED = 12
OPENING_CHARACTERS = 300
_WORD = re.compile(r"[^\W\d_]{3,}|\d+")
_BESIDES = re.compile(r"\b(?:also|more|others?)\b", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:in|of) ((?:19|20)\d\d)\b", re.IGNORECASE)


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
    documents: dict[str, int]
    """Each with where it first tells of the occurrence."""
    copies: set[str]
    """Marks of its wording, which only copies of one text share."""
    date: Days | None
    published: Days | None
    place: Location | None
    topic: Topic
    sentences: list[str]
    date_is_relative: bool = False
    """Whether the text gives no figure for it."""
    opens_story: bool = False
    stands_alone: bool = False
    """Whether one of its documents tells of no other occurrence."""
    looks_back: bool = False
    """Whether its sentence speaks of an earlier year."""
    determiner: Determiner = "indefinite"
    """That of a party with no name, where the event first tells of them."""
    is_further: bool = False
    """Whether its party is "another man" or "two more", or was "also" there."""
    names: dict[str, list[Name]] = field(default_factory=dict)
    descriptions: dict[str, list[Description]] = field(default_factory=dict)
    sizes: dict[str, float | None] = field(default_factory=dict)
    """How many fill each identifying role. None is several with no number."""

    @classmethod
    def of(cls, event: Event, parties: Parties, topic: Topic, story: str | None) -> "Account":
        """`story` is shared by documents that are copies of one another."""
        wording, day = event.sentence.casefold().split(), event.source.published
        copies = {" ".join(wording)} if len(wording) >= COPIED_WORDS else set()
        if story:
            copies.add(f"{story} {' '.join(wording)}")
        start = event.mentions[0].sentence_start if event.mentions else event.sentence_start
        account = cls(
            (event.predicate, event.negated),
            parties,
            event.planned,
            {event.doc: start},
            copies,
            days_of(event.when.value) if event.when and event.when.value else None,
            Days.of(day) if day else None,
            Location.of(event.where) if event.where else None,
            topic,
            list(dict.fromkeys([event.sentence, *(m.sentence for m in event.mentions)])),
            date_is_relative=bool(event.when and not re.search(r"\d", event.when.text)),
            opens_story=start < OPENING_CHARACTERS,
            looks_back=_looks_back(event),
        )
        account._read_parties(event)
        return account

    def _read_parties(self, event: Event) -> None:
        for filler in event.fillers:
            if name := party_in(filler):
                self.names.setdefault(filler.role, []).append(name)
            else:
                description = description_in(name_of(filler))
                self.descriptions.setdefault(filler.role, []).append(description)
        for role in filter(self.fills, self.parties.identifying):
            self.sizes[role] = size_of(self.names.get(role, []), self.descriptions.get(role, []))
        party = next((filler for filler in event.fillers if filler.role in self.sizes), None)
        if party and not self.named_count:
            self.determiner, self.is_further = _introduction(party, event)

    @property
    def refers_back(self) -> bool:
        """As "the suspect" does, whom earlier news has introduced."""
        return self.determiner == "definite"

    @property
    def is_central(self) -> bool:
        return self.opens_story or self.stands_alone

    def is_plain(self, role: str) -> bool:
        return all(description.is_plain for description in self.descriptions.get(role, ()))

    def words_for(self, role: str) -> set[str]:
        return {word for each in self.descriptions.get(role, ()) for word in each.words}

    def fills(self, role: str) -> bool:
        return role in self.names or role in self.descriptions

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
        described = (d for role in self.sizes for d in self.descriptions.get(role, ()))
        return {mark for description in described for mark in description.marks}

    @property
    def words(self) -> frozenset[str]:
        return frozenset().union(*map(_words_in, self.sentences))

    def shares_document(self, other: "Account") -> bool:
        return not self.documents.keys().isdisjoint(other.documents)

    def closeness_to(self, other: "Account") -> float:
        return closeness(self.topic, other.topic)

    def wording_like(self, other: "Account") -> float:
        """The cosine of the two of their sentences that are most alike."""
        pairs = product(map(_words_in, self.sentences), list(map(_words_in, other.sentences)))
        return max(len(a & b) / sqrt(max(len(a), 8) * max(len(b), 8)) for a, b in pairs)

    def keys(self) -> Iterator[str]:
        """Any account that could agree with this one shares a key with it."""
        yield from self.copies
        day = [f"on {self.date.first}"] if self.date and self.date.is_one_day else []
        town = [f"in {self.place.name}"] if self.place and self.place.is_town else []
        if day and town:
            yield day[0] + town[0]
        for role, names in self.names.items():
            for name in names:
                yield from (f"{role} {key}" for key in name.exact_keys)
                for key in name.loose_keys:
                    yield from (f"{role} {key} {n}" for n in day + town + self._periods or [""])

    def news_keys(self) -> Iterator[str]:
        """The same, for any that it could retell or be retold by."""
        for word in islice(self.topic, LEADING_KEYWORDS) if self.sizes else ():
            yield from (f"about {word} {period}" for period in self._periods)
        yield from (f"is {mark} {period}" for mark in self.marks for period in self._periods)

    @property
    def _periods(self) -> list[str]:
        """Two in a row, so that days within a period of each other share one."""
        period = self.published and self.published.first // PERIOD_DAYS
        return [f"period {period}", f"period {period + 1}"] if period else []

    def take_in(self, other: "Account") -> None:
        """For another account of the same parties."""
        self.take_source(other)
        self.documents = other.documents | self.documents
        self.copies |= other.copies
        self.sentences = [*self.sentences, *other.sentences][:SENTENCES_COMPARED]
        self.looks_back |= other.looks_back
        self.stands_alone |= other.stands_alone
        self.opens_story |= other.opens_story
        if self.planned >= other.planned:
            best = other if self.planned > other.planned else min(self, other, key=_vagueness)
            self.date, self.date_is_relative = best.date, best.date_is_relative
        self.planned &= other.planned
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
        for role, size in other.sizes.items():
            known = self.sizes.get(role), size, len(self.names.get(role, ()))
            self.sizes[role] = max(filter(None, known), default=None)

    def take_source(self, other: "Account") -> None:
        """For an account of only some of its parties, or of others too."""
        if not self.shares_document(other):
            self.topic = blended(self.topic, len(self.documents), other.topic)
        published = [day for days in (self.published, other.published) for day in days or ()]
        self.published = Days(min(published), max(published)) if published else None


def _introduction(party: Filler, event: Event) -> tuple[Determiner, bool]:
    """Its determiner in the event's first sentence, and whether it is a further one."""
    for mention in event.mentions[:1]:
        text, offset = mention.sentence, mention.sentence_start
        if 0 <= (start := party.start - offset) < len(text):
            is_added = _BESIDES.search(text, party.end - offset, mention.trigger.start - offset)
            is_further = is_added or further_word_at(text, start, party.end - offset)
            return determiner_at(text, start), bool(is_further)
    return "indefinite", bool(further_word_at(party.text, 0, len(party.text)))


def _looks_back(event: Event) -> bool:
    day = event.source.published
    return bool(day and any(int(year) < day.year - 1 for year in _YEAR.findall(event.sentence)))


@lru_cache(20_000)
def _words_in(sentence: str) -> frozenset[str]:
    return frozenset(map(singular, set(_WORD.findall(sentence.lower())) - FUNCTION_WORDS))


def _vagueness(account: Account) -> tuple[float, bool]:
    days = account.date
    return days.last - days.first if days else float("inf"), account.date_is_relative


def _fullness(name: Name) -> tuple[int, ...]:
    """A fourth word has often run on from the next line."""
    count, initials = len(name.words), sum(len(word) == 1 for word in name.words)
    return min(count, 3), -count, -initials, len(name.words[0]), bool(name.title_gender)


def _brevity(descriptions: list[Description]) -> int:
    return -sum(len(description.words) for description in descriptions)
