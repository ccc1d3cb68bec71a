"""Tell from a text's words alone that none of its frames can have any of some triggers."""

import re
from collections.abc import Iterable
from functools import lru_cache

from patternsmith.language.text.cleaning import SIGN_NAMES, WIRE_WORDS
from patternsmith.language.text.lexicon import load_lexicon
from patternsmith.language.text.word_lists import FUNCTION_WORDS

_LETTERS = re.compile(r"[^\W\d_]+")
_WRAPPED_HYPHEN = re.compile(r"-\s+")
# The tokeniser cuts these out of other words, as in "don't", "gonna" and "gotta".
_IN_CONTRACTIONS = FUNCTION_WORDS | {"go", "gon", "get", "got", "let", "need", "dare", "ought"}
# An amount has such a head even where the text has only a sign.
_UNWRITTEN = {*SIGN_NAMES.values(), "percent"}
# The most runs of letters that one token is made of, as in "U.S.A." and "co-ordinat[ed]".
_MOST_RUNS = 6
_REMEMBERED = 200_000


class TriggerWords:
    """It may say yes in vain, and never says no wrongly. It uses the parser's own lemmas."""

    def __init__(self, triggers: Iterable[str], parser: str) -> None:
        # A particle can stand anywhere, so only the verb of "step down" is looked for.
        self._lemmas = {trigger.partition(" ")[0] for trigger in triggers}
        self._passes_all = any(
            not lemma.isalpha() or lemma in _IN_CONTRACTIONS | _UNWRITTEN for lemma in self._lemmas
        )
        self._parser = parser
        self._may_hold = lru_cache(_REMEMBERED)(self._may_hold_one)

    def may_be_in(self, text: str) -> bool:
        chunks = _WRAPPED_HYPHEN.sub("-", text.lower()).split()
        return self._passes_all or any(map(self._may_hold, set(chunks)))

    def _may_hold_one(self, chunk: str) -> bool:
        """Each run of letters may be a word, as in "drug-induced", or part of one: "re-elect"."""
        runs = _LETTERS.findall(chunk)
        return any(
            self._is_form("".join(runs[first:after]))
            for first in range(len(runs))
            for after in range(first + 1, min(first + _MOST_RUNS, len(runs)) + 1)
        )

    def _is_form(self, word: str) -> bool:
        lexicon, word = load_lexicon(self._parser), WIRE_WORDS.get(word, word)
        lemmas = (
            lemma(word, flag)
            for lemma in (lexicon.verb_lemma, lexicon.noun_lemma)
            for flag in (True, False)
        )
        return word in self._lemmas or not self._lemmas.isdisjoint(lemmas)
