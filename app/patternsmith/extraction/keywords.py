"""What a document is about, in a few words, to tell which other documents carry the same news."""

from collections import defaultdict
from sys import intern

from patternsmith.language.entities.person_words import could_be_people
from patternsmith.language.text.word_lists import FUNCTION_WORDS
from patternsmith.patterns.documents import WORD, Document
from patternsmith.patterns.frames import NAMES

KEYWORDS = 20
NAME_WORTH, TITLE_WORTH = 1.5, 2
# A mention counts half after so many sentences, since news says first what it is about.
HALVING_SENTENCES = 5


def keywords_of(document: Document) -> list[str]:
    """The words for the names and things that it mentions most, the weightiest first.

    Words for people are left out: "police" and "man" are in all the news.
    """
    weights: dict[str, float] = defaultdict(float)
    for phrase in document.parse.phrases:
        is_name = phrase.name_class in NAMES
        is_thing = not (phrase.name_class or could_be_people(phrase.head))
        if (is_name or is_thing) and not phrase.pronoun:
            worth = (NAME_WORTH if is_name else 1) / (1 + phrase.sentence / HALVING_SENTENCES)
            for word in dict.fromkeys(WORD.findall(f"{phrase.term} {phrase.head}")):
                weights[word] += worth
    for word in WORD.findall(document.source.title.lower()):
        for form in weights.keys() & {word, word.removesuffix("s")}:
            weights[form] += TITLE_WORTH
    words = (word for word in weights if word[2:] and word not in FUNCTION_WORDS)
    # A large table holds the same words many thousand times.
    return list(map(intern, sorted(words, key=lambda word: -weights[word])[:KEYWORDS]))
