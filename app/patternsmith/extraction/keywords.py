"""What a document is about, in a few words, to tell which other documents carry the same news."""

from collections import defaultdict

from patternsmith.language.entities.person_words import could_be_people
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAMES

KEYWORDS = 12
NAME_WORTH = 2
# A mention counts half after so many sentences, since news says first what it is about.
HALVING_SENTENCES = 5


def keywords_of(document: Document) -> list[str]:
    """The heads of the names and things that it mentions most, the weightiest first.

    Words for people are left out: "police" and "man" are in all the news.
    """
    weights: dict[str, float] = defaultdict(float)
    for phrase in document.parse.phrases:
        is_name = phrase.name_class in NAMES
        is_thing = not (phrase.name_class or could_be_people(phrase.head))
        if (is_name or is_thing) and not phrase.pronoun and phrase.head[2:].isalpha():
            worth = NAME_WORTH if is_name else 1
            weights[phrase.head] += worth / (1 + phrase.sentence / HALVING_SENTENCES)
    return sorted(weights, key=lambda head: -weights[head])[:KEYWORDS]
