"""Bring words that an analyst types to the form that frames use."""

import re

from patternsmith.language.pipeline import DEFAULT_PARSER
from patternsmith.language.text.cleaning import PREFIX_HYPHEN
from patternsmith.language.text.lexicon import load_lexicon
from patternsmith.patterns.frames import PartOfSpeech

# Another verb's past tense, but more likely meant as verbs of their own.
_ALSO_INFINITIVES = frozenset(("found", "wound", "lay", "ground", "rent", "bore", "smelt"))


def lemma_of(word: str, pos: PartOfSpeech, parser: str = DEFAULT_PARSER) -> str:
    """ "stepped down" gives "step down", and "Chief Executives" gives "chief executive"."""
    typed = word.split()
    parts = [re.sub(PREFIX_HYPHEN, "", part.lower()) for part in typed]
    if not parts:
        return ""
    lexicon = load_lexicon(parser)
    if pos == "verb":
        prefix, hyphen, verb = parts[0].rpartition("-")
        parts[0] = prefix + hyphen + lexicon.verb_lemma(verb, verb not in _ALSO_INFINITIVES)
    # An acronym such as "AIDS" is no plural.
    elif not (typed[-1].isupper() and len(typed[-1]) <= 4):
        prefix, hyphen, noun = parts[-1].rpartition("-")
        parts[-1] = prefix + hyphen + lexicon.noun_lemma(noun)
    return " ".join(parts)
