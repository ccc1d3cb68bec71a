import pytest

from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.documents import Document


class Reading(Document):
    def phrase(self, words):
        """The last phrase that is spelled so."""
        return [p for p in self.parse.phrases if self.text_of(p) == words][-1]

    def frame(self, trigger):
        return next(frame for frame in self.parse.frames if frame.trigger == trigger)

    def fillers(self, frame, slot):
        """The text of each filler's full mention."""
        phrases = (self.parse.phrases[place] for place in frame.slots.get(slot, []))
        return [self.text_of(self.full_mention(phrase)) for phrase in phrases]

    def referent(self, words):
        return self.text_of(self.full_mention(self.phrase(words)))

    def sentences(self):
        return [self.text[start:end] for start, end in self.parse.sentences]


@pytest.fixture(scope="session")
def read():
    def reading(text, parse=None):
        return Reading("", text, parse=parse or parse_texts([text])[0])

    return reading
