"""Group a document's names by spelling, and say which spelling may be short for which."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from patternsmith.language.entities.known_names import is_first_name
from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.name_classes import CERTAIN
from patternsmith.language.entities.name_words import (
    LEGAL_FORMS,
    NAME_PARTICLES,
    ORG_PARTS,
    ORG_WORDS,
    PERSON_SUFFIXES,
    PUBLIC_BODIES,
    TRADES,
)
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import FUNCTION_WORDS, word_set
from patternsmith.patterns.frames import ORG, PERSON, PLACE

Words = tuple[str, ...]

_NOT_IN_INITIALS = FUNCTION_WORDS | NAME_PARTICLES
_SAY_LITTLE = (
    ORG_WORDS
    | TRADES
    | word_set(
        "motor motors brothers pharmaceuticals foods stores energy capital financial international"
    )
)
_OWNERSHIP = ORG_PARTS | {"parent", "owned", "owns", "owner", "branch"}


@dataclass(eq=False)
class Spelling:
    """The mentions that are spelled alike."""

    words: Words
    mentions: list[int] = field(default_factory=list)
    in_body: list[int] = field(default_factory=list)
    """The mentions that are not in a headline."""
    votes: Counter[str] = field(default_factory=Counter)
    """The weight of the evidence for each class."""

    @property
    def name_class(self) -> str:
        return max(self.votes, key=lambda kind: (bool(kind) * self.votes[kind], kind))

    @property
    def first(self) -> int:
        return (self.in_body or self.mentions)[0]

    @cached_property
    def stem(self) -> Words:
        """The words without a legal form or a suffix such as "Jr"."""
        words, end = self.words, len(self.words)
        while end > 1 and (words[end - 1] in LEGAL_FORMS or words[end - 1] in PERSON_SUFFIXES):
            end -= 1
        return words[:end]

    @cached_property
    def initials(self) -> set[str]:
        if len(self.words) < 2 or self.name_class == PERSON:
            return set()
        spellings = (
            "".join(word[0] for word in words if keep_all or word not in _NOT_IN_INITIALS)
            for words in (self.words, self.stem)
            for keep_all in (True, False)
        )
        return {spelling for spelling in spellings if len(spelling) > 1}

    @property
    def is_company(self) -> bool:
        """Whether a legal form or a ticker shows it."""
        return self.votes[ORG] >= CERTAIN * len(self.in_body or self.mentions) / 2 and (
            PUBLIC_BODIES.isdisjoint(self.words[-1:]) and self.votes[ORG] >= CERTAIN
        )


def group_by_spelling(m: Mentions) -> list[Spelling]:
    spellings: dict[Words, Spelling] = {}
    for i, name in m.names.items():
        if name.words:
            if name.words not in spellings:
                spellings[name.words] = Spelling(name.words)
            spelling = spellings[name.words]
            spelling.mentions.append(i)
            if in_headline(m.t, i):
                spelling.votes[name.name_class] += 1
            else:
                spelling.votes[name.name_class] += name.evidence
                spelling.in_body.append(i)
    # The parser often takes a famous person for an organisation, but seldom the other way round.
    for spelling in spellings.values():
        is_personal = len(spelling.words) in (2, 3) and is_first_name(spelling.words[0])
        if is_personal and spelling.votes[PERSON]:
            spelling.votes[PERSON] *= 3
    return list(spellings.values())


def in_headline(t: Tokens, i: int) -> bool:
    sentence = t.sentence[i]
    if sentence == 0 and len(t.sentences) > 1:
        last = t.sentences[0][1] - 1
        if t.word[last][-1] != "." and "\n" in t.text[t.end[last] : t.start[last + 1]]:
            return True
    return sentence in t.recased and len(t.recased) < len(t.sentences)


def may_shorten(m: Mentions, short: Spelling, full: Spelling) -> bool:
    words, kind = short.words, full.name_class
    if len(words) == 1 and words[0] not in full.words and words[0] in full.initials:
        # Two letters match by chance too often to be trusted before the name is given.
        is_safe = len(words[0]) > 2 or full.first < short.first or kind == PLACE
        return is_safe and m.t.word[short.mentions[0]].isupper()
    if kind == PLACE or len(short.stem) > len(full.stem):
        return False
    # "MPs" are not only the "Tory MPs".
    written = m.t.word[short.first]
    if written.endswith("s") and written[:-1].isupper():
        return False
    if kind == PERSON:
        return _may_shorten_person(short, full)
    # "Norvex Corp" is "Norvex Corporation", but "Norvex Ltd" is another company.
    if short.stem != words and kind == ORG:
        return short.stem == full.stem and full.words[-1].startswith(words[-1])
    if words == full.stem:
        return True
    return kind == ORG and words == full.words[: len(words)] and _may_open(m, short, full)


def shows_surname(t: Tokens, short: Spelling, full: Spelling) -> bool:
    """Only a person is named in full, and then speaks or acts under the last word alone."""
    return (
        short.words == full.words[1:][-1 - (short.words[0] in NAME_PARTICLES) :]
        and len(full.words) in (2, 3, 4)
        and full.votes[ORG] < CERTAIN // 2
        and not (short.name_class == PLACE and full.name_class != PERSON)
        and "of" not in full.words
        and short.words[0] not in ORG_WORDS
        and not t.word[short.mentions[0]].isupper()
        and not re.match(r"[A-Z]{3}", t.word[full.first - len(full.words) + 1])
        and any(
            t.dep[i] in ("nsubj", "nsubjpass") and t.lower[i - 1] != "the" for i in short.mentions
        )
        and not any(t.lower[i - len(full.words)] == "the" for i in full.mentions)
    )


def _may_shorten_person(short: Spelling, full: Spelling) -> bool:
    remaining = iter(full.words)
    if short.is_company or not all(word in remaining for word in short.words):
        return False
    # "David Brandt" beside "David Brandt Jr." is as likely to be the father.
    if short.stem == short.words and full.stem != full.words:
        return len(short.words) == 1 or not short.in_body
    # "Jordan" as a place is no first name.
    if short.words[-1] == full.stem[-1]:
        return True
    is_strange = short.words == full.words[:1] and not is_first_name(short.words[0])
    return short.name_class != PLACE and not (is_strange and short.name_class == ORG)


def _may_open(m: Mentions, short: Spelling, full: Spelling) -> bool:
    """Whether the first words of an organisation's name stand for all of it."""
    t = m.t
    # A name is shortened only after it is given: an earlier "Norvex" is not "Norvex Energy".
    if (short.in_body and short.first < full.first) or _is_owner(m, short, full):
        return False
    # "Texas" is no short form of "Texas Instruments", unless it does what companies do.
    if short.name_class == PLACE:
        return full.is_company and all(t.dep[i] not in ("pobj", "compound") for i in short.mentions)
    if full.is_company:
        return short.votes[PERSON] < CERTAIN
    # "UN Security Council" and "Senate Finance Committee" are parts of the UN and the Senate.
    is_whole_body = t.word[short.first].isupper() or short.words[-1] in PUBLIC_BODIES
    is_person = short.name_class == PERSON and (
        short.votes[PERSON] >= CERTAIN or (len(short.words) > 1 and is_first_name(short.words[0]))
    )
    if is_whole_body or is_person or not PUBLIC_BODIES.isdisjoint(full.words):
        return False
    # "Goldman Sachs" and "Norvex Motors" may be shortened, but "Norvex Maps" is a product.
    dropped = full.words[len(short.words) :]
    return len(short.words) > 1 or all(
        word in _SAY_LITTLE or not m.lexicon.is_common(word) for word in dropped
    )


def _is_owner(m: Mentions, short: Spelling, full: Spelling) -> bool:
    """As in "Norvex Energy, a unit of Norvex" and "its parent, Norvex"."""
    t = m.t
    shared = {t.sentence[i] for i in full.mentions}
    for i in short.in_body:
        first, after = t.sentences[t.sentence[i]]
        if t.sentence[i] in shared and not _OWNERSHIP.isdisjoint(t.lower[first:after]):
            return True
        if "parent" in t.lower[max(m.names[i].first - 3, first) : m.names[i].first]:
            return True
    return False
