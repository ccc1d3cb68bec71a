"""Resolve a pronoun, or "the company", where one antecedent stands out."""

from collections.abc import Iterator

from patternsmith.language.aliases import refer
from patternsmith.language.name_words import ORG_NOUNS
from patternsmith.language.names import could_be_person
from patternsmith.language.tokens import Tokens
from patternsmith.patterns.frames import ORG, PERSON, PLACE, Phrase

_KIND = {
    **dict.fromkeys(("he", "him", "his", "himself"), "he"),
    **dict.fromkeys(("she", "her", "herself"), "she"),
    **dict.fromkeys(("it", "its", "itself"), "it"),
    **dict.fromkeys(("they", "them", "their", "themselves"), "they"),
}
_SUBJECTS = ("nsubj", "nsubjpass")
_SALIENCE = {"nsubj": 0, "nsubjpass": 0, "poss": 1, "dobj": 1, "attr": 2, "pobj": 2, "appos": 2}
_SENTENCES_BACK = {"he": 3, "she": 3, "it": 1, "they": 1, "company": 8}
_PLURALS = frozenset(("people", "police", "cattle", "personnel"))
_FARTHEST = 120


class Pronouns:
    def __init__(self, t: Tokens, phrases: list[Phrase], place: dict[int, int]) -> None:
        self.t, self.phrases, self.place = t, phrases, place
        self.token = list(place)
        self.gender: dict[int, str] = {}

    def resolve(self) -> None:
        t = self.t
        for phrase, i in zip(self.phrases, self.token, strict=True):
            if phrase.pronoun:
                kind = _KIND.get(phrase.head)
            elif phrase.head in ORG_NOUNS and self._is_bare_definite(i, phrase):
                kind = "company"
            else:
                continue
            if kind is None or (t.lower[i] == "it" and self._is_placeholder(i)):
                continue
            if (antecedent := self._antecedent(i, kind)) is not None:
                refer(phrase, self.phrases, self.place[antecedent])
                if kind in ("he", "she"):
                    self.gender[phrase.entity] = kind

    def _is_bare_definite(self, i: int, phrase: Phrase) -> bool:
        t = self.t
        return (
            t.tag[i] == "NN"
            and t.lower[i - 1] == "the"
            and phrase.entity == self.place[i]
            and t.child(i, "relcl", "acl", "appos") is None
        )

    def _is_placeholder(self, i: int) -> bool:
        """ "It is likely that", "it was reported that", "made it hard to"."""
        t = self.t
        verb = t.head[i]
        if t.tag[verb].startswith("JJ"):
            return True
        if t.dep[i] == "nsubjpass":
            return t.child(verb, "ccomp") is not None
        if t.dep[i] == "nsubj" and t.lower[verb] in ("is", "was", "be", "been", "'s", "seems"):
            complement = t.child(verb, "acomp")
            return t.child(verb, "ccomp", "xcomp") is not None or (
                complement is not None and t.child(complement, "ccomp") is not None
            )
        return False

    def _antecedent(self, i: int, kind: str) -> int | None:
        t = self.t
        own_subject = self._subject_of(t.head[i]) if t.dep[i] == "dobj" else None
        if t.lower[i].endswith(("self", "selves")):
            return own_subject
        # "Norvex sold it": the object is not the subject over again.
        barred = self._entity(own_subject) if own_subject in self.place else None
        for candidate in self._candidates(i, kind):
            if self._entity(candidate) != barred and self._agrees(candidate, kind):
                return candidate
        return None

    def _entity(self, i: int | None) -> int:
        assert i is not None
        return self.phrases[self.place[i]].entity

    def _subject_of(self, verb: int) -> int | None:
        t = self.t
        while (subject := t.child(verb, *_SUBJECTS)) is None and t.dep[verb] in ("conj", "xcomp"):
            verb = t.head[verb]
        return subject if subject in self.place else None

    def _candidates(self, i: int, kind: str) -> Iterator[int]:
        t = self.t
        # The subjects of the clauses around the pronoun: "Norvex said it will buy".
        above = i
        while t.head[above] != above:
            above = t.head[above]
            subject = t.child(above, *_SUBJECTS)
            if subject is not None and t.dep[above] == "relcl" and subject not in self.place:
                subject = t.head[above]
            if subject is not None and subject != i and subject in self.place:
                is_fronted = t.dep[t.head[i]] == "advcl" and t.dep[above] == "ROOT"
                if subject < i or is_fronted:
                    yield subject
        # Then what came before, by sentence, with subjects ahead of objects.
        sentence, here = t.sentence[i], self.place[i]
        oldest = sentence - _SENTENCES_BACK[kind]
        lowest = 2 if kind in ("he", "she") else 1 if kind != "company" else 0
        earlier = []
        for j in reversed(self.token[max(0, here - _FARTHEST) : here]):
            if t.sentence[j] < oldest:
                break
            salience = _SALIENCE.get(t.dep[j], 3)
            if salience <= lowest:
                earlier.append((sentence - t.sentence[j], salience, j))
        yield from (j for _, _, j in sorted(earlier))

    def _agrees(self, i: int, kind: str) -> bool:
        t = self.t
        phrase = self.phrases[self.place[i]]
        full = self.phrases[phrase.entity]
        if full.pronoun:
            return False
        if kind == "company":
            return full.name_class == ORG
        tag = t.tag[self.token[phrase.entity]]
        is_plural = tag in ("NNS", "NNPS") or full.head in _PLURALS
        if kind == "they":
            return is_plural and full.name_class in ("", ORG) and t.child(i, "conj") is None
        is_someone = full.name_class == PERSON or (
            not full.name_class and not is_plural and could_be_person(full.head)
        )
        if kind == "it":
            if full.name_class:
                return full.name_class in (ORG, PLACE)
            return (
                tag in ("NN", "NNP")
                and phrase.entity not in self.gender
                and (not full.head.endswith("man"))
            )
        return is_someone and self.gender.get(phrase.entity, kind) == kind
