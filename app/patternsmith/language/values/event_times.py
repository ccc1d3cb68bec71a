"""When an event took place: from its own clauses, and then from the story around them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from patternsmith.language.values.calendar_dates import DAY, MONTH, Viewpoint, calendar_value
from patternsmith.language.values.date_words import DateWords
from patternsmith.language.values.datelines import date_written, is_stamp
from patternsmith.language.values.story import Scope, Story
from patternsmith.patterns.frames import ORG, Frame
from patternsmith.patterns.values import When


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})[\s-]+$", re.IGNORECASE)


_VAGUE = r"(?:\s+(?:early|late|mid))?"
# These set a limit, and do not say when.
_LIMIT = _ending(
    r"(?:since|until|till|by|before|after|through|than|from|every|each|following|previous"
    rf"|as\s+of|born(?:\s+[io]n)?){_VAGUE}"
)
_APPOINTED = _ending(r"(?:set|(?:re)?scheduled|slated|planned)\b[^,;]*\sfor")
_DETERMINER = _ending(rf"(?:an?|the|his|her|its|their){_VAGUE}")
_DURING = _ending(r"(?:in|during)(?:\s+(?:an?|the))?" + _VAGUE)
# What makes a bare "May" or "2008" a date.
_DATING = _ending(
    r"in|during|early|late|mid|effective|(?:end|start|beginning|middle|summer|winter|spring|fall"
    r"|autumn|quarter|half)(?:\s+of)?"
)
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_MODAL = re.compile(r"\s+(?:have|be|not|also)\b", re.IGNORECASE)
# "the 1800 block", "in 2000 homes"
_COUNTED = re.compile(r"\s+block\b|(?<=[1-9]00)\s|(?<=000)\s+[a-z]+s\b", re.IGNORECASE)
# "fled in a 2003 Buick"
_MODEL = re.compile(r"\ba \d{4} [A-Z]+[a-z ]")
# "the sixth this year" counts, and does not date.
_TALLY = re.compile(
    r"\b(?:second|third|(?:four|fif|six|seven|eigh|nin|ten|\d+)th|\d+(?:st|nd|rd)|so\s+far)\b",
    re.IGNORECASE,
)
_COUNTS_FROM_PREVIOUS = ("same_day", "next_day", "later")
# A date this many days before the story is no longer news.
_RECENT = 14


class _Dated(NamedTuple):
    when: When
    modifies_noun: bool
    """As in "the 2008 raid" and "Friday's raid"."""


class EventTimes:
    def __init__(self, story: Story) -> None:
        self._story, self._text = story, story.text
        self._dates: dict[int, list[_Dated]] = {}

    @cached_property
    def _today(self) -> date | None:
        story = self._story
        return date_written(story.text, story.dateline, story.document.source.published)

    def stated(self, frame: Frame) -> When | None:
        if not self._dates_in(frame.sentence):
            return None
        scopes = self._story.own_scopes(frame)
        # In "announced the sale on Monday", Monday may be the day of the announcement.
        own = self._dates_of(scopes, in_reports=frame.pos == "verb")
        return _most_precise(chain(own, self._dates_of(self._story.same_moment(frame))))

    def of_event(
        self, frames: Sequence[Frame], keywords: Collection[str], is_the_news: bool
    ) -> When | None:
        """The first date that the story gives, or a later one that says the same more exactly."""
        candidates = self._candidates(self._datable(frames, keywords), keywords, is_the_news)
        if any(frame.tense == "past" and not frame.planned for frame in frames):
            candidates = (when for when in candidates if not self._is_to_come(when))
        when = _most_precise(candidates, may_place=self._today is not None)
        return when and (self._only_day_in(when) or when)

    def _is_to_come(self, when: When) -> bool:
        """What has happened cannot follow its report, by more than a time zone's day."""
        return bool(self._today and (when.value or "") > str(self._today + timedelta(days=1)))

    def _datable(self, frames: Sequence[Frame], keywords: Collection[str]) -> list[Frame]:
        """Without the further mentions that tell of an old affair: "was also jailed in 2009"."""
        central = self._story.central(frames, keywords)
        return [
            frame
            for frame in frames
            if frame.trigger == frames[0].trigger
            or frame in central
            or not (keywords and self.is_old([frame]))
        ]

    def _only_day_in(self, month: When) -> When | None:
        """For "the February raid", the one day of February that the story goes on to give."""
        if len(month.value or "") != MONTH or not self._today:
            return None
        if self._today.isoformat()[:MONTH] == month.value:
            return None
        days = {when.value: when for when in reversed(self._told) if _is_within(when, month)}
        return next(iter(days.values())) if len(days) == 1 else None

    def _candidates(
        self, frames: Sequence[Frame], keywords: Collection[str], is_the_news: bool
    ) -> Iterator[When]:
        """What each part of the story says, the surest first."""
        story = self._story
        is_news = any(when and self._is_recent(when) for when in map(self.stated, frames))
        for telling in story.tellings(frames, keywords):
            # "She was arrested in 2008" does not date "she was detained on Wednesday".
            if is_news and telling[0] not in frames and self.is_old(telling):
                continue
            yield from filter(None, map(self.stated, telling))
            yield from self._dates_of(story.follow_ups(telling, keywords), in_reports=True)
        told = [frame for frame in frames if not story.is_background(frame)]
        if all(story.clause_of(frame).future or frame.planned for frame in told):
            return
        next_moments = list(self._dates_of(s for frame in told for s in story.next_moment(frame)))
        yield from filter(self._is_recent, next_moments)
        is_sequel = any(map(story.involves_another, story.central(told, keywords)))
        if is_sequel or all(map(story.involves_another, told)):
            return
        if not all(map(self._is_recent, next_moments)):
            return
        if story.is_near_the_top(told):
            yield from filter(None, [self._story_day])
        if is_the_news:
            yield from islice(filter(self._is_recent, self._told), 1)

    def is_old(self, frames: Sequence[Frame]) -> bool:
        """Whether an event's own date sets it apart from the news of the story."""
        stated = (self.stated(frame) for frame in frames)
        return any(when and not self._is_recent(when) for when in stated)

    @cached_property
    def _story_day(self) -> When | None:
        """The one recent day that the story tells of, leaving out reports and plans.

        A story of several days leaves it open which of them an undated event belongs to.
        """
        news = [when for when in self._told if self._is_recent(when)]
        # An older date is background, unless the story leads with it.
        if not news or news[0] is not self._told[0]:
            return None
        return news[0] if all(when.value == news[0].value for when in news) else None

    @cached_property
    def _told(self) -> list[When]:
        """The dates near the top of the story, without those of reports and plans."""
        told = []
        for sentence in self._story.top:
            for when, modifies_noun in self._dates_in(sentence):
                clause = self._story.clauses(sentence).at(when.start)
                if not clause.future and (modifies_noun or not clause.is_report):
                    told.append(when)
        return told

    def _is_recent(self, when: When) -> bool:
        if when.value is None:
            return not re.search("month|year", when.text, re.IGNORECASE)
        if len(when.value) < DAY:
            return "week" in when.text.lower()
        return not self._today or (self._today - date.fromisoformat(when.value)).days <= _RECENT

    def _dates_of(self, scopes: Iterable[Scope], in_reports: bool = False) -> Iterator[When]:
        """The dates in each scope, those nearest to its trigger first."""
        for scope in scopes:
            found = [
                (abs(dated.when.start - scope.focus), dated.when)
                for dated in self._dates_in(scope.sentence)
                if self._story.covers(scope, dated.when.start)
                and self._tells_of(scope, dated, in_reports)
            ]
            yield from (when for _, when in sorted(found, key=itemgetter(0)))

    def _tells_of(self, scope: Scope, dated: _Dated, in_reports: bool) -> bool:
        start, end = dated.when.start, dated.when.end
        if not dated.modifies_noun:
            before_verb = scope.clause.verbs and start < scope.end <= scope.clause.verbs[0].start
            return in_reports or not scope.clause.is_report or bool(before_verb)
        # "Friday's raid", "Friday's raid killed two" and "died in Friday's raid", but not
        # "condemned Friday's raid".
        is_just_before = end <= scope.focus and len(self._text[end : scope.focus].split()) <= 4
        return is_just_before or self._follows(_DURING, start)

    def _dates_in(self, sentence: int) -> list[_Dated]:
        if sentence in self._dates:
            return self._dates[sentence]
        found: list[_Dated] = []
        year = None
        for words in self._story.date_words(sentence):
            if not self._is_date(words, sentence):
                continue
            future = self._story.clauses(sentence).at(words.start).future
            previous = self._previous(words, found, sentence)
            value = calendar_value(words, Viewpoint(self._today, future, previous, year))
            year = int(value[:4]) if value and "year" in words.parts else year
            modifies_noun = bool(_POSSESSIVE.match(self._text, words.end)) or (
                self._follows(_DETERMINER, words.start) and words.form != "day_month"
            )
            when = When(value, words.text, words.start, words.end)
            found.append(_Dated(when, modifies_noun))
        self._dates[sentence] = found
        return found

    def _previous(self, words: DateWords, found: list[_Dated], sentence: int) -> str | None:
        """The date that "the next day" counts from, in this sentence or the one before."""
        if words.form not in _COUNTS_FROM_PREVIOUS:
            return None
        if not found and sentence:
            earlier = self._story.date_words(sentence - 1)
            # A long chain of such dates would drift, so only a plain date is counted from.
            if not any(other.form in _COUNTS_FROM_PREVIOUS for other in earlier):
                found = self._dates_in(sentence - 1)
        return found[-1].when.value if found else None

    def _is_date(self, words: DateWords, sentence: int) -> bool:
        """Whether words in the form of a date say when something in the story happened."""
        text, parts, dateline = self._text, words.parts, self._story.dateline
        if (dateline and dateline.start <= words.start < dateline.end) or is_stamp(text, words):
            return False
        # "set a hearing for March 4" dates no setting.
        start, _ = self._story.sentences[sentence]
        if _APPOINTED.search(text, max(start, words.start - 60), words.start):
            return bool(self._story.clauses(sentence).at(words.start).future)
        if self._follows(_LIMIT, words.start) or self._is_in_name(words, sentence):
            return False
        # "2 may have died", "the next march"
        if parts.get("month") in ("may", "march", "mar") and (
            parts["month"] in words.text
            or (words.text.upper().endswith("MAY") and _MODAL.match(text, words.end))
        ):
            return False
        # "in the last year" is a length of time.
        if words.form == "period":
            is_tally = parts["which"] == "this" and _TALLY.search(text, start, words.start)
            return not is_tally and not self._follows(_DETERMINER, words.start)
        if words.form == "year" and (
            _COUNTED.match(text, words.end) or _MODEL.match(text, max(words.start - 2, 0))
        ):
            return False
        if words.form == "year" or (words.form == "month" and len(parts) == 1):
            return self._follows(_DATING, words.start) or self._follows(_DETERMINER, words.start)
        return True

    def _is_in_name(self, words: DateWords, sentence: int) -> bool:
        """As in "the Sunday Times", "USA Today" and "the Mail on Sunday"."""
        for phrase in self._story.phrases_in(sentence):
            if phrase.name_class == ORG and phrase.start <= words.start < phrase.end:
                return phrase.end > words.end or words.text == "Today" or " on " in phrase.term
        return False

    def _follows(self, pattern: re.Pattern[str], position: int) -> bool:
        return bool(pattern.search(self._text, max(position - 24, 0), position))


def _most_precise(candidates: Iterable[When], may_place: bool = False) -> When | None:
    """The first, unless a later one says the same more exactly. A day ends the search.

    If the story's dates `may_place` it on the calendar, words with no value give way too.
    """
    best = None
    for when in candidates:
        if best is None or _is_within(when, best) or (may_place and when.value and not best.value):
            best = when
        if len(best.value or "") == DAY:
            break
    return best


def _is_within(finer: When, rough: When) -> bool:
    if not rough.value or not finer.value:
        return False
    return len(finer.value) > len(rough.value) and finer.value.startswith(rough.value)
