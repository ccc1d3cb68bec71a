"""From an occurrence to its event: each entity once, with a date, a place and a source."""

from dataclasses import dataclass
from functools import cached_property

from patternsmith.extraction.choosing import Chooser
from patternsmith.extraction.events import Citation, Event, Filler, Mention, Span
from patternsmith.extraction.findings import Findings
from patternsmith.extraction.joining import Occurrence
from patternsmith.extraction.keywords import keywords_of
from patternsmith.extraction.mentions import Match, Nominee, by_role
from patternsmith.language.values.circumstances import Circumstances
from patternsmith.language.values.numbers import value_of
from patternsmith.patterns.documents import Document


@dataclass(frozen=True)
class Assembler:
    findings: Findings
    document: Document
    circumstances: Circumstances

    def event(self, occurrence: Occurrence) -> Event | None:
        """None if it has no filler, or lacks a required role."""
        roles = self.findings.roles
        chosen = Chooser(self.findings, self.document).chosen(occurrence)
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
