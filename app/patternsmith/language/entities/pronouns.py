"""Resolve a pronoun, or "the company", where one antecedent stands out."""

from collections.abc import Iterator

from patternsmith.language.entities.aliases import refer
from patternsmith.language.entities.name_classes import could_be_person
from patternsmith.language.entities.name_words import ORG_NOUNS
from patternsmith.language.syntax.tokens import Tokens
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
_LOWEST_SALIENCE = {"he": 2, "she": 2, "it": 1, "they": 1, "company": 0}
_PLURALS = frozenset(("people", "police", "cattle", "personnel"))
_SAYING = frozenset(("said", "says", "told", "added", "admitted", "denied", "claimed"))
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
        if t.lower[i].endswith(("self", "selves")):
            return self._subject_of(t.head[i])
        # "Norvex sold it", "Norvex raised its stake in the company": not the subject over again.
        rival = None
        if t.dep[i] == "dobj" or (kind == "company" and t.dep[i] == "pobj" and self._is_held(i)):
            rival = self._subject_of(i)
        barred = None if rival is None else self._entity(rival)
        for candidate in self._enclosing_subjects(i):
            if self._entity(candidate) != barred and self._agrees(candidate, kind, True):
                return candidate
        for candidate in self._earlier_nouns(
            i, kind, anywhere=rival is not None and kind == "company"
        ):
            is_subject = t.dep[candidate] in _SUBJECTS
            if self._entity(candidate) != barred and self._agrees(candidate, kind, False):
                full = self.phrases[self._entity(candidate)]
                if (
                    is_subject
                    or kind in ("it", "they")
                    or full.name_class
                    or t.dep[candidate] == "dobj"
                ):
                    return candidate
        return None

    def _is_held(self, i: int) -> bool:
        """Whether the noun is what something is in or offered for, and not what it is of."""
        return self.t.lower[self.t.head[i]] in ("in", "for", "with") or (
            self.t.lower[self.t.head[self.t.head[i]]] in ("control", "percent", "pct", "%", "rest")
        )

    def _entity(self, i: int) -> int:
        return self.phrases[self.place[i]].entity

    def _subject_of(self, i: int) -> int | None:
        """The nearest stated subject at or above a token."""
        t = self.t
        while (subject := t.child(i, *_SUBJECTS)) is None and t.head[i] != i:
            if t.dep[i] == "advcl" and t.tag[i] == "VBG":
                return None
            i = t.head[i]
        return subject if subject in self.place else None

    def _enclosing_subjects(self, i: int) -> Iterator[int]:
        """The subjects of the clauses around the pronoun: "Norvex said it will buy"."""
        t = self.t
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

    def _earlier_nouns(self, i: int, kind: str, anywhere: bool) -> Iterator[int]:
        """What came before, by sentence, with subjects ahead of objects."""
        t = self.t
        sentence, here = t.sentence[i], self.place[i]
        oldest = sentence - _SENTENCES_BACK[kind]
        lowest = 3 if anywhere else _LOWEST_SALIENCE[kind]
        earlier = []
        for j in reversed(self.token[max(0, here - _FARTHEST) : here]):
            if t.sentence[j] < oldest:
                break
            salience = _SALIENCE.get(t.dep[j], 3)
            if salience <= lowest:
                earlier.append((sentence - t.sentence[j], salience, j))
        yield from (j for _, _, j in sorted(earlier))

    def _agrees(self, i: int, kind: str, encloses: bool) -> bool:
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
            not full.name_class
            and tag in ("NN", "NNP")
            and (could_be_person(full.head) or (encloses and t.lower[t.head[i]] in _SAYING))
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
