"""The shape of a story: which of its words tell of an event, and whether that is its main one."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from patternsmith.language.values.clauses import Clause
from patternsmith.language.values.sentences import Sentences
from patternsmith.patterns.frames import ORG, PERSON, SELF, Frame

# No real story needs more clauses of one kind looked at, and an endless sentence must not stall.
_MOST_SCOPES = 10
# The sentences in which a story is still telling its news.
_OPENING = 6
# Verbs that say only that their noun came about: "the attack took place".
_HAPPENING = re.compile(
    "happen|occur|unfold|erupt|break out|begin|start|carry out|commit|perpetrate|stage|launch"
    "|make|conduct|complete|suffer|go off|ring out"
)
_ANY_OCCURRENCE = re.compile("it|this|that|all|incident|event|episode|action")
_EARLIER = re.compile(
    r"\b(?:previous(?:ly)?|formerly|once(?!\s+in)|prior(?!\s+to)|in\s+the\s+past|history|similar"
    r"|separate(?:ly)?|unrelated|elsewhere|meanwhile|(?:before|earlier)(?=\s*[,.])"
    r"|(?:years?|months?)\s+(?:before|earlier|later)|as\s+an?\s+(?:child|teenager|student))\b",
    re.IGNORECASE,
)
_PAST_PERFECT = re.compile(r"\bhad\s+(?:\w+\s+){0,2}$", re.IGNORECASE)
# The words that link clauses about one moment, and about moments that follow each other.
_SAME_MOMENT = ("when", "while", "as", "where")
_STATES = ("be", "remain", "have", "face")
_NEXT_MOMENT = ("and", "then", "after", "before", "following", ",", "", "to", "by", "but")


class Scope(NamedTuple):
    """The words of one clause, or those of them between `start` and `end`."""

    sentence: int
    clause: Clause
    focus: int
    """Where the word stands that they tell of."""
    start: int = 0
    end: float = float("inf")


class Story(Sentences):
    """Finds the clauses in which to look for the date and the place of an event."""

    def covers(self, scope: Scope, position: int) -> bool:
        in_clause = self.clauses(scope.sentence).at(position) is scope.clause
        return in_clause and scope.start <= position < scope.end

    def own_scopes(self, frame: Frame) -> Iterator[Scope]:
        """The words that tell of a mention itself."""
        clause = self.clause_of(frame)
        if any(verb.start == frame.start for verb in clause.verbs):
            yield Scope(frame.sentence, clause, frame.start)
            return
        # A noun has its modifiers and what follows it, up to the verb.
        own = frame.slots.get(SELF, [])
        phrases = (self.document.parse.phrases[p] for p in own + frame.slots.get("poss", []))
        start = min([frame.start, *(phrase.start for phrase in phrases)])
        end = min((v.start for v in clause.verbs if v.start > start), default=float("inf"))
        yield Scope(frame.sentence, clause, frame.start, start, end)
        for verb in (other for other in self.frames_in(frame.sentence) if other.pos == "verb"):
            slots = {slot for slot, places in verb.slots.items() if set(own) & set(places)}
            happens = slots & {"subj", "obj"} and self._is_happening(verb)
            if happens or slots & {"in", "during"}:
                yield Scope(frame.sentence, self.clause_of(verb), verb.start)

    def follow_ups(self, frames: Sequence[Frame], keywords: Collection[str]) -> Iterator[Scope]:
        """Words that come back to an event: "It happened on Friday", "the arrest in Denver"."""
        return islice(self._follow_ups(frames, keywords), _MOST_SCOPES)

    def _follow_ups(self, frames: Sequence[Frame], keywords: Collection[str]) -> Iterator[Scope]:
        stems = set(map(_stem, (*keywords, *(frame.trigger for frame in frames))))
        alone = [frame for frame in frames if not self.involves_another(frame)]
        near = {frame.sentence + step for frame in alone for step in (1, 2)}
        is_main = self.is_main(frames)
        for sentence in sorted(near.union(self.top if is_main else ())):
            for frame in self.frames_in(sentence):
                if frame.pos == "noun":
                    is_same = _stem(frame.trigger) in stems and self._is_known(frame)
                    if is_same and not self.is_background(frame):
                        yield from self.own_scopes(frame)
                elif self._is_happening(frame) or frame.trigger == "report":
                    heads = self._subjects(frame)
                    is_vague = sentence in near and any(map(_ANY_OCCURRENCE.fullmatch, heads))
                    is_same = is_vague or not stems.isdisjoint(map(_stem, heads))
                    if is_same and not self.is_background(frame):
                        yield Scope(sentence, self.clause_of(frame), frame.start)

    def tellings(
        self, frames: Sequence[Frame], keywords: Collection[str]
    ) -> Iterator[Sequence[Frame]]:
        """Groups of frames that tell of an event, those that are surest to mean it first."""
        stems = set(map(_stem, keywords))
        central = self.central(frames, keywords)
        others = [frame for frame in frames if frame not in central]
        # A plan, a report or a state has a later day than the event: "was identified on Monday".
        done = [frame for frame in others if not (frame.planned or self._is_aftermath(frame))]
        kindred = [
            frame
            for frame in self._kindred(frames, stems)
            # A story tells of "a man" before it names him. Later on, that is somebody else.
            if frame not in central
            and (not central or frame.start < central[0].start or self._parties([frame]))
        ]
        yield from filter(None, (central, kindred, done if central or done else others))

    def _is_aftermath(self, frame: Frame) -> bool:
        return frame.trigger in _STATES or (frame.pos == "verb" and self.clause_of(frame).is_report)

    def central(self, frames: Sequence[Frame], keywords: Collection[str]) -> list[Frame]:
        """The frames that use the analyst's own words for their event."""
        stems = set(map(_stem, keywords))
        return [frame for frame in frames if _stem(frame.trigger) in stems]

    def _kindred(self, frames: Sequence[Frame], stems: set[str]) -> list[Frame]:
        """Frames of the event's keywords that name nobody else, though no pattern took them."""
        parties, is_news = self._parties(frames), self.is_near_the_top(frames)
        return [
            frame
            for sentence in self.top
            for frame in self.frames_in(sentence)
            if _stem(frame.trigger) in stems and not (frame.planned or frame.negated)
            if (named := self._parties([frame])) <= parties and not self.is_background(frame)
            if named or is_news
        ][:_MOST_SCOPES]

    def _parties(self, frames: Sequence[Frame]) -> set[int]:
        """The people and organisations that these frames name."""
        phrases = self.document.parse.phrases
        places = (place for frame in frames for slot in frame.slots.values() for place in slot)
        entities = {phrases[place].entity for place in places}
        return {entity for entity in entities if phrases[entity].name_class in (PERSON, ORG)}

    def same_moment(self, frame: Frame) -> Iterator[Scope]:
        """The clauses that tell of a mention's own moment: "was at home when he was arrested"."""
        return islice(self._neighbours(frame, _SAME_MOMENT), _MOST_SCOPES)

    def next_moment(self, frame: Frame) -> Iterator[Scope]:
        """The clauses that tell of what came just before or after it."""
        own = self.clause_of(frame)
        subjects = {place for verb in own.verbs for place in verb.slots.get("subj", [])}
        # "The storm killed two on Friday"
        if subjects.intersection(frame.slots.get(SELF, [])) and not own.is_report:
            yield Scope(frame.sentence, own, frame.start)
        yield from islice(self._neighbours(frame, _SAME_MOMENT + _NEXT_MOMENT), _MOST_SCOPES)

    def _neighbours(self, frame: Frame, links: Sequence[str]) -> Iterator[Scope]:
        own = outer = self.clause_of(frame)
        while outer.parent and outer.link in links and not outer.parent.is_report:
            if self._has_own_date(frame.sentence, outer):
                break
            outer = outer.parent
            yield Scope(frame.sentence, outer, frame.start)
        reached = [own]
        for clause in self.clauses(frame.sentence).all:
            is_linked = clause.link in links or (clause.link == "to" and clause.parent is not own)
            if clause.parent in reached and is_linked and not self.is_apart(frame.sentence, clause):
                reached.append(clause)
                yield Scope(frame.sentence, clause, frame.start)

    def is_apart(self, sentence: int, clause: Clause) -> bool:
        """Whether a clause steps out of the story's course: a report, a plan, a cause, an aside."""
        return (
            clause.is_report
            or clause.future
            or clause.is_other_occurrence
            or clause.is_relative
            or self._has_own_date(sentence, clause)
        )

    def _has_own_date(self, sentence: int, clause: Clause) -> bool:
        """Whether a clause and the one that it hangs on each give a date."""
        dated = [self.clauses(sentence).at(words.start) for words in self.date_words(sentence)]
        parent = clause.parent
        return clause in dated and parent is not None and parent in dated and not parent.is_report

    def is_main(self, frames: Sequence[Frame]) -> bool:
        """Whether the story is about this event: its lead tells of it, or of its like."""
        told = [frame for frame in frames if not self.is_background(frame)]
        return any(
            frame.sentence in self.lead or _stem(frame.trigger) in self._lead_stems
            for frame in told
        )

    def is_near_the_top(self, frames: Sequence[Frame]) -> bool:
        """Further down, a story about something else tells of other days and other people."""
        return self.is_main(frames) or any(f.sentence < self.body + _OPENING for f in frames)

    def is_background(self, frame: Frame) -> bool:
        """Whether a mention is set apart from the story's own time: "had been arrested before"."""
        start, _ = self.sentences[frame.sentence]
        clauses, own = self.clauses(frame.sentence), self.clause_of(frame)
        is_past_perfect = _PAST_PERFECT.search(self.text, max(start, frame.start - 30), frame.start)
        # In "police said he had been arrested", the tense only follows "said".
        if is_past_perfect and not any(clause.is_report for clause in clauses.all):
            return True
        marks = _EARLIER.finditer(self.text, *self.sentences[frame.sentence])
        return any(clauses.at(mark.start()) is own or mark.start() < start + 6 for mark in marks)

    def involves_another(self, frame: Frame) -> bool:
        """Whether its sentence names another occurrence, which the story may go on about."""
        own = self.clause_of(frame)
        return any(
            clause.parent is own and clause.is_other_occurrence
            for clause in self.clauses(frame.sentence).all
        )

    @cached_property
    def _lead_stems(self) -> set[str]:
        words = [frame.trigger for sentence in self.lead for frame in self.frames_in(sentence)]
        words += [phrase.head for sentence in self.lead for phrase in self.phrases_in(sentence)]
        return set(map(_stem, words))

    def _is_happening(self, verb: Frame) -> bool:
        if verb.trigger == "take":
            return self.text[verb.end : verb.end + 12].lower().split()[:1] == ["place"]
        if verb.trigger == "be":
            before = self.text[max(verb.start - 20, 0) : verb.start]
            return "there" in before.lower().split()
        return bool(_HAPPENING.fullmatch(verb.trigger))

    def _subjects(self, verb: Frame) -> list[str]:
        """The heads of its subjects as they are written, since "it" is often resolved wrongly."""
        slot = "obj" if verb.voice == "passive" else "subj"
        phrases = (self.document.parse.phrases[place] for place in verb.slots.get(slot, []))
        return [self.document.text_of(p).lower() if p.pronoun else p.head for p in phrases]

    def _is_known(self, noun: Frame) -> bool:
        """Whether a noun is "the" occurrence, or the one that the story opens with."""
        if noun.sentence in self.lead:
            return True
        own = (self.document.parse.phrases[place].start for place in noun.slots.get(SELF, ()))
        start = next(own, noun.start)
        before = self.text[max(start - 6, 0) : start]
        return bool(re.search(r"(?:\b(?:the|this|his|her)|['’]s)\s+$", before, re.IGNORECASE))


@lru_cache(10_000)
def _stem(trigger: str) -> str:
    """Enough of a word to tell that "resignation" is about "resign"."""
    word = trigger.partition(" ")[0]
    return re.sub(r"(?<=...)(?:ing|ation|ion|ment|ure|al|e)$", "", word)[:5]
