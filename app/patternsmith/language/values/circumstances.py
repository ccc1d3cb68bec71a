"""When and where the events of a document took place, and the same as an analyst types them."""

import re
from collections.abc import Collection, Sequence
from datetime import date

from msgspec.structs import replace

from patternsmith.language.values.calendar_dates import DAY, Viewpoint, calendar_value
from patternsmith.language.values.date_words import find_date_words
from patternsmith.language.values.event_places import EventPlaces
from patternsmith.language.values.event_times import EventTimes
from patternsmith.language.values.namesakes import clues_from, locate
from patternsmith.language.values.place_names import name_standing_alone
from patternsmith.language.values.story import Story
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame
from patternsmith.patterns.values import When, Where

_YEAR_AND_MONTH = re.compile(r"[12]\d{3}-(?:0[1-9]|1[0-2])")


class Circumstances:
    """Making one costs nothing: a sentence is read when it is first needed.

    `stated_when` and `stated_where` give only what a mention's own clause says, so they can tell
    two occurrences apart. `when` and `where` take all of an event's mentions, in the order of the
    text, and turn to the story around them where those are silent. Their `keywords` are the
    analyst's own lemmas for this kind of event, such as the triggers of its seeds. Mentions with
    those words are asked first, since others may tell of a sequel: "resigned on Monday" comes
    before "left on Friday".
    """

    def __init__(self, document: Document) -> None:
        story = Story(document)
        self._times, self._places = EventTimes(story), EventPlaces(story)

    def stated_when(self, frame: Frame) -> When | None:
        return self._times.stated(frame)

    def stated_where(self, frame: Frame) -> Where | None:
        return self._places.stated(frame)

    def when(
        self, frames: Sequence[Frame], keywords: Collection[str] = (), is_the_news: bool = False
    ) -> When | None:
        """An event that `is_the_news` may take the first recent day that its story tells of."""
        return self._times.of_event(frames, keywords, is_the_news)

    def where(
        self, frames: Sequence[Frame], keywords: Collection[str] = (), is_the_news: bool = False
    ) -> Where | None:
        return self._places.of_event(frames, keywords, self._times.is_old(frames), is_the_news)


def when_typed(text: str, published: date | None = None) -> When | None:
    """A typed date such as "2017-03-07", "March 2017" or "Tuesday", which counts from `published`.

    It is None unless all of the text is one date that is beyond doubt: "3/7/2017" is not.
    Typed words stand nowhere in the document, so `start` and `end` are 0.
    """
    typed = " ".join(text.split())
    bare = re.sub(r"^(?:on|in) |\.$", "", typed, flags=re.IGNORECASE)
    if _YEAR_AND_MONTH.fullmatch(bare):
        return When(bare, typed, 0, 0)
    words = next(find_date_words(bare, 0, len(bare)), None)
    if not words or words.text != bare:
        return None
    value = calendar_value(words, Viewpoint(None if words.form == "figures" else published))
    if not value or (words.form == "figures" and len(value) < DAY):
        return None
    return When(value, typed, 0, 0)


def where_typed(text: str) -> Where | None:
    """A typed place such as "Paris" or "Paris, Texas". It is None only where there is no name.

    A name that the gazetteer lacks, or that leaves several places equally likely, is kept with no
    coordinates. Typed words stand nowhere in the document, so `start` and `end` are 0.
    """
    typed = " ".join(text.split())
    spelled = typed.title() if typed.islower() else typed
    parts = re.finditer(r"\w(?:[^,(]*[^,()\s])?", spelled)
    names = [name_standing_alone(spelled, *part.span(), len(spelled)) for part in parts]
    if not names:
        return None
    where, _ = locate(spelled, names[0], clues_from(spelled, names[1:]))
    return replace(where, text=typed, start=0, end=0)
