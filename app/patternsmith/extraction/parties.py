"""The party of an event: whoever fills a required role, as the suspect of an arrest does.

All else in such a row is said of that party, so it needs a tie to them in the text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

from patternsmith.extraction.mentions import Match, Nominee, by_role, same_thing
from patternsmith.extraction.roles import Roles
from patternsmith.extraction.wordings import Wordings
from patternsmith.language.entities.person_words import is_person_noun
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import CORE_SLOTS, NAMES, PERSON, Phrase

# Of a filler that no pattern ties to the party, and of a description that may stand for them.
LOOSE_CONFIDENCE, LIKELY_PARTY = 0.4, 0.2
# Of such a filler that is in none of its role's classes either.
UNLISTED_CONFIDENCE = 0.7
# A story goes on about what its opening tells, and about anything else for a few sentences.
OPENING_SENTENCES, NEAR_SENTENCES = 3, 3
# A story may go on to tell of each of so many. Beside a crowd, it tells of others.
SMALL_GROUP = 12


@dataclass(frozen=True)
class Parties:
    roles: Roles
    document: Document
    words: Wordings

    def are_required(self, predicate: int) -> bool:
        return bool(self.roles.required[self.roles.predicate == predicate].any())

    def is_named(self, nominee: Nominee) -> bool:
        return bool(self.roles.required[nominee.role]) and nominee.filler.name_class in NAMES

    def are_other_groups(self, one: Nominee, other: Nominee) -> bool:
        """Whether two fillers of a required role differ, though they may share a noun."""
        ours, theirs = one.filler, other.filler
        if not self.roles.required[one.role] or ours is theirs:
            return False
        if ours.name_class in NAMES or theirs.name_class in NAMES:
            is_crowd = self.words.is_crowd(ours) or self.words.is_crowd(theirs)
            return is_crowd or self.words.disagree(ours, theirs)
        is_listed = one.frame == other.frame
        in_number = self.words.is_plural(ours) != self.words.is_plural(theirs) and not is_listed
        return in_number or self.words.disagree(ours, theirs)

    def are_distinct(self, match: Match, others: Sequence[Match]) -> bool:
        """Whether the match is about somebody else than those are, or may well be."""
        if not self.are_required(match.predicate):
            return False
        ours, theirs = by_role(self._held([match])), by_role(self._held(others))
        if not (shared := ours.keys() & theirs.keys()):
            return self._stands_apart(match, others)
        if match.approved.states_event and all(
            self._is_tally_of(ours[role], theirs[role])
            or self._is_tally_of(theirs[role], ours[role])
            for role in shared
        ):
            return False
        # What is said of "two women" need not hold for one person, or the other way round.
        if not match.approved.states_event and any(
            self._are_several(ours[role]) != self._are_several(theirs[role])
            and not any(same_thing(*pair) for pair in product(ours[role], theirs[role]))
            for role in shared
        ):
            return True
        is_near = self._is_near(match, others)
        return any(self._are_others(ours[role], theirs[role], is_near) for role in shared)

    def admits(self, loose: Nominee, matches: Sequence[Match]) -> bool:
        """Whether a filler that was found outside any match is said of these matches' party."""
        is_listed = self.roles.hints[loose.role].has_head(loose.filler)
        return (
            loose.confidence >= (LOOSE_CONFIDENCE if is_listed else UNLISTED_CONFIDENCE)
            and loose.phrase.sentence in self._sentences_on(matches)
            and not self._is_said_of_another(loose.phrase, self._held(matches))
        )

    def _are_others(self, ours: list[Nominee], theirs: list[Nominee], is_near: bool) -> bool:
        pairs = list(product(ours, theirs))
        is_one_each = not (self._are_several(ours) or self._are_several(theirs))
        if is_one_each and any(self.words.differ_in_age(a.filler, b.filler) for a, b in pairs):
            return True
        agreeing = [pair for pair in pairs if not self.are_other_groups(*pair)]
        in_order = [sorted(pair, key=lambda nominee: nominee.phrase.start) for pair in agreeing]
        if any(same_thing(a, b) and self._repeats(a, b, is_near) for a, b in in_order):
            return False
        named = [any(n.filler.name_class in NAMES for n in side) for side in (ours, theirs)]
        if all(named) or len(agreeing) < len(pairs) or not is_near:
            return True
        earlier, later = in_order[0]
        if later.filler.name_class in NAMES:
            # "A woman" is nobody whom the story has named already.
            first = min(mention.start for mention in self.words.mentions_of(later.phrase))
            is_new = first < earlier.phrase.start and not self.words.is_definite(earlier.phrase)
            return is_new or not self._is_of_its_kind(earlier)
        # "The man" can be somebody from before. "The government" and "protesters" cannot.
        refers_back = self._is_of_its_kind(later) and self.words.is_definite(later.phrase)
        in_number = self._are_several(ours) != self._are_several(theirs)
        return in_number or not refers_back or self.words.is_further(later.phrase, earlier.phrase)

    def _is_tally_of(self, whole: list[Nominee], part: list[Nominee]) -> bool:
        """As "five people" in a story's opening is of the "two youths" that it goes on about."""
        tally = min(whole, key=lambda nominee: nominee.phrase.start)
        total, counts = self.words.count(tally.filler), {n.referent: n.filler for n in part}
        return (
            tally.phrase.sentence < OPENING_SENTENCES
            and sum(self.words.count(p) or 1 for p in counts.values()) < (total or 0) <= SMALL_GROUP
            and all(n.phrase.sentence > tally.phrase.sentence for n in part)
            and not any(
                p.name_class in NAMES or p.head == tally.filler.head for p in counts.values()
            )
        )

    def _repeats(self, earlier: Nominee, later: Nominee, is_near: bool) -> bool:
        """For two mentions of one name or noun."""
        if later.filler.name_class in NAMES or earlier.filler is later.filler:
            return True
        is_known = is_near or self.words.is_definite(later.phrase)
        return is_known and not self.words.is_further(later.phrase, earlier.phrase)

    def _stands_apart(self, match: Match, others: Sequence[Match]) -> bool:
        """Where one side has only a pronoun for its party, or nothing: "he was charged"."""
        for side, held in ([match], self._held(others)), (others, self._held([match])):
            pronouns = (p for one in side for p in self._in_party_slots(one) if p.pronoun)
            for pronoun in pronouns if held else ():
                in_number = self.words.is_plural(pronoun) != self._are_several(held)
                if in_number or self.words.disagree(pronoun, held[0].filler):
                    return True
        if match.approved.states_event:
            return False
        if self._held([match]):
            is_open = all(map(self._leaves_party_open, others))
            return not (is_open and self._is_near(match, others))
        # A pronoun carries on from the sentence before.
        phrases, own = self._in_party_slots(match), match.frame.sentence
        if not all(phrase.pronoun for phrase in phrases):
            return True
        return self._sentences_on(others).isdisjoint((own - bool(phrases), own))

    def _leaves_party_open(self, match: Match) -> bool:
        """As "the arrest" and "he was arrested" do."""
        phrases = self._in_party_slots(match)
        return all(p.pronoun for p in phrases) and bool(phrases or match.frame.pos == "noun")

    def _is_near(self, match: Match, others: Sequence[Match]) -> bool:
        own, theirs = match.frame.sentence, [other.frame.sentence for other in others]
        stating = (m.frame.sentence for m in (match, *others) if m.approved.states_event)
        is_close = any(abs(own - sentence) <= NEAR_SENTENCES for sentence in theirs)
        return is_close or min(stating) < OPENING_SENTENCES

    def _is_of_its_kind(self, nominee: Nominee) -> bool:
        is_listed = self.roles.hints[nominee.role].has_head(nominee.filler)
        return (
            is_listed or is_person_noun(nominee.filler.head) or nominee.confidence >= LIKELY_PARTY
        )

    def _is_said_of_another(self, phrase: Phrase, held: list[Nominee]) -> bool:
        """As the fraud is in "Smith was convicted of fraud before the arrest of Jones"."""
        parse, own = self.document.parse, {nominee.phrase.entity for nominee in held}
        verbs = (f for f in parse.frames if f.sentence == phrase.sentence and f.pos == "verb")
        for verb in verbs:
            if any(parse.phrases[p] is phrase for some in verb.slots.values() for p in some):
                core = (parse.phrases[p] for s in CORE_SLOTS for p in verb.slots.get(s, ()))
                people = {one.entity for one in core if one.name_class == PERSON}
                if people and people.isdisjoint(own):
                    return True
        return False

    def _held(self, matches: Sequence[Match]) -> list[Nominee]:
        found = (nominee for match in matches for nominee in (*match.kept, *match.doubted))
        return [nominee for nominee in found if self.roles.required[nominee.role]]

    def _sentences_on(self, matches: Sequence[Match]) -> set[int]:
        """Those that hold one of the matches, or a mention of their party."""
        mentions = (m for n in self._held(matches) for m in self.words.mentions_of(n.phrase))
        return {match.frame.sentence for match in matches} | {m.sentence for m in mentions}

    def _in_party_slots(self, match: Match) -> list[Phrase]:
        slots = (
            a.slot for a in match.approved.assignments if self.roles.required[self.roles.number(a)]
        )
        phrases = self.document.parse.phrases
        return [phrases[place] for slot in slots for place in match.frame.slots.get(slot, ())]

    def _are_several(self, nominees: list[Nominee]) -> bool:
        is_list = any(
            a.frame == b.frame for a, b in combinations(nominees, 2) if a.referent != b.referent
        )
        return is_list or self.words.is_plural(nominees[0].filler)
