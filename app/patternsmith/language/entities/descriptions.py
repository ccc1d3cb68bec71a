"""Link "the minister", "the 24-year-old" or "the company" to the one name that it can mean."""

from collections import defaultdict

from patternsmith.language.entities.discourse import OBJECT, SUBJECT, SUBJECTS, Discourse
from patternsmith.language.entities.it_and_they import describes
from patternsmith.language.entities.name_classes import CERTAIN
from patternsmith.language.entities.name_words import (
    KINDS_OF_ORG,
    ORG_NOUNS,
    PUBLIC_BODIES,
)
from patternsmith.language.entities.people import age_in_words
from patternsmith.language.entities.person_words import (
    CALLED_AFTER,
    gender_of_noun,
    is_person_noun,
)
from patternsmith.patterns.frames import ORG, PERSON

_SENTENCES_BACK = 8
# For a name that has no legal form to show that it is a company's.
_SENTENCES_BACK_IF_UNSURE = 2
_NO_LONGER = frozenset(("former", "ex", "late", "previous", "deputy", "vice", "assistant"))
_ANOTHER = frozenset(("a", "an", "another", "one"))
# Stands among the bearers of a noun for one whose name is not given.
_UNNAMED = -1


class Descriptions:
    """Reads a document's mentions in order, remembering what each name has been called."""

    def __init__(self, discourse: Discourse) -> None:
        self.d, self.m, self.t = discourse, discourse.m, discourse.t
        self._bearers: dict[str, dict[int, set[str]]] = defaultdict(dict)
        """For each noun, the entities that it has described, and the modifiers that it had."""
        self._last_named: dict[int, int] = {}
        """The sentence that last named each entity."""
        self._companies: set[int] = set()
        """The entities that a legal form, a ticker or a noun has shown to be companies."""

    def read(self, i: int) -> None:
        m, t = self.m, self.t
        phrase = m.phrase(i)
        if i in m.names:
            self._remember_name(i)
        elif phrase.name_class or phrase.entity != m.place[i]:
            return
        elif is_person_noun(phrase.head) or phrase.head in ORG_NOUNS or phrase.head in KINDS_OF_ORG:
            determiner = t.child(i, "det")
            word = "" if determiner is None else t.lower[determiner]
            if t.tag[i][-1] == "S" or t.dep[i] in ("attr", "appos", "oprd", "compound"):
                return
            if word in _ANOTHER and t.lower[t.head[i]] != "as":
                self._bearers[phrase.head][_UNNAMED] = self._modifiers(i)
            elif word == "the" and self._stands_alone(i):
                self._resolve(i)

    def _remember_name(self, i: int) -> None:
        m, d = self.m, self.d
        entity, name_class = m.entity(i), m.phrase(i).name_class
        self._last_named[entity] = self.t.sentence[i]
        if max(m.names[i].evidence, m.names.get(m.token[entity], m.names[i]).evidence) >= CERTAIN:
            self._companies.add(entity)
        for noun in m.titles.get(i, ()):
            if m.phrase(noun).head in ORG_NOUNS:
                self._companies.add(entity)
            self._bearers[m.phrase(noun).head].setdefault(entity, set()).update(
                self._modifiers(noun)
            )
        if name_class == ORG and m.phrase(i).head in KINDS_OF_ORG and m.names[i].words[1:]:
            self._bearers[m.phrase(i).head].setdefault(entity, set()).update(m.names[i].words)
        if name_class == PERSON and (age := d.person(i).age) is not None:
            self._bearers[f"{age}-year-old"].setdefault(entity, set())
        if name_class == PERSON and d.is_acted_on(d.role_holder(i)):
            for called, verbs in CALLED_AFTER.items():
                if d.verb_of(i) in verbs:
                    self._bearers[called].setdefault(entity, set())

    def _modifiers(self, noun: int) -> set[str]:
        phrase = self.m.phrase(noun)
        return set(phrase.term.replace("-", " ").split()[:-1])

    def _stands_alone(self, i: int) -> bool:
        """Whether nothing after the noun picks out a bearer of its own: "the mayor of Cali"."""
        t = self.t
        if t.lower[t.head[i]] == "as" or self.m.phrase(i).end != t.end[i]:
            return False
        return t.lower[i + 1 : i + 2] not in (["of"], ["who"], ["that"]) and (
            t.child(i, "appos") is None
            and all(t.word[i + 1] == "," for j in t.children[i] if t.dep[j] in ("relcl", "acl"))
        )

    def _resolve(self, i: int) -> None:
        m = self.m
        phrase = m.phrase(i)
        if phrase.head in ORG_NOUNS:
            if not self._modifiers(i) and (company := self._company(i)) is not None:
                m.refer(i, company)
            return
        found = self._aged(i) if "year-old" in phrase.term else self._called(i)
        if len(found) != 1 or found[0] == _UNNAMED:
            return
        full = m.phrases[found[0]]
        is_kind = full.name_class == (PERSON if is_person_noun(phrase.head) else ORG)
        is_recent = phrase.sentence - self._last_named[full.entity] <= _SENTENCES_BACK
        # Somebody who is quoted has not read the rest of the story.
        is_shared = is_recent and not self.d.is_quoted(i)
        if is_kind and is_shared and not self._is_set_against(i, full.entity):
            # It keeps its own head, so that patterns for "minister" still match it.
            phrase.entity, phrase.name_class = full.entity, full.name_class

    def _called(self, i: int) -> list[int]:
        own = self._modifiers(i)
        return [
            entity
            for entity, modifiers in self._bearers[self.m.phrase(i).head].items()
            if own <= modifiers and own & _NO_LONGER == modifiers & _NO_LONGER
        ]

    def _aged(self, i: int) -> list[int]:
        d, phrase = self.d, self.m.phrase(i)
        age, gender = age_in_words(phrase.term), gender_of_noun(phrase.head)
        return [
            entity
            for entity in self._bearers[f"{age}-year-old"]
            if not gender or d.person(self.m.token[entity]).gender in ("", gender)
        ]

    def _is_set_against(self, i: int, entity: int) -> bool:
        """In "Brandt met the minister", the minister is not Brandt."""
        d, m = self.d, self.m
        subject = d.subject_of(i)
        if subject is not None and subject != i and m.entity(subject) == entity:
            return True
        return self.t.dep[i] == "nsubj" and any(
            j in m.names and m.entity(j) == entity for j in self.t.children[self.t.head[i]]
        )

    def _company(self, i: int) -> int | None:
        """The latest company to be a subject, or the only one that has been named of late."""
        d, m, t = self.d, self.m, self.t
        # "Norvex raised its stake in the company" is not about Norvex twice.
        subject = d.subject_of(i) if t.dep[i] == "dobj" or self._is_held(i) else None
        barred = set() if subject is None else {m.entity(subject), *d.members(subject)}
        seen: list[int] = []
        for sentence in range(t.sentence[i], t.sentence[i] - _SENTENCES_BACK - 1, -1):
            mentions = (j for j in d.candidates(sentence, i) if m.entity(j) not in barred)
            found = list(filter(self._may_be_company, mentions))
            # "the company said" goes on with the company that was speaking.
            if d.is_speaker(i) and (speakers := d.distinct(list(filter(d.is_speaker, found)))):
                seen = speakers
                break
            seen = d.distinct(seen + found)
            is_settled = seen and (barred or d.prominence(seen[0]) == SUBJECT)
            if is_settled and not (d.is_speaker(i) and sentence == t.sentence[i]):
                break
        if not seen:
            return None
        first, *others = seen
        if m.entity(first) not in self._companies:
            is_near = t.sentence[i] - t.sentence[first] <= _SENTENCES_BACK_IF_UNSURE
            is_prominent = d.prominence(first) <= OBJECT and not d.is_quoted(i)
            return first if is_near and is_prominent and not others else None
        is_described = t.dep[i] in SUBJECTS and describes(d, i)
        is_clear = d.prominence(first) == SUBJECT and not is_described
        return first if all(is_clear and d.prominence(j) != SUBJECT for j in others) else None

    def _is_held(self, i: int) -> bool:
        """Whether the noun names what a share is in or of, or what something is offered for."""
        t = self.t
        preposition = t.head[i]
        return t.dep[i] == "pobj" and (
            t.lower[preposition] in ("in", "for", "with")
            or t.lower[t.head[preposition]] in ("control", "percent", "pct", "%", "rest")
        )

    def _may_be_company(self, j: int) -> bool:
        m = self.m
        if m.phrase(j).name_class != ORG or m.place[j] in m.pairs:
            return False
        name = m.names.get(m.token[m.entity(j)])
        if name is None or m.entity(j) in self._companies:
            return True
        # "the FBI" and "the Senate" are no companies, and nor is what was called a union.
        titles = self.d.person(j).titles
        has_article = self.t.lower[name.first - 1] == "the"
        return not has_article and PUBLIC_BODIES.isdisjoint((*name.words, *titles))
