"""Link each short name to the one fuller name that it can mean, and give each name one class."""

from collections import defaultdict

from patternsmith.language.entities.known_names import is_first_name
from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.name_classes import LABELLED, bare
from patternsmith.language.entities.people import Person, person_of
from patternsmith.language.entities.person_words import COURTESY_TITLES, RELATIVES
from patternsmith.language.entities.spellings import (
    Spelling,
    group_by_spelling,
    in_headline,
    may_shorten,
    shows_surname,
)
from patternsmith.patterns.frames import ORG, PERSON, PLACE

# A book-length text has too many names to compare each with all that share a word.
_MOST_RIVALS = 50
_LOCATING = frozenset(("in", "near", "outside", "across", "throughout"))


def link_names(m: Mentions) -> None:
    """Longer names are settled first, so that a short one can follow them to the fullest."""
    spellings = group_by_spelling(m)
    spellings.sort(key=lambda s: (not s.in_body, -len(s.words), -len(s.words[-1])))
    holding: dict[str, list[Spelling]] = defaultdict(list)
    meant: dict[int, Spelling] = {}
    for short in spellings:
        rivals = holding[short.words[0]][:_MOST_RIVALS]
        for full in rivals:
            if shows_surname(m.t, short, full):
                full.votes[PERSON] += 3 * LABELLED
        found = (meant[full.first] for full in rivals if may_shorten(m, short, full))
        if fuller := list(dict.fromkeys(found)):
            meant |= _Choice(m, short, fuller).for_each_mention()
        else:
            meant |= dict.fromkeys(short.mentions, short)
        for word in {*short.words, *short.initials}:
            holding[word].append(short)
    for short in spellings:
        full = meant[short.first]
        # The parser's label for a bare surname is too often wrong to count against a person.
        is_person = full.name_class == PERSON and is_first_name(full.words[0])
        if full.words != short.words and not is_person:
            full.votes.update(short.votes)
    for full in set(meant.values()):
        m.phrase(full.first).name_class = full.name_class
    for i, full in meant.items():
        m.refer(i, full.first)


class _Choice:
    """Which of the fuller names each mention of a short one means."""

    def __init__(self, m: Mentions, short: Spelling, fuller: list[Spelling]) -> None:
        self.m, self.short = m, short
        self.others = [full for full in fuller if full.name_class != PERSON]
        people = [full for full in fuller if full.name_class == PERSON]
        # "James" is Tom James sooner than James Brandt, but "Vega" may be Ana Vega de Lara.
        people = [full for full in people if short.stem[-1] in full.stem[1:]] or people
        self.people = {full: person_of(m, full.mentions) for full in people}
        self.shown = {i: person_of(m, [i]) for i in short.mentions} if people else {}
        self.has_namesake = any(map(self._is_somebody_else, self.shown))

    def for_each_mention(self) -> dict[int, Spelling]:
        """Mentions that are left unlinked stay together, except that "Mr" and "Mrs" are parted."""
        meant: dict[int, Spelling] = {}
        unlinked: dict[str, Spelling] = {}
        for i in self.short.mentions:
            if full := self._choose(i):
                meant[i] = full
                continue
            is_place = self._is_place(i)
            kind = self.shown[i].stated_gender if self.people else ""
            rest = unlinked.setdefault(PLACE if is_place else kind, Spelling(self.short.words))
            rest.mentions.append(i)
            if not in_headline(self.m.t, i):
                rest.in_body.append(i)
            name = self.m.names[i]
            is_person = self.people and not is_place and not self._may_be_company()
            rest.votes[PERSON if is_person else name.name_class] += name.evidence
            meant[i] = rest
            if self.people:
                self._keep_courtesy_title(i)
        return meant

    def _keep_courtesy_title(self, i: int) -> None:
        """Without its title, "Mrs Smith" would be read as her husband."""
        t, before = self.m.t, self.m.names[i].first - 1
        if before >= 0 and bare(t, before) in COURTESY_TITLES:
            phrase = self.m.phrase(i)
            if t.sentence[before] == phrase.sentence:
                phrase.start, phrase.term = t.start[before], f"{t.lower[before]} {phrase.term}"

    def _choose(self, i: int) -> Spelling | None:
        if not self.people:
            return self._organisation(i)
        name = self.m.names[i]
        shown = name.name_class if name.evidence > LABELLED else ""
        if shown == ORG and self._may_be_company():
            return self._organisation(i)
        # "Ford", in a text that names both Henry Ford and Ford Motor Co.
        if shown != PERSON and self._may_be_company():
            return None
        return None if self._is_place(i) else self._person(self.shown[i])

    def _may_be_company(self) -> bool:
        return any(other.is_company for other in self.others)

    def _is_place(self, i: int) -> bool:
        name = self.m.names[i]
        return name.name_class == PLACE and self.m.t.lower[name.first - 1] in _LOCATING

    def _organisation(self, i: int) -> Spelling | None:
        """The name that lacks only its legal form, or else the only one that was given by then."""
        found = [full for full in self.others if full.stem == self.short.stem] or self.others
        if len(found) > 1:
            found = [full for full in found if full.first < i]
        return found[0] if len(found) == 1 else None

    def _person(self, shown: Person) -> Spelling | None:
        found = [full for full, person in self.people.items() if shown.may_be(person)]
        by_title = [full for full in found if shown.titles & self.people[full].titles]
        by_age = [full for full in found if shown.age and shown.age == self.people[full].age]
        if len(sure := by_age or by_title) == 1:
            return sure[0]
        if len(found) != 1:
            return None
        # A small child goes by the first name, so the bare surname may be a parent's.
        if self.people[found[0]].is_small_child and self.short.words == found[0].stem[-1:]:
            return None
        is_told_apart = shown.stated_gender and shown.gender == self.people[found[0]].gender
        # A story that says "Eva" does not call the same person "Mr Brandt".
        is_familiar = shown.has_courtesy_title and self._goes_by_first_name(found[0])
        return None if (self.has_namesake or is_familiar) and not is_told_apart else found[0]

    def _goes_by_first_name(self, full: Spelling) -> bool:
        return any(name.words == full.words[:1] for name in self.m.names.values())

    def _is_somebody_else(self, i: int) -> bool:
        """Whether the mention shows that a person whose full name is not given has this name."""
        shown = self.shown[i]
        fitting = {full: person for full, person in self.people.items() if shown.may_be(person)}
        if not fitting:
            return bool(shown.stated_gender or shown.age)
        # "President Brandt spoke. His daughter, Eva Brandt, listened."
        return not in_headline(self.m.t, i) and all(
            i < full.first
            and (person.titles & RELATIVES or (shown.titles and not shown.titles & person.titles))
            for full, person in fitting.items()
        )
