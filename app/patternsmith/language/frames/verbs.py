"""One frame for each verb, the same for its active, passive, relative and reduced forms."""

from collections.abc import Iterator

from patternsmith.language.entities.phrases import RELATIVE_TAGS
from patternsmith.language.frames.circumstances import (
    add_bare_phrase,
    add_stray_time,
    is_change,
    is_point_in_time,
)
from patternsmith.language.frames.factuality import Factuality
from patternsmith.language.frames.fillers import Fillers, Slots
from patternsmith.language.frames.participles import participle_slots
from patternsmith.language.frames.subjects import Subjects
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import DATE, MEASURE, MONEY, NUMBER, PERCENT, Frame, Infinitive

_VERB_TAGS = frozenset(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"))
_NOT_TRIGGERS = frozenset(("aux", "auxpass", "prep", "compound", "part", "case"))
# With two objects, the first of these verbs' is the receiver: "gave Ruiz a post".
_GIVING = word_set(
    """give grant offer send pay sell lend owe tell show award hand deny promise ask teach bring
    cost charge fine allow issue"""
)
# The object of these may be a time: "spent last week", "marks Tuesday".
_TAKING_TIME = word_set("be spend mark celebrate declare call remember start begin end set")
_MEASURES = (DATE, MONEY, NUMBER, PERCENT)


class VerbFrames:
    def __init__(
        self, t: Tokens, fillers: Fillers, subjects: Subjects, factuality: Factuality
    ) -> None:
        self.t, self.fillers, self.subjects, self.factuality = t, fillers, subjects, factuality

    def __iter__(self) -> Iterator[Frame]:
        t = self.t
        for verb in [i for i, tag in enumerate(t.tag) if tag in _VERB_TAGS]:
            if t.dep[verb] not in _NOT_TRIGGERS and (frame := self._frame(verb)):
                yield frame

    def _frame(self, verb: int) -> Frame | None:
        t = self.t
        passive, lemma = self.subjects.of(verb).passive, self.subjects.lemma(verb)
        stranded = self._stranded(verb) if passive else None
        particle = t.child(verb, "prt") if stranded is None else None
        if t.dep[verb] in ("amod", "nmod") and verb < t.head[verb]:
            slots = participle_slots(t, self.fillers, verb, passive)
        else:
            slots = self._slots(verb, lemma, stranded)
        if not slots or not lemma.isalpha() or self._only_gives_a_name(verb, slots):
            return None
        infinitive, governor = self._infinitive(verb)
        status = self.factuality.of(verb)
        return Frame(
            lemma if particle is None else f"{lemma} {t.lower[particle]}",
            "verb",
            t.start[verb],
            t.end[verb + 1 if particle == verb + 1 else verb],
            t.sentence[verb],
            slots,
            "passive" if passive else "active",
            infinitive,
            governor,
            status.negated,
            status.planned,
            status.alleged,
            status.tense,
        )

    def _only_gives_a_name(self, verb: int, slots: Slots) -> bool:
        """In "a boy named Ray Galton" nobody is named to anything."""
        t = self.t
        names = self.fillers.described.get(t.head[verb], ())
        is_own_name = "as" in slots and slots["as"] == slots.get("obj")
        return is_own_name or (t.dep[verb] == "acl" and t.child(verb, "oprd", "dobj") in names)

    def _slots(self, verb: int, lemma: str, stranded: int | None) -> Slots:
        subject, passive = self.subjects.of(verb)
        slots: Slots = {}
        self._add_complements(slots, verb, lemma, passive)
        self.fillers.add_distant_amount(slots, verb)
        slot = "obj" if passive else "subj"
        # "The convoy was fired on": the subject is the preposition's.
        if stranded is not None:
            slot = self.t.lower[stranded]
        # "Ruiz was given a post": the subject receives.
        elif passive and lemma in _GIVING and "obj" in slots:
            slot = "to"
        if subject is not None:
            self.fillers.fill(slots, slot, subject)
        if (partner := self._partner(verb)) is not None:
            self._share_complements(slots, partner, passive)
        if passive and "by" in slots and "subj" not in slots:
            self._claim_agent(slots)
        elif not passive and "obj" not in slots:
            self._add_relative_object(slots, verb)
        return slots

    def _add_complements(self, slots: Slots, verb: int, lemma: str, passive: bool) -> None:
        t = self.t
        objects = []
        for child in t.children[verb]:
            dep = t.dep[child]
            if dep in ("dobj", "dative", "attr", "acomp") and t.tag[child] not in ("IN", "TO"):
                if is_point_in_time(t, child) and lemma not in _TAKING_TIME:
                    add_bare_phrase(t, self.fillers, slots, child)
                else:
                    objects.append(child)
            elif dep == "npadvmod":
                add_bare_phrase(t, self.fillers, slots, child)
            elif dep in ("prep", "agent", "dative"):
                self._add_preposition(slots, child, passive)
            # "was elected chairman"
            elif dep == "oprd":
                self.fillers.fill(slots, "as", child)
            elif dep in ("ccomp", "xcomp"):
                self._add_clause(slots, child)
            # "stepped down as chairman", with the preposition hung on the particle
            elif dep in ("prt", "advmod") and t.children[child]:
                self._add_below_adverb(slots, child, passive)
        if objects:
            self._add_objects(slots, objects, lemma, passive)

    def _add_below_adverb(self, slots: Slots, adverb: int, passive: bool) -> None:
        """Add the nouns in "two years ago", "earlier this month" and "down 3 percent" too."""
        t = self.t
        for child in t.children[adverb]:
            if t.dep[child] == "npadvmod":
                add_bare_phrase(t, self.fillers, slots, child)
            elif t.dep[child] == "prep":
                self._add_preposition(slots, child, passive)

    def _add_clause(self, slots: Slots, clause: int) -> None:
        is_verbless = clause in self.fillers.place
        # "expects Norvex to sell": the inner subject is also an object
        if is_verbless or self.subjects.is_infinitive(clause):
            inner = self.t.child(clause, "nsubj", "nsubjpass")
            if inner is not None:
                self.fillers.fill(slots, "obj", inner)
        # "named Ruiz president", read as a clause without a verb
        if is_verbless:
            self.fillers.fill(slots, "as", clause)

    def _add_preposition(self, slots: Slots, prep: int, passive: bool) -> None:
        t = self.t
        if passive and t.lower[prep] == "by":
            agent = t.child(prep, "pobj")
            # "was cut by 5 percent" names no agent, unlike "by two of the men".
            if agent is not None and (
                self.fillers.name_class(agent) not in _MEASURES
                or t.lower[agent + 1 : agent + 2] == ["of"]
            ):
                self.fillers.add_preposition(slots, prep, "subj")
                self.fillers.borrow_prepositions(slots, agent)
                return
        self.fillers.add_preposition(slots, prep)

    def _stranded(self, verb: int) -> int | None:
        """A preposition without its noun, straight after the verb."""
        t, i = self.t, verb + 1
        is_bare = i in t.children[verb] and not t.children[i] and t.dep[i] in ("prep", "prt")
        return (
            i
            if is_bare and t.lower[i] in ("on", "upon", "at", "for", "with", "to", "into")
            else None
        )

    def _claim_agent(self, slots: Slots) -> None:
        """The agent in "was named as director by the board", wherever the parser hung it."""
        if self.fillers.phrases[slots["by"][0]].name_class not in _MEASURES:
            slots["subj"] = slots.pop("by")

    def _add_objects(self, slots: Slots, objects: list[int], lemma: str, passive: bool) -> None:
        t, fillers = self.t, self.fillers
        last = objects[-1]
        add_stray_time(t, fillers, slots, last)
        if is_change(fillers, lemma, last):
            fillers.fill(slots, MEASURE, last)
        if len(objects) > 1 and t.tag[objects[0]] not in RELATIVE_TAGS:
            # "gave Ruiz a post", but "made Ruiz president"
            is_role = lemma not in _GIVING and t.child(last, "det", "nummod") is None
            is_given = lemma in _GIVING and fillers.name_class(last) == MONEY
            if is_role or is_given or t.dep[objects[0]] == "dative":
                fillers.fill(slots, "obj" if is_role else "to", objects[0])
                fillers.fill(slots, "as" if is_role else "obj", last)
                fillers.borrow_prepositions(slots, last)
                return
        for obj in objects:
            # "was named president", where the parser saw an object
            fillers.fill(slots, "as" if passive and lemma not in _GIVING else "obj", obj)
        if t.dep[last] == "acomp":
            # "is responsible for the attack"
            for child in t.children[last]:
                if t.dep[child] == "prep":
                    fillers.add_preposition(slots, child)
        elif lemma != "be":
            fillers.borrow_prepositions(slots, last)

    def _partner(self, verb: int) -> int | None:
        """The verb whose complements this one shares: "kidnapped and killed the mayor"."""
        t = self.t
        partner = None
        while (following := t.child(verb, "conj")) is not None and following > verb:
            between = range(verb + 1, following)
            if len(between) > 4 or not all(t.tag[i] in ("CC", ",", "RB", "RP") for i in between):
                break
            partner = verb = following
        return partner

    def _share_complements(self, slots: Slots, partner: int, passive: bool) -> None:
        if self.t.tag[partner] in _VERB_TAGS and self.subjects.of(partner).passive == passive:
            shared: Slots = {}
            self._add_complements(shared, partner, self.subjects.lemma(partner), passive)
            for slot, found in shared.items():
                slots.setdefault(slot, found)

    def _add_relative_object(self, slots: Slots, verb: int) -> None:
        """The object of a relative clause is its noun: "the plant (that) Norvex closed"."""
        t = self.t
        if t.child(verb, "xcomp", "ccomp") is not None:
            return
        clause = verb
        while t.dep[clause] == "xcomp":
            clause = t.head[clause]
        subject = t.child(clause, "nsubj")
        if t.dep[clause] != "relcl" or subject is None:
            return
        noun = t.head[clause]
        # "the man who fled", "the town where he died", "the day he left"
        if any(t.tag[i][0] == "W" and t.dep[i] != "dobj" for i in range(noun, subject + 1)):
            return
        if self.fillers.name_class(noun) == DATE or t.lower[noun] in ("way", "time", "reason"):
            return
        # "the firm he works for"
        stranded = self._stranded(verb)
        self.fillers.fill(slots, "obj" if stranded is None else t.lower[stranded], noun)

    def _infinitive(self, verb: int) -> tuple[Infinitive | None, str]:
        t, subjects = self.t, self.subjects
        first = verb
        # "agreed to buy and run"
        if t.dep[verb] == "conj" and t.tag[verb] == "VB" and t.child(verb, "aux", "nsubj") is None:
            first = t.head[verb]
        if not subjects.is_infinitive(first):
            return None, ""
        head = t.head[first]
        if head == first or t.dep[first] in ("advcl", "conj"):
            return "plain", ""
        if t.tag[head] not in _VERB_TAGS:
            return "plain", subjects.lemma(head)
        return "after-passive" if subjects.of(head).passive else "after-active", subjects.lemma(
            head
        )
