"""Where an event took place: from its own clauses, and then from the story around them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from patternsmith.language.entities.name_words import COMPANY_WORDS
from patternsmith.language.values.namesakes import Clue, clues_from, locate
from patternsmith.language.values.place_names import (
    bare_name,
    find_place_names,
    name_standing_alone,
)
from patternsmith.language.values.place_words import PlaceName, Use
from patternsmith.language.values.places import Level, is_well_known
from patternsmith.language.values.story import Scope, Story
from patternsmith.patterns.frames import ORG, PLACE, Frame, Phrase
from patternsmith.patterns.values import Where

# The writer's own town.
_HERE = re.compile(r"\b(?:this\s+(?:capital|city|town)|here(?!\s+(?:is|are)))\b", re.IGNORECASE)
_WHERE = re.compile(r"(?:,\s+[A-Z][\w.]+(?:\s[A-Z]\w+)?)?,?\s+(?:where|WHERE)\b")
# Towns within so many degrees of each other make one neighbourhood for a local story.
_LOCAL = 1.0
_MOST_CLUES = 60
_TOGETHER = 120  # In characters.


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

    def of_event(
        self, frames: Sequence[Frame], keywords: Collection[str], is_old: bool, is_the_news: bool
    ) -> Where | None:
        """`is_old` says that the event's date sets it apart from the news of the story."""
        found = _best(self._candidates(frames, keywords, is_old, is_the_news))
        return found.where if found else None

    def _candidates(
        self, frames: Sequence[Frame], keywords: Collection[str], is_old: bool, is_the_news: bool
    ) -> Iterator[_Found]:
        """What each part of the story says, the surest first."""
        story, stated = self._story, list[_Found]()
        for telling in story.tellings(frames, keywords):
            own = list(self._places_in(s for frame in telling for s in story.own_scopes(frame)))
            stated += own
            yield from own
            yield from self._places_in(s for frame in telling for s in story.same_moment(frame))
            yield from self._places_in(story.follow_ups(telling, keywords))
        if not (told := [frame for frame in frames if not story.is_background(frame)]):
            return
        yield from self._places_in(s for frame in told for s in story.next_moment(frame))
        yield from self._objects(told)
        is_in_lead = told[0].sentence in story.lead
        if is_old and not is_in_lead:
            return
        if is_in_lead and not is_old and not any(map(story.involves_another, told)):
            so_far = range(max(told[0].sentence, story.body) + 1)
            in_lead = (name for i in so_far if i in story.lead for name in self._told_in(i))
            yield from (self._locate(name) for name in in_lead if name.locates)
        # "In Colombia" does not mean the city that the story was filed from.
        if any(found.level == Level.COUNTRY for found in stated):
            return
        if is_the_news:
            yield from self._towns(name for i in story.lead for name in self._told_in(i))
        # Further down, a story strays to other places without naming them.
        is_local = (is_the_news or story.is_near_the_top(told)) and self._is_local
        if is_local or (self._dateline_town and (is_the_news or story.is_main(told))):
            yield from filter(None, [self._story_town])
        if is_the_news:
            names = (name for i in self._sentences_with_places for name in self._told_in(i))
            yield from self._towns(name for name in names if name.locates)

    def _towns(self, names: Iterable[PlaceName]) -> Iterator[_Found]:
        """Those on the map."""
        return (town for town in map(self._locate, names) if town.is_town and town.where.country)

    def _objects(self, frames: Sequence[Frame]) -> Iterator[_Found]:
        """The towns that an event is done to: "The storm hit Mobile"."""
        phrases = self._story.document.parse.phrases
        for frame in frames:
            objects = [phrases[place] for place in frame.slots.get("obj", [])]
            spans = {(p.start, p.end) for p in objects if p.name_class == PLACE}
            names = (n for n in self._names_in(frame.sentence) if (n.start, n.end) in spans)
            yield from (found for found in map(self._locate, names) if found.is_town)

    def _told_in(self, sentence: int) -> Iterator[PlaceName]:
        """The names in a sentence, without homes and the sites of what is set apart."""
        for name in self._names_in(sentence):
            if name.locates:
                clause = self._story.clauses(sentence).at(name.start)
                if not self._story.is_apart(sentence, clause):
                    yield name
            elif name.use is Use.OTHER:
                yield name

    def _places_in(self, scopes: Iterable[Scope]) -> Iterator[_Found]:
        story = self._story
        for scope in scopes:
            names = [
                name
                for name in self._names_in(scope.sentence)
                if self._is_antecedent(name, scope)
                or ((name.locates or self._is_target(name)) and story.covers(scope, name.start))
            ]
            # What follows the trigger is nearer to it than what describes its subject.
            focus = scope.focus
            yield from map(self._locate, sorted(names, key=lambda name: name.start < focus))
            for here in _HERE.finditer(self._text, *story.sentences[scope.sentence]):
                if story.covers(scope, here.start()) and self._dateline_town:
                    yield self._dateline_town

    def _is_target(self, name: PlaceName) -> bool:
        """As in "flooded the town of Voi", and unlike "Kent County deputies"."""
        before = self._text[max(name.start - 6, 0) : name.start].lower().split()
        # "The Department of Justice" is on no map.
        is_place = bool(name.readings if name.kind == "department" else name.kind)
        return is_place and name.use is Use.OTHER and before[-1:] == ["of"]

    def _is_antecedent(self, name: PlaceName, scope: Scope) -> bool:
        """As in "fled to Denver, where he was arrested"."""
        where = _WHERE.match(self._text, name.end)
        return bool(where and self._story.covers(scope, where.end() - 1))

    @cached_property
    def _story_town(self) -> _Found | None:
        """The dateline's town, unless the story is about another country; or the commonest."""
        if town := self._dateline_town:
            lead = (name for sentence in self._story.lead for name in self._names_in(sentence))
            countries = {
                self._locate(name).where.country for name in lead if is_well_known(name.readings)
            } - {None}
            return town if not countries or town.where.country in countries else None
        votes: Counter[str] = Counter()
        towns: dict[str, _Found] = {}
        for sentence in self._sentences_with_places:
            for name in self._told_in(sentence):
                if (town := self._locate(name)).is_town:
                    # Once is enough at the very top, and not in passing further down.
                    votes[town.where.name] += 1 + (sentence <= self._story.body)
                    towns.setdefault(town.where.name, town)
        return next((towns[name] for name, count in votes.most_common(1) if count > 1), None)

    @cached_property
    def _is_local(self) -> bool:
        """Whether all that the story tells of happens in or around one town."""
        if not self._story_town or (centre := _spot(self._story_town.where)) is None:
            return False
        names = (name for i in self._sentences_with_places for name in self._names_in(i))
        sites = (self._locate(name) for name in names if name.locates)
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
    def _sentences_with_places(self) -> list[int]:
        """The lead, and those other sentences near the top in which the parser saw a place."""
        seen = {phrase.sentence for phrase in self._place_phrases}
        return [i for i in self._story.top if i in seen or i in self._story.lead]

    @cached_property
    def _place_phrases(self) -> list[Phrase]:
        phrases = self._story.document.parse.phrases
        return [phrase for phrase in phrases if phrase.name_class == PLACE and not phrase.pronoun]

    @cached_property
    def _clues(self) -> list[Clue]:
        """The lead is read closely. Further down, it is enough to go by the parser's classes."""
        names = [name for sentence in self._story.lead for name in self._names_in(sentence)]
        distinct = {phrase.term: phrase for phrase in self._place_phrases[:_MOST_CLUES]}
        names += [bare_name(self._text, phrase.start, phrase.end) for phrase in distinct.values()]
        return clues_from(self._text, filter(None, [self._dateline_name, *names]))

    @cached_property
    def _plain_text(self) -> str:
        return " ".join(self._text.lower().split())

    def _names_in(self, sentence: int) -> list[PlaceName]:
        if sentence not in self._names:
            story = self._story
            start, end = story.sentences[sentence]
            names = find_place_names(self._text, start, end, story.phrases_in(sentence))
            if dateline := story.dateline:
                names = [name for name in names if not dateline.start <= name.start < dateline.end]
            self._names[sentence] = [n for n in names if not self._names_a_body(n, sentence)]
        return self._names[sentence]

    def _names_a_body(self, name: PlaceName, sentence: int) -> bool:
        """As in "the Bank of England" and "Manhattan Cable Inc", and unlike "Zebulon Police"."""
        if name.locates:
            return False
        for phrase in self._story.phrases_in(sentence):
            if phrase.name_class == ORG and phrase.start <= name.start < phrase.end:
                rest = re.findall(r"\w+", self._text[name.end : phrase.end].lower())
                is_head = rest[:1] in ([], ["of"]) and not is_well_known(name.readings)
                if is_head or not COMPANY_WORDS.isdisjoint(rest):
                    return True
        return False

    def _locate(self, name: PlaceName) -> _Found:
        if name.start not in self._located:
            words = " ".join(self._text[name.start : name.end].lower().split())
            is_quarter = name.is_quarter or f"{words} neighbo" in self._plain_text
            where, level = locate(self._text, name, self._clues, is_quarter)
            is_unknown = not (name.kind or where.country)
            is_rough = is_quarter or is_unknown or name.use is Use.BEARING
            self._located[name.start] = _Found(where, level, is_rough)
        return self._located[name.start]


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
    # A name that is on no map may lie anywhere, unless the text gives the two together.
    is_adrift = not new.where.country and abs(new.where.start - old.where.start) > _TOGETHER
    if new.level >= old.level or new.is_rough or is_adrift or not in_country:
        return False
    return old.level == Level.COUNTRY or new.where.region in (None, old.where.region)


def _spot(where: Where) -> complex | None:
    """Coordinates as one number, so that a distance in degrees is a difference."""
    if where.latitude is None or where.longitude is None:
        return None
    return complex(where.latitude, where.longitude)
