"""Link each short name and acronym to its fullest mention, and give each name one class."""

import re
from collections import Counter

from patternsmith.language.entities.name_classes import CERTAIN, LABELLED, Name
from patternsmith.language.entities.name_words import (
    LEGAL_FORMS,
    NAME_PARTICLES,
    ORG_WORDS,
    PERSON_SUFFIXES,
)
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.cleaning import find_asides
from patternsmith.language.text.lexicon import FUNCTION_WORDS
from patternsmith.patterns.frames import ORG, PERSON, PLACE, Phrase

Words = tuple[str, ...]

_SYMBOL = re.compile(r"([A-Z][A-Z0-9-]*)(?![A-Za-z]*\s?:)")
_UNCOUNTED = FUNCTION_WORDS | NAME_PARTICLES
# A book-length text has too many names to compare each with all that share a word.
_MOST_RIVALS = 50


class _Entity:
    """The mentions that are spelled alike."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.stem = _stem(words)
        self.tokens: list[int] = []
        self.votes: Counter[str] = Counter()
        self.in_body = False
        self.fullest = self

    @property
    def name_class(self) -> str:
        return max(self.votes, key=lambda kind: (bool(kind) * self.votes[kind], kind))


def link_names(
    t: Tokens, names: dict[int, Name], phrases: list[Phrase], place: dict[int, int]
) -> None:
    entities = _group(t, names)
    _link_short_names(t, entities)
    for entity in entities.values():
        if entity.fullest is not entity:
            entity.fullest.votes.update(entity.votes)
    for entity in entities.values():
        fullest = entity.fullest
        full = place[next((i for i in fullest.tokens if not _in_headline(t, i)), fullest.tokens[0])]
        phrases[full].name_class = fullest.name_class
        for i in entity.tokens:
            refer(phrases[place[i]], phrases, full)
    _link_acronyms(t, entities, phrases, place)


def refer(phrase: Phrase, phrases: list[Phrase], target: int) -> None:
    """Make a phrase stand for the same thing as another."""
    phrase.entity = phrases[target].entity
    full = phrases[phrase.entity]
    phrase.head, phrase.term, phrase.name_class = full.head, full.term, full.name_class


def _stem(words: Words) -> Words:
    end = len(words)
    while end > 1 and (words[end - 1] in LEGAL_FORMS or words[end - 1] in PERSON_SUFFIXES):
        end -= 1
    return words[:end]


def _in_headline(t: Tokens, i: int) -> bool:
    return t.sentence[i] in t.recased and len(t.recased) < len(t.sentences)


def _group(t: Tokens, names: dict[int, Name]) -> dict[Words, _Entity]:
    entities: dict[Words, _Entity] = {}
    for i, name in names.items():
        if name.words:
            entity = entities.get(name.words) or entities.setdefault(
                name.words, _Entity(name.words)
            )
            entity.tokens.append(i)
            in_headline = _in_headline(t, i)
            entity.votes[name.name_class] += 1 if in_headline else name.evidence
            entity.in_body |= not in_headline
    return entities


def _link_short_names(t: Tokens, entities: dict[Words, _Entity]) -> None:
    """Longer names are settled first, so that a short one can follow them to the fullest."""
    holding: dict[str, list[_Entity]] = {}
    for entity in sorted(entities.values(), key=lambda e: (not e.in_body, -len(e.words))):
        rivals = holding.get(entity.words[0], [])[:_MOST_RIVALS]
        if fuller := [other for other in rivals if _shortens(t, entity, other)]:
            entity.fullest = _likeliest(entity, fuller).fullest
        for word in {*entity.words, *_initials(entity)}:
            holding.setdefault(word, []).append(entity)


def _likeliest(short: _Entity, fuller: list[_Entity]) -> _Entity:
    """The name that lacks only its legal form, else the first that the text introduced."""
    return min(fuller, key=lambda full: (full.stem != short.words, full.tokens[0]))


def _initials(entity: _Entity) -> set[str]:
    if len(entity.words) < 2 or entity.name_class == PERSON:
        return set()
    spellings = (
        "".join(word[0] for word in words if keep_all or word not in _UNCOUNTED)
        for words in (entity.words, entity.stem)
        for keep_all in (True, False)
    )
    return {spelling for spelling in spellings if len(spelling) > 1}


def _shortens(t: Tokens, short: _Entity, full: _Entity) -> bool:
    words, kind = short.words, full.name_class
    if len(words) == 1 and words[0] not in full.words and words[0] in _initials(full):
        return t.word[short.tokens[0]].isupper() or len(words[0]) > 3
    if _is_surname(t, short, full):
        full.votes[PERSON] += 3 * LABELLED
        return True
    if kind == PLACE or len(short.stem) > len(full.stem):
        return False
    # "Norvex Corp" is "Norvex Corporation", but "Norvex Ltd" is another company.
    if short.stem != words and kind == ORG:
        return short.stem == full.stem and full.words[-1].startswith(words[-1])
    if words == full.stem:
        return True
    if kind == PERSON:
        remaining = iter(full.words)
        return short.votes[ORG] < CERTAIN and all(word in remaining for word in words)
    if words != full.words[: len(words)]:
        return False
    # "Texas" is no short form of "Texas Instruments", unless it does what companies do.
    if short.name_class == PLACE:
        return (
            full.votes[ORG] >= CERTAIN
            and all(t.dep[i] != "pobj" and t.dep[i] != "compound" for i in short.tokens)
            and full.tokens[0] < short.tokens[-1]
        )
    return short.votes[PERSON] < CERTAIN and (kind == ORG or short.name_class == kind)


def _is_surname(t: Tokens, short: _Entity, full: _Entity) -> bool:
    """Only a person is named in full, and then speaks or acts under the last word alone."""
    return (
        short.words == full.words[-1:]
        and len(full.words) in (2, 3, 4)
        and full.votes[ORG] < CERTAIN // 2
        and not (short.name_class == full.name_class == PLACE)
        and short.words[0] not in ORG_WORDS
        and not t.word[short.tokens[0]].isupper()
        and any(
            t.dep[i] in ("nsubj", "nsubjpass") and t.lower[i - 1] != "the" for i in short.tokens
        )
        and not any(t.lower[i - len(full.words)] == "the" for i in full.tokens)
    )


def _link_acronyms(
    t: Tokens, entities: dict[Words, _Entity], phrases: list[Phrase], place: dict[int, int]
) -> None:
    defined = _definitions(t, entities, phrases, place)
    for entity in entities.values():
        full = defined.get("".join(entity.words))
        if full is None or entity.fullest is not entity or entity.name_class == PLACE:
            continue
        if all(phrases[full].entity != place[i] for i in entity.tokens):
            for i in entity.tokens:
                refer(phrases[place[i]], phrases, full)


def _definitions(
    t: Tokens, entities: dict[Words, _Entity], phrases: list[Phrase], place: dict[int, int]
) -> dict[str, int]:
    """The phrase that each acronym or ticker stands for, whatever its letters."""
    defined: dict[str, int] = {}
    # "National Liberation Army (ELN)", "Norvex Corp <NVX>"
    if matches := list(find_asides(t.text)):
        ending_at = {phrase.end: i for i, phrase in enumerate(phrases)}
        for match in matches:
            before = t.text[max(match.start() - 20, 0) : match.start()]
            end = match.start() - len(before) + len(before.rstrip().rstrip('"”'))
            if end in ending_at and (short := _SYMBOL.search(match[0])):
                defined.setdefault(short[1].lower().replace("-", ""), ending_at[end])
    # "ELN (National Liberation Army)"
    for entity in entities.values():
        if len(entity.words) > 1 and entity.name_class != PLACE:
            for i in entity.tokens:
                opening = next((j for j in range(i, max(i - 12, 0), -1) if t.word[j] == "("), None)
                if (
                    opening
                    and t.word[opening - 1].isupper()
                    and t.start[opening + 1] == phrases[place[i]].start
                ):
                    defined.setdefault(t.lower[opening - 1], place[i])
    return defined
