"""Which of an occurrence's nominees fill its roles: each entity once, and the best of rivals."""

import re
from dataclasses import dataclass

from patternsmith.extraction.findings import Findings
from patternsmith.extraction.joining import Occurrence
from patternsmith.extraction.mentions import Nominee, same_thing
from patternsmith.extraction.wordings import Wordings
from patternsmith.index.corpus_index import ABSENT
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAME_WITHIN, PERSON

Entity = list[Nominee]
"""The nominees of one thing, the most confident first."""

# Where a role takes several fillers, a further one needs this share of the best one's confidence,
# or enough of its own. In the best one's sentence it needs more, being often a rival reading.
SHARE_OF_BEST, ENOUGH_ELSEWHERE, ENOUGH_BESIDE_BEST = 0.7, 0.3, 0.5
_BELONGING = re.compile(r"\b(of|in|at|from|by|for)\b|['’]s\b", re.IGNORECASE)


@dataclass(frozen=True)
class Chooser:
    findings: Findings
    document: Document

    def chosen(self, occurrence: Occurrence) -> list[Entity]:
        entities = _entities(occurrence.kept)
        roles = sorted({entity[0].role for entity in entities})
        by_role = ([entity for entity in entities if entity[0].role == role] for role in roles)
        stated = {n.referent for m in occurrence.matches if m.approved.states_event for n in m.kept}
        return [entity for rivals in by_role for entity in self._among(rivals, stated)]

    def _among(self, rivals: list[Entity], stated: set[int]) -> list[Entity]:
        """`stated` are the referents in the matches that state the event."""
        findings, role = self.findings, rivals[0][0].role
        # Other parties have rows of their own, so a party's rivals are other words for them.
        is_party = findings.roles.required[role]
        several = not is_party and (findings.takes_several(role) or not findings.models[role])
        # "A man" and the name that comes later are one person, who is given by the name.
        people = [e for e in rivals if e[0].filler.name_class == PERSON and not several]
        best = (people or rivals)[0]
        if is_party and not people:
            words = Wordings(self.document)
            own = [entity for entity in rivals if entity[0].referent in stated] or rivals
            best = max(own, key=lambda entity: words.fullness(entity[0].filler))
        several |= bool(findings.roles.hints[role].words) and not (people or is_party)
        # The members of a list stand or fall with its best.
        return [
            entity
            for entity in rivals
            if entity is best
            or any(self._in_one_list(one, other) for one in best for other in entity)
            or (several and self._holds_its_own(entity, best))
        ]

    def _holds_its_own(self, entity: Entity, best: Entity) -> bool:
        if not self.findings.models[best[0].role]:
            return True
        is_beside = any(a.phrase.sentence == b.phrase.sentence for a in best for b in entity)
        enough = ENOUGH_BESIDE_BEST if is_beside else ENOUGH_ELSEWHERE
        return entity[0].confidence >= min(enough, SHARE_OF_BEST * best[0].confidence)

    def _in_one_list(self, one: Nominee, other: Nominee) -> bool:
        if one.frame == ABSENT or (one.frame, one.nominator) != (other.frame, other.nominator):
            return False
        # The names within one slot need not be a list: "the Orbis division of Norvex".
        first, second = sorted((one.phrase, other.phrase), key=lambda phrase: phrase.start)
        is_within = self.findings.claims.nominators[one.nominator].slot.endswith(NAME_WITHIN)
        return not (is_within and _BELONGING.search(self.document.text, first.end, second.start))


def _entities(nominees: list[Nominee]) -> list[Entity]:
    """Each thing, in the one role that it is most confidently given."""
    entities: list[Entity] = []
    for nominee in sorted(nominees, key=lambda nominee: -nominee.confidence):
        same = next((entity for entity in entities if _is_entity(nominee, entity[0])), None)
        if same is None:
            entities.append([nominee])
        elif same[0].role == nominee.role:
            same.append(nominee)
    return entities


def _is_entity(nominee: Nominee, known: Nominee) -> bool:
    ours, theirs = nominee.filler, known.filler
    if nominee.role != known.role:
        return ours is theirs and same_thing(known, nominee)
    # A short name that was not linked to its full form adds nothing beside it.
    short, full = sorted((ours.term.split(), theirs.term.split()), key=len)
    if ours.name_class == PERSON == theirs.name_class and not short[1:] and short[0] in full[1:]:
        return True
    # "Steel" within "steel pipes" is no second filler.
    return same_thing(known, nominee) or (ours.start < theirs.end and theirs.start < ours.end)
