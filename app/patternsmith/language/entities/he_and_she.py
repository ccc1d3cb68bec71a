"""Resolve "he", "she" and a quoted "I" where only one person can be meant."""

from patternsmith.language.entities.discourse import (
    BURIED,
    OBJECT,
    OBLIQUE,
    SUBJECT,
    SUBJECTS,
    Discourse,
)
from patternsmith.language.entities.known_names import is_first_name, is_surname
from patternsmith.language.entities.name_classes import LABELLED
from patternsmith.language.entities.person_words import (
    FEMALE,
    MALE,
    SPEAKERS_FOR_OTHERS,
    is_person_noun,
)
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import PERSON, PLACE

_PRONOUNS = {MALE: ("he", "him", "his", "himself"), FEMALE: ("she", "her", "herself")}
_OF_THE_DEAD = word_set("death killing killer murder funeral autopsy remains")
_SENTENCES_BACK = 2
_QUOTED_SENTENCES_BACK = 8
# What speakers say of themselves: "The sheriff said he did not know."
_STATES_OF_MIND = word_set(
    """know believe think hope expect want feel understand doubt plan intend see hear remember
    comment discuss confirm say tell speak talk ask shock surprise please disappoint concern
    sadden worry satisfy appeal seek file receive"""
)


def person_meant(d: Discourse, i: int, gender: str) -> int | None:
    """The mention that the pronoun at token `i` stands for, if there is no doubt."""
    return _Search(d, i, gender).run()


def speaker_meant(d: Discourse, i: int) -> int | None:
    """For a quoted "I", the one person whom its own sentence gives as the speaker."""
    t, m = d.t, d.m
    found = [j for j in d.candidates(t.sentence[i]) if d.is_speaker(j) and not d.is_quoted(j)]
    if not d.is_quoted(i) or len(found) != 1 or m.full(found[0]).name_class != PERSON:
        return None
    # Other words may be meant in "Ruiz said that Vega shouted ..." and in a quotation within one.
    verb, (first, after) = t.head[d.role_holder(found[0])], t.sentences[t.sentence[i]]
    outside = (j for j in range(first, after) if j != verb and not d.is_quoted(j))
    has_other_verb = any(t.tag[j][0] == "V" and t.dep[j] != "aux" for j in outside)
    is_nested = any(word in ("'", "‘") for word in t.word[first:i])
    return None if has_other_verb or is_nested else found[0]


class _Search:
    def __init__(self, d: Discourse, i: int, gender: str) -> None:
        self.d, self.t, self.m, self.i, self.gender = d, d.t, d.m, i, gender
        self.sentence = d.t.sentence[i]
        self.is_speaking = d.is_speaker(i) and not d.is_quoted(i)
        self.barred: set[int] = set()
        """The entities that the pronoun cannot mean."""

    def run(self) -> int | None:
        d, t, i = self.d, self.t, self.i
        own_subject = d.subject_of(t.head[i])
        if t.lower[i].endswith("self"):
            return own_subject if own_subject is not None and self._agrees(own_subject) else None
        if (partner := d.first_conjunct(i)) is not None and self._agrees(partner):
            return partner
        if t.dep[i] == "poss" and any(map(self._may_be_owner, (partner, own_subject))):
            return None
        # In "Brandt praised him" and "Brandt met his lawyer", two people are meant.
        is_other = t.dep[i] in ("dobj", "dative", "pobj") or self._is_of_the_dead(own_subject)
        if is_other and own_subject is not None:
            self.barred.add(self.m.entity(own_subject))
        if t.dep[i] == "poss" and t.head[i] in self.m.place:
            self.barred.add(self.m.entity(t.head[i]))
        if d.is_quoted(i):
            self._bar_speaker()
        for subject in d.enclosing_subjects(i):
            if self._agrees(subject):
                if not self._speaks_of_another(subject):
                    return self._confirm_subject(subject)
                self.barred.add(self.m.entity(subject))
        return self._look_back()

    def _agrees(self, j: int) -> bool:
        d, t, m = self.d, self.t, self.m
        full = m.full(j)
        if full.entity in self.barred or m.place[j] in m.pairs:
            return False
        # What is said inside quotation marks does not change who is speaking.
        if self.is_speaking and d.is_quoted(j):
            return False
        if m.phrase(j).pronoun:
            return t.lower[j] in _PRONOUNS[self.gender]
        if full.name_class != PERSON:
            is_singular = t.tag[j] in ("NN", "NNP") or full.head == "year-old"
            if full.name_class or j in m.names or not (is_singular and is_person_noun(full.head)):
                return False
        return d.person(j).gender in ("", self.gender)

    def _is_of_the_dead(self, subject: int | None) -> bool:
        """Whoever "confirmed his death" is not the one who died."""
        is_speaker = subject is not None and self.d.is_speaker(subject)
        return is_speaker and self.t.lower[self.t.head[self.i]] in _OF_THE_DEAD

    def _may_be_owner(self, j: int | None) -> bool:
        """As in "Binay and his men", where the parser did not take the name for a person's."""
        t, m = self.t, self.m
        if j is None or j > self.i or t.tag[j] != "NNP" or m.full(j).name_class == PERSON:
            return False
        if j not in m.names:
            return not is_person_noun(m.phrase(j).head)
        is_doubtful = m.names.get(m.token[m.entity(j)], m.names[j]).evidence <= LABELLED
        return is_doubtful and (not m.full(j).name_class or j == self.d.first_conjunct(self.i))

    def _bar_speaker(self) -> None:
        """People do not call themselves "he" in their own words."""
        d = self.d
        for sentence in range(self.sentence, self.sentence - _QUOTED_SENTENCES_BACK, -1):
            found = [j for j in d.candidates(sentence) if d.is_speaker(j) and not d.is_quoted(j)]
            if found:
                self.barred.update(map(self.m.entity, found))
                return

    def _is_spokesperson(self, j: int) -> bool:
        return self.d.is_speaker(j) and bool(self.d.person(j).titles & SPEAKERS_FOR_OTHERS)

    def _speaks_of_another(self, subject: int) -> bool:
        """As in "Smith is in custody. Sergeant Reyes said he had stolen a car"."""
        d = self.d
        if not self._is_spokesperson(subject) or d.verb_of(self.i) in _STATES_OF_MIND:
            return False
        if self.t.dep[self.i] == "poss" or self.t.child(self.t.head[self.i], "acomp") is not None:
            return False
        is_accuser = "prosecutor" in d.person(subject).titles
        return is_accuser or d.is_acted_on(self.i) or bool(self._others_of_late(subject))

    def _others_of_late(self, j: int) -> list[int]:
        d, m = self.d, self.m
        earlier = (*d.candidates(self.sentence - 2), *d.candidates(self.sentence - 1))
        return [k for k in earlier if m.entity(k) != m.entity(j) and self._agrees(k)]

    def _confirm_subject(self, subject: int) -> int | None:
        """The subject of a clause around the pronoun, unless somebody else is as likely."""
        d, t, m = self.d, self.t, self.m
        for j in d.candidates(self.sentence, self.i):
            if m.entity(j) == m.entity(subject) or not self._agrees(j):
                continue
            is_listener = j not in m.names and d.prominence(j) == OBJECT and d.verb_of(j) == "tell"
            if not (is_listener or t.is_below(j, subject) or self._is_spokesperson(j)):
                return None
        # "Smith has vanished. Tom Reyes said he was arrested."
        if d.is_speaker(subject) and d.is_acted_on(self.i) and self._others_of_late(subject):
            is_new = d.named.get(m.entity(subject), [subject])[0] >= t.sentences[self.sentence][0]
            if is_new and d.verb_of(self.i) not in _STATES_OF_MIND:
                return None
        person = d.person(subject)
        person.usual_gender = person.gender or self.gender
        return subject

    def _look_back(self) -> int | None:
        """The one person in the latest sentence that has any who could be meant."""
        d = self.d
        # "Despite his promises, Brandt left"
        if any(map(self._is_later_subject, d.candidates(self.sentence))):
            return None
        reach = _QUOTED_SENTENCES_BACK if self.is_speaking else _SENTENCES_BACK
        for sentence in range(self.sentence, self.sentence - reach - 1, -1):
            mentions = d.candidates(sentence, self.i)
            found = d.distinct([j for j in mentions if self._agrees(j)])
            if not self.is_speaking:
                found = [j for j in found if not self._is_spokesperson(j)] or found
            sure = [j for j in found if not self._may_be_misread_company(j)]
            found = sure or [j for j in found if d.prominence(j) <= OBJECT]
            misread = [j for j in mentions if self._may_be_misread_person(j)]
            # A company that appoints somebody is no rival for "he", but one that speaks may be.
            if misread and (not found or (self.is_speaking and any(map(d.is_speaker, misread)))):
                return None
            if found:
                is_far = self.sentence - sentence > 1 and not self.is_speaking
                is_faint = is_far and d.prominence(found[0]) > OBJECT
                return None if is_faint else self._stands_out(found, sentence)
        return None

    def _is_later_subject(self, j: int) -> bool:
        t = self.t
        is_main = t.dep[j] in SUBJECTS and t.dep[t.head[j]] == "ROOT" and not self.d.is_speaker(j)
        is_apart = j in self.m.names and j > self.i and not t.is_below(self.i, j)
        is_rival = is_main and is_apart and t.dep[self.i] == "poss"
        return is_rival and (self._agrees(j) or self._may_be_misread_person(j))

    def _may_be_misread_person(self, j: int) -> bool:
        """Whether a name that was not taken for a person's could be one all the same."""
        d, t, name = self.d, self.t, self.m.names.get(j)
        if name is None or self.m.phrase(j).name_class == PERSON or name.evidence > LABELLED:
            return False
        if t.child(j, "det") is not None or t.word[j].isupper() or len(name.words) > 2:
            return False
        if self.m.names.get(self.m.token[self.m.entity(j)], name).evidence > LABELLED:
            return False
        if d.prominence(j) == SUBJECT:
            return name.name_class != PLACE or d.is_speaker(j)
        return t.sentence[j] == self.sentence and name.name_class != PLACE

    def _may_be_misread_company(self, j: int) -> bool:
        """Whether a "person" is one strange word, with no title and no fuller name."""
        m = self.m
        if self.d.named.get(m.entity(j)) != [j]:
            return False
        if len(m.names[j].words) > 1 or m.names[j].evidence > LABELLED:
            return False
        return not (is_surname(m.t.lower[j]) or is_first_name(m.t.lower[j]))

    def _stands_out(self, found: list[int], sentence: int) -> int | None:
        d, m = self.d, self.m
        if self.is_speaking and len(speakers := [j for j in found if d.is_speaker(j)]) == 1:
            return speakers[0]
        first, *others = found
        prominence = d.prominence(first)
        if others:
            is_topic = prominence == SUBJECT and d.prominence(self.i) == SUBJECT
            return first if is_topic and all(self._is_minor(j, first) for j in others) else None
        # Somebody who was only mentioned in passing does not displace an earlier subject.
        in_passing = prominence >= OBLIQUE and not d.is_speaker(first)
        if in_passing or (prominence == OBJECT and sentence == self.sentence):
            for j in d.candidates(sentence - 1):
                if m.entity(j) != m.entity(first) and self._agrees(j):
                    return None
        # "He ran the firm. When Brandt left, he sold it."
        if sentence == self.sentence and self.t.dep[self.t.head[first]] == "advcl":
            for j in d.candidates(sentence - 1):
                is_topic = m.phrase(j).pronoun and d.prominence(j) == SUBJECT
                if is_topic and m.entity(j) != m.entity(first) and self._agrees(j):
                    return None
        # "Sergeant Reyes described the scene. He had been shot twice."
        if self._is_spokesperson(first) and not self.is_speaking:
            is_about_self = d.verb_of(self.i) in _STATES_OF_MIND or not self._others_of_late(first)
            return first if is_about_self and not d.is_acted_on(self.i) else None
        return first

    def _is_minor(self, j: int, subject: int) -> bool:
        d = self.d
        prominence = d.prominence(j)
        if prominence == BURIED or (prominence == OBLIQUE and j not in self.m.names):
            return True
        # "He met Brandt. He left": a pronoun keeps to the person that it last meant.
        return prominence != SUBJECT and self.m.phrase(subject).pronoun
