"""From an occurrence to its event: each entity once, with a date, a place and a source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from patternsmith.extraction.events import Citation, Event, Filler, Mention, Span
from patternsmith.extraction.findings import Findings
from patternsmith.extraction.joining import Occurrence
from patternsmith.extraction.keywords import keywords_of
from patternsmith.extraction.mentions import Match, Nominee, by_role, same_thing
from patternsmith.extraction.wordings import Wordings
from patternsmith.index.corpus_index import ABSENT
from patternsmith.language.values.circumstances import Circumstances
from patternsmith.language.values.numbers import value_of
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAME_WITHIN, PERSON

# Where a role takes several fillers, each needs this share of the best one's confidence, or
# enough of its own.
SHARE_OF_BEST, ENOUGH_CONFIDENCE = 0.7, 0.35
_BELONGING = re.compile(r"\b(of|in|at|from|by|for)\b|['’]s\b", re.IGNORECASE)


@dataclass(frozen=True)
class Assembler:
    findings: Findings
    document: Document
    circumstances: Circumstances

    def event(self, occurrence: Occurrence) -> Event | None:
        """None if it has no filler, or lacks a required role."""
        roles, chosen = self.findings.roles, list(self._chosen(occurrence))
        predicate = occurrence.matches[0].predicate
        wanted = roles.required & (roles.predicate == predicate)
        if not chosen or not {same[0].role for same in chosen}.issuperset(wanted.nonzero()[0]):
            return None
        used = {id(nominee) for same in chosen for nominee in same}
        matches = [
            m
            for m in occurrence.matches
            if m.approved.states_event or not used.isdisjoint(map(id, m.kept))
        ]
        matches.sort(key=lambda match: match.frame.start)
        stating = [match for match in matches if match.approved.states_event]
        body = [match for match in stating if not self._is_headline(match)] or stating
        leading = self._mention(max(body, key=lambda match: len(by_role(match.kept))))
        # A noun ("the purchase") or a headline often speaks of a plan as if it were done.
        verbs = [m.frame for m in body if m.frame.pos == "verb" and m.kept]
        deciding, agree = (verbs, all) if verbs else ([m.frame for m in stating], any)
        frames, fillers = [match.frame for match in stating], list(map(self._filler, chosen))
        return Event(
            doc=self.document.id,
            predicate=roles.predicates[predicate],
            pattern=leading.pattern,
            confidence=max(filler.confidence for filler in fillers),
            sentence=leading.sentence,
            sentence_start=leading.sentence_start,
            fillers=sorted(fillers, key=lambda filler: filler.start),
            planned=agree(frame.planned for frame in deciding),
            negated=stating[0].frame.negated,
            alleged=any(f.alleged for f in deciding)
            and agree(f.alleged or f.planned for f in deciding),
            mentions=list(map(self._mention, matches)),
            when=self.circumstances.when(frames, roles.keywords[predicate], occurrence.is_the_news),
            where=self.circumstances.where(
                frames, roles.keywords[predicate], occurrence.is_the_news
            ),
            source=Citation.of(self.document.source),
            keywords=self._keywords,
        )

    @cached_property
    def _keywords(self) -> list[str]:
        return keywords_of(self.document)

    def _chosen(self, occurrence: Occurrence) -> Iterator[list[Nominee]]:
        """For each entity that fills a role, its nominees, the most confident first."""
        findings, entities = self.findings, _entities(occurrence.kept)
        words = Wordings(self.document)
        for role in sorted({entity[0].role for entity in entities}):
            rivals = [entity for entity in entities if entity[0].role == role]
            # Other parties have rows of their own, so a party's rivals are other words for them.
            is_party = findings.roles.required[role]
            several = not is_party and (findings.takes_several(role) or not findings.models[role])
            least = min(rivals[0][0].confidence * SHARE_OF_BEST, ENOUGH_CONFIDENCE)
            least *= bool(findings.models[role])
            # "A man" and the name that comes later are one person, who is given by the name.
            people = [e for e in rivals if e[0].filler.name_class == PERSON and not several]
            best = (people or rivals)[0]
            if is_party and not people:
                best = max(rivals, key=lambda entity: words.fullness(entity[0].filler))
            several |= bool(findings.roles.hints[role].words) and not (people or is_party)
            # The members of a list stand or fall with its best.
            for entity in rivals:
                listed = any(self._in_one_list(one, other) for one in best for other in entity)
                if entity is best or listed or (several and entity[0].confidence >= least):
                    yield entity

    def _in_one_list(self, one: Nominee, other: Nominee) -> bool:
        if one.frame == ABSENT or (one.frame, one.nominator) != (other.frame, other.nominator):
            return False
        # The names within one slot need not be a list: "the Orbis division of Norvex".
        first, second = sorted((one.phrase, other.phrase), key=lambda phrase: phrase.start)
        is_within = NAME_WITHIN in self.findings.claims.nominators[one.nominator].name
        return not (is_within and _BELONGING.search(self.document.text, first.end, second.start))

    def _filler(self, nominees: list[Nominee]) -> Filler:
        best, findings, text_of = nominees[0], self.findings, self.document.text_of
        # The words for a party are all that tell one row from the next, so the fullest are given.
        fillers, is_party = [n.filler for n in nominees], findings.roles.required[best.role]
        rivals = [p for p in fillers if p.name_class] or fillers[: None if is_party else 1]
        full = max(rivals, key=lambda phrase: phrase.end - phrase.start)
        text = text_of(full)
        direct = [n.phrase for n in nominees if text_of(n.phrase).casefold() == text.casefold()]
        found_at = (direct or [best.phrase])[0]
        return Filler(
            role=findings.roles.names[best.role][1],
            text=text,
            start=full.start,
            end=full.end,
            confidence=round(best.confidence, 3),
            pattern=self._behind(best),
            reasons=findings.weighing.reasons(best.claim) if findings.models[best.role] else {},
            value=value_of(text),
            inferred=not direct,
            found_at=Span(found_at.start, found_at.end),
            name_class=full.name_class or None,
        )

    def _behind(self, nominee: Nominee) -> str:
        roles, nominator = self.findings.roles, self.findings.claims.nominators[nominee.nominator]
        if nominator.matched:
            return nominator.matched[0].pattern.key
        predicate, role = roles.names[nominee.role]
        if nominator.is_taught:
            return f"wording of {role}"
        listed = roles.definitions.predicates[predicate][role]
        return (
            f"class {next(c for c in listed if roles.lexicon.members(c).has_head(nominee.phrase))}"
        )

    def _mention(self, match: Match) -> Mention:
        start, end = self.document.parse.sentences[match.frame.sentence]
        trigger = Span(match.frame.start, match.frame.end)
        return Mention(self.document.text[start:end], start, match.approved.pattern.key, trigger)

    def _is_headline(self, match: Match) -> bool:
        end = self.document.parse.sentences[0][1]
        return match.frame.sentence == 0 and self.document.text[end - 1].isalnum()


def _entities(nominees: list[Nominee]) -> list[list[Nominee]]:
    """The nominees of each thing, in the one role that it is most confidently given."""
    entities: list[list[Nominee]] = []
    for nominee in sorted(nominees, key=lambda nominee: -nominee.confidence):
        same = next(
            (entity for entity in entities if _is_entity(nominee, entity[0])),
            None,
        )
        if same is None:
            entities.append([nominee])
        elif same[0].role == nominee.role:
            same.append(nominee)
    return entities


def _is_entity(nominee: Nominee, known: Nominee) -> bool:
    ours, theirs = nominee.filler, known.filler
    if nominee.role != known.role:
        return ours is theirs and same_thing(known, nominee)
    # "Steel" within "steel pipes" is no second filler.
    return same_thing(known, nominee) or (ours.start < theirs.end and theirs.start < ours.end)
