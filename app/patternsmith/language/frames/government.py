"""Look up the words of a document in the table of governors."""

from typing import NamedTuple

from patternsmith.language.frames.subjects import Subjects
from patternsmith.language.syntax.gapping import GAPPED
from patternsmith.language.syntax.governors import (
    ADJECTIVES,
    NO_LINKS,
    NOUNS,
    VERBS,
    Links,
    Rule,
)
from patternsmith.language.syntax.tokens import Tokens

# The parser often hangs a complement on the wrong word, so those just before it are tried too.
_FARTHEST_GOVERNOR = 12
_BEFORE_A_HEAD = frozenset(("compound", "amod"))
_CLAUSE_BREAKS = frozenset((",", ":", "WDT", "WP", "WRB", "MD"))


class Link(NamedTuple):
    governor: int
    rule: Rule


class Government:
    def __init__(self, t: Tokens, subjects: Subjects) -> None:
        self.t, self.subjects = t, subjects
        self._links: dict[int, Links] = {}

    def links(self, word: int) -> Links:
        """The rules of a verb, noun or adjective."""
        known = self._links.get(word)
        if known is None:
            known = self._links[word] = self._look_up(word)
        return known

    def _look_up(self, word: int) -> Links:
        t = self.t
        kind, spelling = t.tag[word][0], t.lower[word]
        if kind == "N":
            links = NOUNS.get(self.subjects.lemma(word), NO_LINKS)
            return links | NOUNS[spelling] if spelling in NOUNS else links
        if kind != "V":
            return ADJECTIVES.get(spelling, NO_LINKS)
        lemma = self.subjects.lemma(word)
        particle = t.child(word, "prt")
        if particle is not None:
            return VERBS.get(f"{lemma}_{t.lower[particle]}", NO_LINKS)
        if word + 1 < len(t.word) and (phrasal := VERBS.get(f"{lemma}_{t.lower[word + 1]}")):
            return phrasal
        links = VERBS.get(lemma, NO_LINKS)
        # The tagger cannot tell "is worried" from a passive.
        return ADJECTIVES[spelling] | links if spelling in ADJECTIVES else links

    def modifier_rule(self, word: int, is_content: bool) -> Rule | None:
        """The rule of a word before a noun. A participle acts as its verb: "the blocked sale"."""
        spelling = self.t.lower[word]
        if links := ADJECTIVES.get(spelling):
            rule = links.get("modifier") or links.get("noun")
            return rule or (links.get("content") if is_content else None)
        if not is_content or not spelling.endswith("ed"):
            return None
        links = VERBS.get(self.subjects.lexicon.verb_lemma(spelling), NO_LINKS)
        return links.get("content") or links.get("object")

    def link(self, governor: int, *names: str) -> Link | None:
        """The governor with its rule for the first of these links that it has."""
        if links := self.links(governor):
            for name in names:
                if name in links:
                    return Link(governor, links[name])
        return None

    def link_before(self, start: int, *names: str) -> Link | None:
        """The nearest governor before a complement's first word, within its clause."""
        t = self.t
        first = max(t.sentences[t.sentence[start]][0], start - _FARTHEST_GOVERNOR)
        for i in range(start - 1, first - 1, -1):
            tag = t.tag[i]
            if tag in _CLAUSE_BREAKS or (tag[0] == "V" and t.dep[i] not in ("amod", "acl")):
                break
            is_inner = t.dep[i] == "part" or (t.dep[i] in _BEFORE_A_HEAD and t.head[i] > i)
            if tag[0] in "NJ" and not is_inner and (link := self.link(i, *names)):
                return link
        return None

    def before_preposition(self, prep: int, *names: str) -> Link | None:
        t = self.t
        head = t.head[prep]
        if link := self.link(head, *names) or self.link_before(prep, *names):
            return link
        # "accused the mayor of lying", "pulled out of buying"
        if t.dep[head] in ("dobj", GAPPED, "prt", "prep", "advmod"):
            return self.link(t.head[head], *names)
        return None
