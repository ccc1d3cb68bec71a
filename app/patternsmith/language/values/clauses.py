"""Cut a sentence into clauses, so that each date and place goes to the right trigger.

A stored parse keeps no tree, and its slots miss many dates and places. So the cuts are made from
where the verbs stand and from the words between them.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from patternsmith.language.values.date_words import words_pattern
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame

Span = tuple[int, int]

_RELATIVE = "who|whom|whose|which"
# Words that open a clause, or a phrase about some other occurrence: "after the robbery".
_OPENER = words_pattern(
    rf"\b(?:{_RELATIVE}|where|when|while|because|since|until|although|though|but|if|despite|amid"
    r"|ahead~of|according~to|following(?=~(?:an?|the|his|her|its|their)\b)"
    r"|(?:(?:day|week|month|year)s?~|(?<!shortly\s)(?<!just\s))"
    r"(?:after|before)(?!~(?:\d|midnight|noon|dawn|dark))"
    r"|(?:in~(?:connection|relation|response)|related|linked|connected)~(?:with|to)|stemming~from"
    r"|(?:for|over)(?=~(?:an?|the|his|her|its|their)~"
    r"(?!weekend|(?:\w+~){0,2}(?:(?:time|sum|price|fee|amount|total)\b|[$£€])))"
    r"|(?:for|of)(?=~\w+ing~(?:with|to|an?|the|his|her)\b))\b|;"
)
_CAUSE = re.compile(r"for|of|over|(?:in|related|linked|connected|stemming) .*")
# These open a clause only between two verbs. The first is preferred.
_BETWEEN_VERBS = re.compile(r"\b(?:that|as(?=\s+(?:he|she|they|it|the)\b))\b|:\s", re.IGNORECASE)
_JOINT = re.compile(r"\b(?:and|or|then|to|of|for|by|from|with)\b|,", re.IGNORECASE)
_ONLY_JOINED = re.compile(r"[\s,]*(?:(?:and|or|to\s+death|dead|\w+ly)\b[\s,]*)*", re.IGNORECASE)
_NOT_A_CLAUSE = re.compile("allege|suspect|arm|locate|situate|identify|name|age|include|know")
_REPORTING = re.compile(
    "say|tell|report|announce|confirm|state|add|note|declare|reveal|disclose|claim|learn|write"
    "|explain|indicate|inform|deny|admit|believe|recall|testify|identify|speak|condemn"
    "|denounce|protest|regret|praise|welcome|describe|comment|warn|insist|acknowledge|issue|tweet"
)
_FUTURE = re.compile(
    r"\b(?:will|shall|won['’]t|would|(?:is|are|am)\s+(?:going\s+|about\s+)?to"
    r"|(?:plans?|expects?|intends?|hopes?|aims?|due|set|scheduled|expected|slated)\s+(?:to|for))\b"
    r"|['’]ll\b",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Clause:
    """A verb with the words that belong to it, or a phrase about another occurrence."""

    link: str = ""
    """The word that opens it, in lower case: "after", "who", "and"."""
    parent: "Clause | None" = None
    """The clause that it hangs on or follows."""
    verbs: list[Frame] = field(default_factory=list)
    """More than one where they share everything: "shot and killed"."""
    future: bool = False

    @property
    def is_report(self) -> bool:
        """Whether it tells only who said so, as "police said Monday" does."""
        verb = self.verbs[0].trigger if self.verbs else ""
        return self.link == "according to" or bool(_REPORTING.fullmatch(verb))

    @property
    def is_relative(self) -> bool:
        return self.link in _RELATIVE.split("|")

    @property
    def is_other_occurrence(self) -> bool:
        """Whether it names a cause that has its own time and place: "for the robbery"."""
        return bool(_CAUSE.fullmatch(self.link))


class Clauses:
    """The clauses of one sentence. No cut falls inside a `whole` span, such as a date."""

    def __init__(
        self, document: Document, sentence: Span, frames: Sequence[Frame], whole: Sequence[Span]
    ) -> None:
        self._document, self._text, self._whole = document, document.text, whole
        self._starts = [sentence[0]]
        self._owners = [Clause()]
        self.all = self._owners.copy()
        position = sentence[0]
        for verb in filter(self._heads_clause, frames):
            self._read_gap(position, verb.start, verb)
            clause = self._owners[-1]
            if not clause.verbs:
                clause.future = self._is_future(verb, max(position, verb.start - 40), clause)
            clause.verbs.append(verb)
            position = verb.end
        self._read_gap(position, sentence[1], None)

    def at(self, position: int) -> Clause:
        return self._owners[max(bisect_right(self._starts, position) - 1, 0)]

    def _heads_clause(self, frame: Frame) -> bool:
        if frame.pos != "verb":
            return False
        if frame.voice == "passive" and _NOT_A_CLAUSE.fullmatch(frame.trigger):
            before = self._text[max(frame.start - 12, 0) : frame.start]
            return bool(re.search(r"\b(?:was|were|been|be|is|are)\s+$", before, re.IGNORECASE))
        # "the kidnapped mayor"
        phrases = self._document.parse.phrases
        fillers = (phrases[place] for places in frame.slots.values() for place in places)
        return not any(phrase.start <= frame.start < phrase.end for phrase in fillers)

    def _read_gap(self, start: int, end: int, verb: Frame | None) -> None:
        """Make the cuts in the words between two verbs, so that `verb` finds its clause open."""
        if self._owners[-1].verbs and _ONLY_JOINED.fullmatch(self._text, start, end):
            current = self._owners[-1]
            if verb is None or not (current.is_report or _REPORTING.fullmatch(verb.trigger)):
                return
        for opener in self._free(_OPENER, start, end):
            self._close_aside(start, opener.start(), None)
            self._open(opener.start(), opener[0])
            start = opener.end()
        self._close_aside(start, end, verb)
        if verb and self._owners[-1].verbs:
            self._open_for(verb, max(start, self._starts[-1]))

    def _close_aside(self, start: int, end: int, verb: Frame | None) -> None:
        """Go back to the interrupted clause: "Smith, who lives in Boston, was held in Denver"."""
        aside = self._owners[-1]
        # An aside may have clauses of its own: "who left after he was fired".
        while aside.parent and aside.parent.is_relative and not aside.is_relative:
            aside = aside.parent
        if (outer := aside.parent) is None:
            return
        comma = next((joint for joint in self._free(_JOINT, start, end) if joint[0] == ","), None)
        if aside.is_relative:
            ends_at_comma, ends_at_verb = bool(aside.verbs), bool(aside.verbs)
        else:
            # "After the raid, police left", "He fled, police said, on Friday"
            ends_at_comma = not outer.verbs or (aside.is_report and aside.link == ",")
            ends_at_verb = aside.is_other_occurrence and not aside.verbs
        if comma and ends_at_comma:
            self._resume(comma.start(), outer)
        elif verb and ends_at_verb and not outer.verbs:
            # "The man who fled to Boston was held in Denver"
            self._resume(verb.start, outer)

    def _open_for(self, verb: Frame, start: int) -> None:
        """Open a clause for a verb that no word such as "when" or "who" introduces."""
        if found := self._free(_BETWEEN_VERBS, start, verb.start):
            self._open(found[0].start(), found[0][0])
            return
        phrases = self._document.parse.phrases
        subjects = verb.slots.get("obj" if verb.voice == "passive" else "subj", [])
        inside = [phrases[p].start for p in subjects if start <= phrases[p].start < verb.start]
        reach = min(inside, default=verb.start)
        joints = self._free(_JOINT, start, reach)
        if self._owners[-1].is_report and (commas := [j for j in joints if j[0] == ","]):
            # "Police said, on Friday Smith fled"
            self._open(commas[0].start(), ",")
        elif joints and len(self._text[joints[-1].end() : reach].split()) <= 3:
            joint = next((j for j in joints[-2:] if j[0].lower() == "and"), joints[-1])
            # "stormed the house, arresting three" tells of one moment.
            words = self._text[joint.start() : verb.end].lower()
            self._open(joint.start(), "while" if re.fullmatch(r",\s+\w+ing", words) else joint[0])
        else:
            self._open(reach, "")

    def _open(self, position: int, link: str) -> None:
        clause = Clause(" ".join(link.lower().split()), self._owners[-1])
        self.all.append(clause)
        self._resume(position, clause)

    def _resume(self, position: int, clause: Clause) -> None:
        self._starts.append(position)
        self._owners.append(clause)

    def _free(self, pattern: re.Pattern[str], start: int, end: int) -> list[re.Match[str]]:
        return [
            match
            for match in pattern.finditer(self._text, start, end)
            if not any(first <= match.start() < after for first, after in self._whole)
        ]

    def _is_future(self, verb: Frame, start: int, clause: Clause) -> bool:
        # "faces ten years when he is sentenced on Sept. 4"
        if verb.tense == "present" and verb.voice == "passive" and clause.link == "when":
            return True
        if verb.tense:
            return verb.tense == "future"
        if _FUTURE.search(self._text, start, verb.start):
            return True
        parent = clause.parent
        if parent and parent.verbs and clause.link in ("to", "and"):
            lead_up = max(parent.verbs[0].start - 10, 0)
            return parent.future or bool(_FUTURE.search(self._text, lead_up, verb.start))
        # A headline: "Brandt to resign Friday"
        return verb.planned and verb.infinitive is not None and not parent
