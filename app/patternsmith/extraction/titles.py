"""The post and organisation that a match implies, as "Norvex President Brandt resigned" does.

This holds for a predicate with a role that patterns fill with "as ...", which is taken for a post.
The organisation goes to the predicate's one role for organisations.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from patternsmith.extraction.nominator import Nominator
from patternsmith.extraction.roles import Roles
from patternsmith.index.arrays import Ints, distinct, distinct_rows, is_in
from patternsmith.index.corpus_index import ABSENT, CorpusIndex
from patternsmith.language.entities.name_words import LEGAL_FORMS
from patternsmith.patterns.frames import NAME_WITHIN, ORG, PERSON, SELF
from patternsmith.patterns.pattern import ANYTHING

# "Ousted from the board", "elected to the Senate", "Norvex's board elected".
ORGANISATION_SLOTS = ("from", "to", "at", f"as{NAME_WITHIN}", f"subj{NAME_WITHIN}")
WORDS_FOR_A_POST = ("post", "position", "job", "role")


def by_titles(index: CorpusIndex, roles: Roles, by_slots: list[Nominator]) -> Iterator[Nominator]:
    """`by_slots` are those of one pattern."""
    for post in roles.for_titles:
        siblings = np.flatnonzero(roles.predicate == roles.predicate[post]).tolist()
        own = [nominator for nominator in by_slots if nominator.role in siblings]
        people = (n for n in own if n.role != post and PERSON in roles.hints[n.role].name_classes)
        holders = [_Holders(index, roles, nominator, own) for nominator in people]
        titles = [nominator for nominator in own if nominator.role == post]
        for holder in holders:
            found = holder.titles(post, titles)
            titles += found
            yield from found
        organisations = [role for role in siblings if ORG in roles.hints[role].name_classes]
        if len(organisations) == 1:
            [role] = organisations
            found = [
                _attached(index, roles, n, "affiliation", index.affiliation[n.phrases], role)
                for n in titles
            ]
            for holder in holders:
                found += holder.organisations(role, [*own, *found])
            yield from found


@dataclass(frozen=True)
class _Holders:
    """The people in one slot of a pattern's matches."""

    index: CorpusIndex
    roles: Roles
    people: Nominator
    mapped: list[Nominator]

    def titles(self, role: int, known: list[Nominator]) -> list[Nominator]:
        """Each source is asked only about the matches that the surer ones leave empty."""
        index, people = self.index, self.people
        found = list(self._in_unmapped_slot("as", role))
        sources = {
            "post": self._of_post("of"),
            "title": index.title[people.phrases],
        }
        # Whoever acts does so under the title that they hold. Others may be getting a new one.
        if people.slot == "subj":
            sources["other title"] = self._first_titles(role)
        for relation, related in sources.items():
            found.append(self._where_empty(relation, related, role, [*known, *found]))
        return found

    def organisations(self, role: int, known: list[Nominator]) -> list[Nominator]:
        found = [n for slot in ORGANISATION_SLOTS for n in self._in_unmapped_slot(slot, role)]
        sources = {
            "employer": self._of_post("at"),
            "announcer": self._teller("announce"),
            "speaker": self._companies(self._teller("say")),
        }
        for relation, related in sources.items():
            found.append(self._where_empty(relation, related, role, [*known, *found]))
        return found

    def _in_unmapped_slot(self, slot: str, role: int) -> Iterator[Nominator]:
        """A rare slot seldom shows on a card, so the analyst had no chance to map it."""
        index, matched = self.index, self.people.matched
        if matched and all(nominator.slot != slot for nominator in self.mapped):
            fills = index.fills_in(matched[1], slot)
            phrases, frames = index.fill_phrase[fills], index.fill_frame[fills]
            kept = np.isin(frames, self.people.frames) & index.fits(phrases, self.roles.hints[role])
            name = f"{slot} of {matched[0].pattern.key}"
            yield Nominator(name, role, phrases[kept], frames[kept], matched, slot)

    def _where_empty(
        self, relation: str, related: Ints, role: int, known: list[Nominator]
    ) -> Nominator:
        index, people, hints = self.index, self.people, self.roles.hints[role]
        # A post may be in any words, but "from the post" names no organisation.
        hints = hints if ORG in hints.name_classes else self.roles.lexicon.members(ANYTHING)
        filled = [n.frames[index.fits(n.phrases, hints)] for n in known if n.role == role]
        is_filled = np.isin(people.frames, np.concatenate([people.frames[:0], *filled]))
        related = np.where(is_filled, people.phrases, related)
        return _attached(index, self.roles, people, relation, related, role)

    def _of_post(self, slot: str) -> Ints:
        """For each person, what fills that slot of "the post" which their own match holds."""
        index, frames = self.index, self.people.frames
        fills = index.fills_of(distinct(frames))
        fills = fills[index.is_among(index.head[index.fill_phrase[fills]], WORDS_FOR_A_POST)]
        posts = _first_with(index.fill_frame[fills], index.fill_phrase[fills], frames, ABSENT)
        nouns = self._frames_in_sentences(WORDS_FOR_A_POST)
        owners = self._filler(nouns, SELF)
        fillers = _first_with(owners, self._filler(nouns, slot), posts, ABSENT)
        return np.where((posts == ABSENT) | (fillers == ABSENT), self.people.phrases, fillers)

    def _teller(self, verb: str) -> Ints:
        """For each person, who tells their news, if that is the sentence's only organisation."""
        index, people = self.index, self.people
        frames = self._frames_in_sentences((verb,))
        # With an object, as in "announced its results", it tells of something else.
        frames = frames[self._filler(frames, "obj") == ABSENT]
        sentences = index.frame_sentence[people.frames]
        subjects = self._filler(frames, "subj")
        tellers = _first_with(index.frame_sentence[frames], subjects, sentences, ABSENT)
        phrases = index.phrases_of(distinct(index.sentence_document[sentences[tellers != ABSENT]]))
        phrases = phrases[index.is_among(index.name_class[phrases], [ORG])]
        firsts, _ = distinct_rows(index.phrase_sentence[phrases], index.referent[phrases])
        told_in, counts = np.unique(index.phrase_sentence[phrases[firsts]], return_counts=True)
        is_only = (tellers != ABSENT) & np.isin(sentences, told_in[counts == 1])
        return np.where(is_only, tellers, people.phrases)

    def _frames_in_sentences(self, triggers: tuple[str, ...]) -> Ints:
        index = self.index
        frames = index.frames_on(index.numbers(triggers))
        sentences = distinct(index.frame_sentence[self.people.frames])
        return frames[is_in(index.frame_sentence[frames], sentences)]

    def _filler(self, frames: Ints, slot: str) -> Ints:
        """Each frame's first in that slot, or ABSENT."""
        index = self.index
        fills = index.fills_of(frames)
        fills = fills[index.fill_slot[fills] == index.number(slot)]
        return _first_with(index.fill_frame[fills], index.fill_phrase[fills], frames, ABSENT)

    def _companies(self, phrases: Ints) -> Ints:
        """ "Norvex Corp said" tells of its own people, and "Reuters said" of anybody's."""
        terms = (self.index.terms[term] for term in self.index.term[phrases].tolist())
        last_words = (term.rpartition(" ")[2].strip(".") for term in terms)
        is_company = np.array([word in LEGAL_FORMS for word in last_words], bool)
        return np.where(is_company, phrases, self.people.phrases)

    def _first_titles(self, role: int) -> Ints:
        """For each person, the first fitting title that their document gives them."""
        index, names = self.index, self.people.phrases
        phrases = index.phrases_of(distinct(index.phrase_document[names]))
        phrases = phrases[index.title[phrases] != phrases]
        phrases = phrases[index.fits(index.title[phrases], self.roles.hints[role])]
        # "Kim, a former senator" tells of a life, and not of the post that is at stake.
        titles = index.title[phrases]
        is_former = [
            index.terms[term].startswith("former ") for term in index.term[titles].tolist()
        ]
        follows_name = index.phrase_start[titles] > index.phrase_start[phrases]
        phrases = phrases[~(follows_name & np.array(is_former, bool))]
        referents = index.referent
        return _first_with(referents[phrases], index.title[phrases], referents[names], names)


def _first_with(keys: Ints, values: Ints, wanted: Ints, otherwise: Ints | int) -> Ints:
    """For each wanted key, the first value that has it."""
    if not len(keys):
        return np.broadcast_to(otherwise, wanted.shape)
    firsts = np.unique(keys, return_index=True)[1]
    nearest = firsts[np.searchsorted(keys[firsts], wanted).clip(max=len(firsts) - 1)]
    return np.where(keys[nearest] == wanted, values[nearest], otherwise)


def _attached(
    index: CorpusIndex, roles: Roles, host: Nominator, relation: str, related: Ints, role: int
) -> Nominator:
    """`related` has a phrase for each of the host's, which is that very one where it has none."""
    kept = (related != host.phrases) & index.fits(related, roles.hints[role])
    return Nominator(
        f"{relation} of {host.name}",
        role,
        related[kept],
        host.frames[kept],
        host.matched,
        is_from_title=True,
    )
