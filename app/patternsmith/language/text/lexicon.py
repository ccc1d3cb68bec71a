"""Lemmas and common words, from the word lists that come with the parser's lemmatiser."""

import re
from functools import cache, lru_cache
from pathlib import Path

from patternsmith.language.pipeline import DEFAULT_PARSER, pipeline_folder
from patternsmith.language.text.word_lists import FUNCTION_WORDS

_LISTS = Path("lemmatizer", "lookups")
_NOUN_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("men", "man"))
_VERB_ENDINGS = (
    ("s", ""),
    ("ies", "y"),
    ("es", ""),
    ("ied", "y"),
    ("ed", "e"),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
)
# Where the lists are silent, or prefer a rare reading.
_NOUN_LEMMAS = {
    **{word: word for word in ("data", "media", "news", "series", "species", "people", "means")},
    "bases": "base",
    "leaves": "leaf",
    "men": "man",
}
_VERB_LEMMAS = {
    **dict.fromkeys(("'s", "’s", "'re", "’re", "'m", "’m"), "be"),
    **dict.fromkeys(("'ve", "’ve"), "have"),
    "feed": "feed",
    "routed": "rout",
}
# An unlisted word with one of these endings may well be an adjective, an adverb or a verb.
_NOT_OF_NOUNS = re.compile(
    r"(?:a[lnr]|[ae]nt|ble|e[dnr]|est|ful|ic|ing|ish|i[svz]e|less|like|oid|ous|ward|wide|y)$"
)
_REMEMBERED_WORDS = 100_000


class Lexicon:
    """All words are given and returned in lower case."""

    def __init__(self, words: dict[str, list[str]], irregular: dict[str, dict[str, list[str]]]):
        self.nouns = frozenset(words["noun"])
        self.verbs = frozenset(words["verb"])
        self.adjectives = frozenset(words["adj"])
        self._others = FUNCTION_WORDS.union(words["adj"], words["adv"], irregular["adj"])
        self._irregular_nouns = {w: forms[0] for w, forms in irregular["noun"].items()}
        self._irregular_nouns.update(_NOUN_LEMMAS)
        self._irregular_verbs = {w: forms[0] for w, forms in irregular["verb"].items()}
        self._irregular_verbs.update(_VERB_LEMMAS)
        self.noun_lemma = lru_cache(_REMEMBERED_WORDS)(self._noun_lemma)
        self.verb_lemma = lru_cache(_REMEMBERED_WORDS)(self._verb_lemma)
        self.is_common = lru_cache(_REMEMBERED_WORDS)(self._is_common)

    def _noun_lemma(self, word: str, plural: bool = False) -> str:
        """The singular. A word that the lists lack is changed only when known to be `plural`."""
        if word in self._irregular_nouns:
            return self._irregular_nouns[word]
        if word.endswith(("ss", "us", "is")) or len(word) < 4:
            return word
        if singular := _listed_stem(word, _NOUN_ENDINGS, self.nouns):
            return singular
        if plural and word not in self.nouns:
            return word[:-3] + "man" if word.endswith("men") else word.removesuffix("s")
        return word

    def _verb_lemma(self, word: str, inflected: bool = True) -> str:
        """The infinitive: "found" gives "find" only when it is `inflected`."""
        if not inflected and word in self.verbs:
            return word
        if word in self._irregular_verbs:
            return self._irregular_verbs[word]
        if word in self.verbs and not word.endswith("s"):
            return word
        if stem := _listed_stem(word, _VERB_ENDINGS, self.verbs):
            return stem
        return word if word in self.verbs or not inflected else self._unlisted_verb(word)

    def _unlisted_verb(self, word: str) -> str:
        for prefix in ("re", "un", "de", "co", "pre", "mis", "out", "over", "under"):
            rest = word.removeprefix(prefix)
            if len(word) > len(rest) > 3 and (stem := self.verb_lemma(rest)) in self.verbs:
                return prefix + stem
        for ending in ("ed", "ing"):
            if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
                if stem[-1] == stem[-2] and stem[-1] not in "lsf":
                    return stem[:-1]
                return stem + "e" if stem.endswith(("at", "iz", "is", "c", "v", "yp")) else stem
        return word if word.endswith("ss") else word.removesuffix("s") or word

    def is_only_a_noun(self, word: str) -> bool:
        """By the lists or, for a long word that they lack, by its ending."""
        if word in self._others or word in self.verbs or not word.isalpha():
            return False
        is_unlisted = len(word) > 5 and not (_NOT_OF_NOUNS.search(word) or self.is_common(word))
        return is_unlisted or word in self.nouns

    def _is_common(self, word: str) -> bool:
        """Whether this is a form of a dictionary word, as most names are not."""
        return (
            word in self._others
            or self.noun_lemma(word) in self.nouns
            or self.verb_lemma(word) in self.verbs
        )


def _listed_stem(word: str, endings: tuple[tuple[str, str], ...], listed: frozenset[str]) -> str:
    for ending, replacement in endings:
        if word.endswith(ending) and (stem := word[: -len(ending)] + replacement) in listed:
            return stem
    return ""


@cache
def load_lexicon(parser: str = DEFAULT_PARSER) -> Lexicon:
    """The parser's own word lists or, where it has none, the default parser's."""
    from spacy.lookups import Lookups

    lookups = Lookups().from_disk(pipeline_folder(parser) / _LISTS)
    if not lookups.has_table("lemma_index"):
        lookups = Lookups().from_disk(pipeline_folder(DEFAULT_PARSER) / _LISTS)
    index, irregular = lookups.get_table("lemma_index"), lookups.get_table("lemma_exc")
    return Lexicon(
        {pos: index[pos] for pos in ("noun", "verb", "adj", "adv")},
        {pos: irregular[pos] for pos in ("noun", "verb", "adj")},
    )
