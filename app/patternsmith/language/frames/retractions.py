"""What the rest of a sentence takes back: "agreed to buy it, but the deal fell through"."""

from collections.abc import Callable

from patternsmith.language.frames.government import Government
from patternsmith.language.frames.status import Status
from patternsmith.language.syntax.governors import NOUNS, words_with
from patternsmith.language.text.word_lists import word_set

_CONTRASTS = word_set("but although though however")
_PLANS = words_with(NOUNS, "to", "outcome")
# "Charge" is left out, since "arrested for fraud, a charge he denies" disputes no arrest.
_CLAIMS = word_set("claim report rumour rumor assertion story suggestion")
_POINTERS = word_set("it this that")


class Retractions:
    def __init__(self, words: Government, status_of: Callable[[int], Status]) -> None:
        self.words, self.t, self.status_of = words, words.t, status_of

    def is_called_off(self, verb: int) -> bool:
        """Whether a plan is said to have come to nothing: "tried to buy it but failed"."""
        t = self.t
        for i in self._after_contrast(verb):
            if t.lower[i] == "failed" and t.child(i, "nsubj", "xcomp", "dobj", "prep") is None:
                return True
            if self._is_denied(i, _PLANS) and t.lower[i - 1] == "the":
                return True
        return False

    def is_disputed(self, verb: int) -> bool:
        """Whether a report is contradicted: "said that she had quit, a claim she denied"."""
        t = self.t
        for i in range(verb + 2, t.sentences[t.sentence[verb]][1]):
            if t.lower[i - 2 : i] == [",", "a"] and self._is_denied(i, _CLAIMS):
                return True
        return any(
            self._is_denied(i, _CLAIMS) or (t.lower[i] in _POINTERS and self._is_called_false(i))
            for i in self._after_contrast(verb)
        )

    def _after_contrast(self, verb: int) -> range:
        t = self.t
        after = t.sentences[t.sentence[verb]][1]
        return range(
            next((i for i in range(verb, after) if t.lower[i] in _CONTRASTS), after), after
        )

    def _is_denied(self, noun: int, kinds: frozenset[str]) -> bool:
        """A noun with a complement of its own is some other plan or claim."""
        t = self.t
        if t.tag[noun][0] != "N" or self.words.subjects.lemma(noun) not in kinds:
            return False
        return t.child(noun, "acl", "prep") is None and self.status_of(noun).negated

    def _is_called_false(self, pointer: int) -> bool:
        """As in "denied it", "this is false" and "that was not true"."""
        t = self.t
        verb = t.head[pointer]
        governor = verb if t.dep[pointer] == "dobj" else None
        if t.dep[pointer] == "nsubj" and t.child(verb, "ccomp", "xcomp") is None:
            governor = t.child(verb, "acomp")
        if governor is None or not (link := self.words.link(governor, "clause")):
            return False
        is_negated = self.status_of(governor).negated
        return link.rule.affirmed == ("confirmed" if is_negated else "denied")
