"""Where an event took place: from its own clauses, and then from the story around them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from patternsmith.language.values.namesakes import Clue, clues_from, locate
from patternsmith.language.values.place_names import find_place_names, name_standing_alone
from patternsmith.language.values.place_words import PlaceName, Use
from patternsmith.language.values.places import Level, is_well_known
from patternsmith.language.values.story import Scope, Story
from patternsmith.patterns.frames import Frame
from patternsmith.patterns.values import Where

# The writer's own town.
_HERE = re.compile(r"\b(?:this\s+(?:capital|city|town)|here(?!\s+(?:is|are)))\b", re.IGNORECASE)
# Towns within so many degrees of each other make one neighbourhood for a local story.
_LOCAL = 1.0


class _Found(NamedTuple):
    where: Where
    level: Level
    is_rough: bool
    """Whether a better town may turn up: this is a quarter, a bearing or an unknown name."""

    @property
    def is_town(self) -> bool:
        return self.level == Level.TOWN and not self.is_rough


class EventPlaces:
    def __init__(self, story: Story) -> None:
        self._story, self._text = story, story.text
        self._names: dict[int, list[PlaceName]] = {}
        self._located: dict[int, _Found] = {}

    def stated(self, frame: Frame) -> Where | None:
        found = _best(self._places_in(self._story.own_scopes(frame)))
        return found.where if found else None

    def of_event(self, frames: Sequence[Frame], is_old: bool) -> Where | None:
        found = _best(self._candidates(frames, is_old))
        return found.where if found else None

    def _candidates(self, frames: Sequence[Frame], is_old: bool) -> Iterator[_Found]:
        """What each part of the story says, the surest first."""
        story = self._story
        stated = list(self._places_in(s for frame in frames for s in story.own_scopes(frame)))
        yield from stated
        yield from self._places_in(s for frame in frames for s in story.same_moment(frame))
        yield from self._places_in(story.follow_ups(frames))
        if not (told := [frame for frame in frames if not story.is_background(frame)]):
            return
        yield from self._places_in(s for frame in told for s in story.next_moment(frame))
        if is_old and told[0].sentence not in story.lead:
            return
        if not (story.is_main(told) or self._is_local):
            return
        in_lead = (name for sentence in story.lead for name in self._told_in(sentence))
        yield from (self._locate(name) for name in in_lead if name.locates)
        # "In Colombia" does not mean the city that the story was filed from.
        if not any(found.level > Level.COUNTY for found in stated):
            yield from filter(None, [self._story_town])

    def _told_in(self, sentence: int) -> Iterator[PlaceName]:
        """The names in a sentence, without homes and the sites of reports, plans and causes."""
        for name in self._names_in(sentence):
            if name.locates:
                clause = self._story.clauses(sentence).at(name.start)
                if not (clause.is_report or clause.future or clause.is_other_occurrence):
                    yield name
            elif name.use is Use.OTHER:
                yield name

    def _places_in(self, scopes: Iterable[Scope]) -> Iterator[_Found]:
        story = self._story
        for scope in scopes:
            names = [
                name
                for name in self._names_in(scope.sentence)
                if name.locates or (name.kind and name.use is Use.OTHER and self._is_target(name))
                if story.covers(scope, name.start)
            ]
            # What follows the trigger is nearer to it than what describes its subject.
            focus = scope.focus
            yield from map(self._locate, sorted(names, key=lambda name: name.start < focus))
            for here in _HERE.finditer(self._text, *story.sentences[scope.sentence]):
                if story.covers(scope, here.start()) and self._dateline_town:
                    yield self._dateline_town

    def _is_target(self, name: PlaceName) -> bool:
        """As in "flooded the town of Voi", and unlike "Kent County deputies"."""
        return self._text[max(name.start - 6, 0) : name.start].lower().split()[-1:] == ["of"]

    @cached_property
    def _story_town(self) -> _Found | None:
        """The dateline's town, unless the story is about another country; or the commonest."""
        if town := self._dateline_town:
            lead = (name for sentence in self._story.lead for name in self._names_in(sentence))
            countries = {name.readings[0].country for name in lead if is_well_known(name.readings)}
            return town if not countries or town.where.country in countries else None
        votes: Counter[str] = Counter()
        towns: dict[str, _Found] = {}
        for name in (name for sentence in self._story.top for name in self._told_in(sentence)):
            if (town := self._locate(name)).is_town:
                votes[town.where.name] += 1 + name.locates + is_well_known(name.readings)
                towns.setdefault(town.where.name, town)
        return next((towns[name] for name, count in votes.most_common(1) if count > 1), None)

    @cached_property
    def _is_local(self) -> bool:
        """Whether all that the story tells of happens in or around one town."""
        if not self._story_town or (centre := _spot(self._story_town.where)) is None:
            return False
        sites = (self._locate(name) for name in self._top_names if name.locates)
        return all(
            site.where.country in (None, self._story_town.where.country)
            and (not site.is_town or abs((_spot(site.where) or centre) - centre) < _LOCAL)
            for site in sites
        )

    @cached_property
    def _dateline_name(self) -> PlaceName | None:
        if not (dateline := self._story.dateline):
            return None
        name = name_standing_alone(self._text, *dateline)
        return name if name.readings or name.within else None

    @cached_property
    def _dateline_town(self) -> _Found | None:
        return self._locate(self._dateline_name) if self._dateline_name else None

    @cached_property
    def _top_names(self) -> list[PlaceName]:
        return [name for sentence in self._story.top for name in self._names_in(sentence)]

    @cached_property
    def _clues(self) -> list[Clue]:
        return clues_from(self._text, filter(None, [self._dateline_name, *self._top_names]))

    @cached_property
    def _quarters(self) -> set[str]:
        return {self._words(name) for name in self._top_names if name.is_quarter}

    def _names_in(self, sentence: int) -> list[PlaceName]:
        if sentence not in self._names:
            story = self._story
            start, end = story.sentences[sentence]
            names = find_place_names(self._text, start, end, story.phrases_in(sentence))
            if dateline := story.dateline:
                names = [name for name in names if not dateline.start <= name.start < dateline.end]
            self._names[sentence] = names
        return self._names[sentence]

    def _locate(self, name: PlaceName) -> _Found:
        if name.start not in self._located:
            is_quarter = name.is_quarter or self._words(name) in self._quarters
            where, level = locate(self._text, name, self._clues, is_quarter)
            is_unknown = not (name.kind or where.country)
            is_rough = is_quarter or is_unknown or name.use is Use.BEARING
            self._located[name.start] = _Found(where, level, is_rough)
        return self._located[name.start]

    def _words(self, name: PlaceName) -> str:
        return self._text[name.start : name.end].casefold()


def _best(candidates: Iterable[_Found]) -> _Found | None:
    """The first place, unless it gives way to a later one. A town ends the search."""
    best = None
    for found in candidates:
        if best is None or _improves_on(found, best):
            best = found
        if best.is_town:
            break
    return best


def _improves_on(new: _Found, old: _Found) -> bool:
    """Whether a place lies within the one found so far, or is the town that it is a part of."""
    in_country = None in (new.where.country, old.where.country) or (
        new.where.country == old.where.country
    )
    if old.is_rough and old.level == Level.TOWN:
        here, there = _spot(old.where), _spot(new.where)
        return new.is_town and in_country and (not here or not there or abs(here - there) < _LOCAL)
    if new.level >= old.level or new.is_rough or not in_country:
        return False
    return old.level == Level.COUNTRY or new.where.region in (None, old.where.region)


def _spot(where: Where) -> complex | None:
    """Coordinates as one number, so that a distance in degrees is a difference."""
    if where.latitude is None or where.longitude is None:
        return None
    return complex(where.latitude, where.longitude)
