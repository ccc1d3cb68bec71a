"""The words that govern an event, and what each implies about it, read from governors.toml."""

import tomllib
from importlib.resources import files
from typing import Literal, NamedTuple

from msgspec import convert

Effect = Literal[
    "given", "fact", "confirmed", "achieved", "past", "future", "open", "alleged", "denied"
]


class Rule(NamedTuple):
    """What becomes of the governed event when its governor is affirmed, and when it is negated."""

    affirmed: Effect
    negated: Effect


# A word's rule for each of its links.
Links = dict[str, Rule]


def _read_rules() -> dict[str, dict[str, Links]]:
    """The links of each word, by its part of speech."""
    source = files(__package__).joinpath("governors.toml").read_text(encoding="utf-8")
    tables: dict[str, dict[str, Links]] = {}
    for entry in tomllib.loads(source)["rules"]:
        rule = convert((entry.pop("affirmed"), entry.pop("negated")), Rule)
        for part_of_speech, by_link in entry.items():
            table = tables.setdefault(part_of_speech, {})
            for link, words in by_link.items():
                for word in words.split():
                    if table.setdefault(word, {}).setdefault(link, rule) != rule:
                        raise ValueError(f"{part_of_speech}.{link} has two rules for {word!r}")
    return tables


_TABLES = _read_rules()
VERBS = _TABLES["verb"]
NOUNS = _TABLES["noun"]
ADJECTIVES = _TABLES["adjective"]
ADVERBS = _TABLES["adverb"]
PREPOSITIONS = _TABLES["preposition"]
CONJUNCTIONS = _TABLES["conjunction"]
IDIOMS = _TABLES["idiom"]
NO_LINKS: Links = {}


def words_with(table: dict[str, Links], *links: str) -> frozenset[str]:
    """The words that govern through any of these links."""
    return frozenset(word for word, known in table.items() if not known.keys().isdisjoint(links))
