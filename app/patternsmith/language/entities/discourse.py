"""What came before a pronoun: who was mentioned, how prominently, and who was speaking."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.people import Person, person_of
from patternsmith.language.entities.person_words import gender_of_noun
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT

SUBJECTS = ("nsubj", "nsubjpass")
# How prominent a mention is in its sentence. BURIED is a possessor, or the noun after "of".
SUBJECT, OBJECT, OBLIQUE, BURIED = range(4)
SAYING = word_set(
    """say tell add admit deny claim write explain insist argue note warn confirm announce state
    report recall stress suggest tweet continue declare acknowledge comment reply ask allege"""
)
_PROMINENCE = {
    **dict.fromkeys((*SUBJECTS, "ROOT"), SUBJECT),
    **dict.fromkeys(("dobj", "dative"), OBJECT),
    "pobj": OBLIQUE,
    "poss": BURIED,
}
_AMOUNTS = (DATE, MONEY, NUMBER, PERCENT)
_QUOTATION = re.compile(r'(?:“|"(?<![^\s(\[:?]")(?=\S))(?:(?!\n\s*\n)[^"“”]){1,1500}')
# No sentence that people write has more mentions, but a list may have thousands.
_MOST_MENTIONS = 40


class Discourse:
    def __init__(self, m: Mentions) -> None:
        self.m, self.t = m, m.t
        self._people: dict[int, Person] = {}
        self._candidates: dict[int, list[int]] = {}
        self._in_sentence: dict[int, list[int]] = defaultdict(list)
        self.named: dict[int, list[int]] = defaultdict(list)
        """The names that lead to each entity."""
        for i, phrase in zip(m.token, m.phrases, strict=True):
            self._in_sentence[phrase.sentence].append(i)
        for i in m.names:
            self.named[m.entity(i)].append(i)

    def candidates(self, sentence: int, before: int | None = None) -> list[int]:
        """The mentions in a sentence that a later word could refer back to."""
        if sentence not in self._candidates:
            found = self._in_sentence.get(sentence, ())
            self._candidates[sentence] = [i for i in found if self._can_be_referred_to(i)]
        found = self._candidates[sentence][:_MOST_MENTIONS]
        return found if before is None else [i for i in found if i < before]

    def _can_be_referred_to(self, i: int) -> bool:
        t = self.t
        if self.m.phrase(i).name_class in _AMOUNTS:
            return False
        if i in self.m.names:
            return t.dep[i] not in ("compound", "nmod", "amod")
        # "resigned as chairman" and "Ruiz, a lawyer," bring in nobody new.
        role = self.role_holder(i)
        is_role = t.dep[i] == "appos" or t.lower[t.head[role]] == "as"
        return t.dep[role] in _PROMINENCE and not is_role

    def role_holder(self, i: int) -> int:
        """The token that carries the grammatical role of a list or an apposition."""
        t = self.t
        while t.dep[i] in ("conj", "appos") and t.head[i] != i and t.tag[t.head[i]][0] != "V":
            i = t.head[i]
        return i

    def prominence(self, i: int) -> int:
        t, i = self.t, self.role_holder(i)
        if t.dep[i] == "pobj" and t.lower[t.head[i]] == "of":
            return BURIED
        return _PROMINENCE.get(t.dep[i], OBLIQUE)

    def distinct(self, mentions: list[int]) -> list[int]:
        """The most prominent mention of each entity, with the most prominent entity first."""
        best: dict[int, int] = {}
        for i in sorted(mentions, key=self.prominence):
            best.setdefault(self.m.entity(i), i)
        return list(best.values())

    def person(self, i: int) -> Person:
        """What the whole document shows of the person that a mention stands for."""
        m, entity = self.m, self.m.entity(i)
        if entity not in self._people:
            if entity in self.named:
                self._people[entity] = person_of(m, self.named[entity])
            else:
                noun = m.phrases[entity].head
                self._people[entity] = Person(gender_of_noun(noun), titles={noun})
        return self._people[entity]

    def members(self, i: int) -> list[int]:
        """The entities of "Norvex and Quillon", or of a "they" for them. One alone gives none."""
        t, m = self.t, self.m
        if m.place[i] in m.pairs:
            return m.pairs[m.place[i]]
        listed = [i]
        for member in listed:
            listed += [j for j in t.children[member] if j in m.place and self._is_listed(j)]
        entities = list(dict.fromkeys(map(m.entity, listed)))
        is_joined = any(t.lower[j] == "and" for member in listed for j in t.children[member])
        return entities if len(entities) > 1 and is_joined else []

    def _is_listed(self, i: int) -> bool:
        """The parser often takes the first comma of a list for an apposition."""
        t = self.t
        is_between_names = i in self.m.names and t.head[i] in self.m.names
        has_more = t.dep[i] == "appos" and t.child(i, "conj") is not None
        return t.dep[i] == "conj" or (is_between_names and has_more)

    def verb_of(self, i: int) -> str:
        """The lemma of the word that a subject or an object hangs on."""
        return self.m.lexicon.verb_lemma(self.t.lower[self.t.head[self.role_holder(i)]])

    def is_speaker(self, i: int) -> bool:
        t, role = self.t, self.role_holder(i)
        if t.dep[role] == "pobj":
            return t.lower[t.head[role] - 1] == "according"
        # The parser often takes the speaker in "..., said Reyes" for an object.
        is_inverted = t.dep[role] == "dobj" and t.lower[t.head[role]] in ("said", "says")
        return (t.dep[role] == "nsubj" or is_inverted) and self.verb_of(i) in SAYING

    def is_acted_on(self, i: int) -> bool:
        return self.t.dep[i] in ("nsubjpass", "dobj", "dative")

    def is_quoted(self, i: int) -> bool:
        return bool(self._quoted[self.t.start[i]])

    @cached_property
    def _quoted(self) -> bytearray:
        """A flag for each character of the text."""
        flags = bytearray(len(self.t.text))
        for quotation in _QUOTATION.finditer(self.t.text):
            flags[quotation.start() : quotation.end()] = b"\1" * len(quotation[0])
        return flags

    def subject_of(self, i: int) -> int | None:
        """The nearest stated subject at or above a token."""
        t = self.t
        while (subject := t.child(i, *SUBJECTS)) is None and t.head[i] != i:
            if t.dep[i] == "advcl" and t.tag[i] == "VBG":
                return None
            i = t.head[i]
        if subject is not None and subject not in self.m.place and t.dep[i] == "relcl":
            subject = t.head[i]
        return subject if subject in self.m.place else None

    def enclosing_subjects(self, i: int) -> Iterator[int]:
        """The subjects of the clauses around a pronoun, nearest first: "Norvex said it will"."""
        t, place = self.t, self.m.place
        above, is_fronted = i, False
        while t.head[above] != above:
            # "After he resigned, Brandt left", "In his letter, Brandt said"
            is_fronted = t.dep[above] in ("advcl", "prep") and t.dep[t.head[above]] == "ROOT"
            # "Among its members, only Norvex rose"
            is_fronted &= t.lower[above] not in ("among", "of")
            above = t.head[above]
            subject = t.child(above, *SUBJECTS)
            if subject is not None and t.dep[above] == "relcl" and subject not in place:
                subject = t.head[above]
            if subject is None or subject not in place:
                continue
            # The subject in "his lawyer said" holds the pronoun, and is not what it stands for.
            if subject not in (i, t.head[i]) and (subject < i or is_fronted):
                yield subject

    def first_conjunct(self, i: int) -> int | None:
        """For the pronoun in "Brandt and his wife", the mention before "and"."""
        t, noun = self.t, self.t.head[i]
        if t.dep[i] == "poss" and t.dep[noun] == "conj" and t.lower[i - 1] in ("and", "or"):
            return t.head[noun] if t.head[noun] in self.m.place else None
        return None
