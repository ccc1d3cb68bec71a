"""Topics: what a card asks about. One that was answered is not raised again."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from patternsmith.patterns.pattern import Data, Pattern


class WordTopic(Data):
    """Whether a word belongs to a class."""

    word: str
    class_name: str


class DocumentTopic(Data):
    """Whether a document is relevant."""

    doc: str


class EventTopic(Data):
    """Whether an event is right."""

    event: str


class Claim(Data):
    """That something which a document mentions fills a role."""

    doc: str
    predicate: str
    role: str
    start: int
    end: int
    """The characters of its first mention, which outlive any parse."""


# Logs of schema 0003 hold their topics as text, in these forms.
_PATTERN_KEY = (
    r"(?:verb (?P<verb>.+?)|noun (?P<noun>.+?))\((?P<slots>(?:[a-z ]+=.+)?)\)"
    r"(?: (?P<voice>active|passive))?(?: infinitive=(?P<infinitive>\S+))?"
    r"(?: governor=(?P<governor>.+))?"
)
_TEXT_FORMS = (
    r"document (?P<doc>.*)",
    r"claim (?P<predicate>.+?)\.(?P<role>.+?)=(?P<start>\d+)-(?P<end>\d+) in (?P<doc>.*)",
    r"word (?P<word>.+?) for (?P<class_name>C-.+)",
    _PATTERN_KEY,
)


def _from_text(topic: object) -> object:
    forms = _TEXT_FORMS if isinstance(topic, str) else ()
    for found in filter(None, (re.fullmatch(form, str(topic), re.DOTALL) for form in forms)):
        fields = found.groupdict()
        if "slots" not in fields:
            return fields
        slots = filter(None, re.split(r", (?=[a-z ]+=)", fields["slots"]))
        return fields | {"slots": dict(slot.split("=", 1) for slot in slots)}
    return topic


Topic = Annotated[
    Pattern | WordTopic | Claim | DocumentTopic | EventTopic, BeforeValidator(_from_text)
]
PatternTopic = Annotated[Pattern, BeforeValidator(_from_text)]
