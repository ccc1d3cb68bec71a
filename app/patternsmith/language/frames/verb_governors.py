"""Find the word that governs a verb, and the rule by which it does."""

import re

from patternsmith.language.frames.clauses import DOUBTFUL_SOURCES, Clause
from patternsmith.language.frames.government import Government, Link
from patternsmith.language.frames.noun_governors import NounGovernors
from patternsmith.language.frames.subjects import INTRANSITIVE
from patternsmith.language.syntax.governors import (
    NO_LINKS,
    PREPOSITIONS,
    Rule,
)
from patternsmith.language.text.word_lists import word_set

# The rules for links whose governor is not listed.
_INTENDED = Rule("future", "denied")
_PURPOSE = Rule("future", "open")
_ACCOMPANYING = Rule("fact", "fact")
_ENTAILED = Rule("fact", "denied")
_SUPPOSED = Rule("open", "denied")
_CLAIMED = Rule("alleged", "open")
_DENIED = Rule("denied", "open")
_OBLIGED = Rule("past", "past")

# "the first bank to fail" did fail.
_RANK = re.compile(
    r"first|second|third|(?:four|fif|six|seven|ten)th|\d+th|\d+(?:st|nd|rd)"
    r"|last|latest|only|(?:young|old)est"
)
_NEAR = word_set("close near within")


class VerbGovernors:
    def __init__(self, words: Government, nouns: NounGovernors) -> None:
        self.words, self.t, self.subjects = words, words.t, words.subjects
        self.nouns = nouns

    def of(self, verb: int, clause: Clause) -> Link | None:
        t = self.t
        dep, head = t.dep[verb], t.head[verb]
        if clause.to is not None:
            return self._of_infinitive(verb, clause.to)
        if clause.aside is not None and (link := self.words.link(clause.aside, "clause")):
            return link
        # "That he resigned is untrue", with the wrong verb for the root
        if head == verb and clause.opener is not None and t.lower[clause.opener] == "that":
            last = t.sentences[t.sentence[verb]][1] - 1
            return self.words.link_before(last, "clause")
        # "the better-paid"
        if head == verb or dep == "amod" or (t.word[verb - 1] == "-" and t.tag[verb] == "VBN"):
            return None
        if dep in ("pcomp", "pobj") and not clause.finite:
            # "without suspended players" takes the suspension for granted.
            is_modifier = t.tag[verb] == "VBN" and clause.auxiliary is None and head == verb - 1
            return None if is_modifier and t.lower[head] == "without" else self._of_gerund(head)
        if clause.finite or (clause.opener is not None and t.lower[clause.opener] == "that"):
            return self._of_clause(verb, clause)
        return self._of_tenseless(verb, clause)

    def _of_tenseless(self, verb: int, clause: Clause) -> Link | None:
        """The governor of a gerund, a participle or an infinitive without "to"."""
        t = self.t
        dep, head = t.dep[verb], t.head[verb]
        is_gerund = t.tag[verb] == "VBG" and clause.subject is None
        is_next = head < verb and all(t.dep[i] == "prt" for i in range(head + 1, verb))
        # "Selling it was not easy" reports a sale, and "Selling it is not an option" reports none.
        if dep == "csubj" and is_gerund:
            return Link(head, _OBLIGED)
        if dep in ("xcomp", "ccomp", "csubj", "dobj", "oprd") or (is_gerund and is_next):
            names = ("gerund", "bare") if is_gerund else ("bare", "clause", "gerund")
            if link := self.words.link(head, *names):
                return link
            # "is evaluating selling" reports no sale, but "died fighting" reports a fight.
            is_object = is_gerund and is_next and t.tag[head][0] == "V"
            if is_object and self.subjects.lemma(head) not in INTRANSITIVE:
                return Link(head, _ACCOMPANYING if self.subjects.of(head).passive else _SUPPOSED)
            return Link(head, _ACCOMPANYING) if dep != "acl" else None
        # "could explode, killing dozens"
        if dep == "advcl" and t.tag[verb] == "VBG" and head < verb:
            return Link(head, _ACCOMPANYING)
        return None

    def _of_clause(self, verb: int, clause: Clause) -> Link | None:
        t = self.t
        dep, head, opener = t.dep[verb], t.head[verb], clause.opener
        has_that = opener is not None and t.lower[opener] == "that"
        # "did not say why he resigned" takes the event for granted.
        if opener is not None and not has_that:
            return None
        if head < verb and opener is None and any(tag in ("WRB", "WP") for tag in t.tag[head:verb]):
            return None
        if dep == "relcl" and not has_that and not self._is_complete(verb, clause):
            return None
        if dep == "csubj":
            return next(self.nouns.predicates(head, is_content=True), None)
        if t.tag[head][0] != "V" and (link := self.words.link(head, "clause")):
            return link
        if opener is not None and (link := self.words.link_before(opener, "clause")):
            return link
        if dep not in ("ccomp", "acl", "relcl", "dep") and not has_that:
            return None
        # Of two clauses side by side, the parser makes the first a complement of the second.
        if verb < head and any(
            t.dep[i] in ("dobj", "xcomp", "ccomp") and i > head for i in t.children[head]
        ):
            return None
        return self._of_complement(head, "clause")

    def _is_complete(self, verb: int, clause: Clause) -> bool:
        """Whether a clause lacks nothing, as a relative clause would."""
        t = self.t
        if clause.subject is None or any(t.tag[i][0] == "W" for i in t.children[verb]):
            return False
        return t.child(verb, "dobj", "auxpass", "attr", "acomp", "xcomp", "prep") is not None

    def _of_complement(self, verb: int, name: str) -> Link | None:
        """The verb as a governor, or else its adjective or subject: "The plan is to sell"."""
        t = self.t
        for child in t.children[verb]:
            dep = t.dep[child]
            if dep in ("acomp", "attr", "oprd") and (link := self.words.link(child, name)):
                return link
            if dep == "nsubj" and t.tag[child][0] == "N":
                if self.subjects.lemma(verb) == "be" and (link := self.words.link(child, name)):
                    return link
                if name == "clause" and self.subjects.lemma(child) in DOUBTFUL_SOURCES:
                    link = self.words.link(verb, name)
                    if link is None or link.rule.affirmed == "given":
                        return Link(verb, _CLAIMED)
        return self.words.link(verb, name)

    def _of_infinitive(self, verb: int, to: int) -> Link:
        t = self.t
        head, before = t.head[verb], t.lower[max(to - 3, 0) : to]
        if head == verb:
            return Link(verb, _PURPOSE)
        # "has yet to resign", "too ill to travel"
        if before[-1:] == ["yet"] or before[-2:-1] == ["too"]:
            return Link(head, _DENIED)
        # "only to be arrested", "had no choice but to resign"
        if before[-2:] == [",", "only"] or (before[-1:] == ["but"] and before[0] == "no"):
            return Link(self._verb_above(head), _OBLIGED)
        if t.tag[head][0] != "V" and (link := self.words.link(head, "to")):
            return link
        if link := self.words.link_before(to, "to"):
            return link
        if t.tag[head][0] != "V":
            is_ranked = any(_RANK.fullmatch(t.lower[i]) for i in (head, *t.children[head]))
            if is_ranked and t.lower[head] not in ("time", "step"):
                return Link(self._verb_above(head), _ACCOMPANYING)
            # "forced the board to resign", with the infinitive hung on the object
            is_object = t.dep[head] == "dobj"
            link = self.words.link(t.head[head], "object_to") if is_object else None
            # "is not easy to sell" denies nothing, unlike "has no house to sell".
            return link or Link(head, _INTENDED if t.tag[head][0] == "N" else _PURPOSE)
        return self._of_infinitive_after_verb(verb, to)

    def _of_infinitive_after_verb(self, verb: int, to: int) -> Link:
        t = self.t
        head = t.head[verb]
        has_object = t.child(head, "dobj") is not None or t.child(verb, "nsubj", "nsubjpass")
        link = None
        if head > verb:
            return Link(head, _PURPOSE)
        if has_object or self.subjects.of(head).passive:
            link = self.words.link(head, "object_to")
        elif all(t.tag[i] in ("RB", "RP", "NNP") for i in range(head + 1, to)):
            link = self._of_complement(head, "to")
        # "rose 5% to close at $40" states a result.
        if link is None and t.lower[verb] in ("close", "end", "finish", "reach", "settle", "trade"):
            measure = t.child(head, "npadvmod")
            if measure is not None and head < measure and not t.label[measure].startswith("DA"):
                return Link(head, _ENTAILED)
        return link or Link(head, _INTENDED if t.dep[verb] == "xcomp" else _PURPOSE)

    def _verb_above(self, word: int) -> int:
        t = self.t
        while t.tag[word][0] != "V" and t.head[word] != word:
            word = t.head[word]
        return word

    def _of_gerund(self, prep: int) -> Link:
        t = self.t
        word, head = t.lower[prep], t.head[prep]
        compound = PREPOSITIONS.get(f"{t.lower[prep - 1]}_{word}", NO_LINKS).get("gerund")
        if compound:
            return Link(prep, compound)
        # "came within days of selling", "came close to selling"
        before = t.lower[max(prep - 4, 0) : prep]
        if word in ("of", "to") and "came" in before and not _NEAR.isdisjoint(before):
            return Link(prep, _DENIED)
        if link := self.words.before_preposition(prep, f"{word}_doing", word * (word != "to")):
            return link
        # "insisted on selling", unlike "on arriving, he..."
        if word in ("on", "with") and head == prep - 1 and t.tag[head][0] == "V":
            return Link(head, _SUPPOSED)
        rule = PREPOSITIONS.get(word, NO_LINKS).get("gerund")
        return Link(prep, rule) if rule else Link(head, _ACCOMPANYING)
