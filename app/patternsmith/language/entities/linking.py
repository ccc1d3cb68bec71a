"""From tokens and names to phrases, each linked to the fullest mention of the same thing."""

from patternsmith.language.entities.acronyms import link_acronyms
from patternsmith.language.entities.affiliations import link_affiliations
from patternsmith.language.entities.aliases import link_names
from patternsmith.language.entities.appositions import link_titles
from patternsmith.language.entities.descriptions import Descriptions
from patternsmith.language.entities.discourse import Discourse
from patternsmith.language.entities.he_and_she import person_meant, speaker_meant
from patternsmith.language.entities.it_and_they import group_meant, pair_meant, thing_meant
from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.name_classes import Name
from patternsmith.language.entities.person_words import FEMALE, MALE
from patternsmith.language.entities.phrases import build_phrases
from patternsmith.language.entities.posts import lift_posts
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import Lexicon

_FOR_A_PAIR = ("both", "two", "pair", "couple")
_GENDER = {
    **dict.fromkeys(("he", "him", "his", "himself"), MALE),
    **dict.fromkeys(("she", "her", "herself"), FEMALE),
}


def find_mentions(t: Tokens, names: dict[int, Name], lexicon: Lexicon) -> Mentions:
    lift_posts(t)
    m = Mentions(t, lexicon, names, *build_phrases(t, names, lexicon))
    link_titles(m)
    link_names(m)
    link_acronyms(m)
    # A title points at a name, which may have a fuller mention in its turn.
    for phrase in m.phrases:
        for _ in range(3):
            phrase.entity = m.phrases[phrase.entity].entity
    discourse = Discourse(m)
    descriptions = Descriptions(discourse)
    for i, phrase in zip(m.token, m.phrases, strict=True):
        if phrase.pronoun:
            _resolve_pronoun(discourse, i)
        elif i not in names and (t.lower[i - 1] == "two" or t.lower[i] in _FOR_A_PAIR):
            _refer_to_group(discourse, i, pair_meant(discourse, i))
        else:
            descriptions.read(i)
    link_affiliations(m)
    return m


def _resolve_pronoun(discourse: Discourse, i: int) -> None:
    m = discourse.m
    word = m.t.lower[i]
    meant = None
    if word in _GENDER:
        meant = person_meant(discourse, i, _GENDER[word])
    elif word in ("i", "me", "my", "myself"):
        meant = speaker_meant(discourse, i)
    elif word in ("it", "its", "itself"):
        meant = thing_meant(discourse, i)
    elif word in ("they", "them", "their", "themselves"):
        _refer_to_group(discourse, i, group_meant(discourse, i))
    if meant is not None and not m.full(meant).pronoun:
        m.refer(i, meant)


def _refer_to_group(discourse: Discourse, i: int, meant: int | None) -> None:
    m = discourse.m
    if meant is None or m.full(meant).pronoun:
        return
    members = discourse.members(meant)
    # A pair of which only one has a name has no mention to stand for.
    if all(m.phrases[member].name_class for member in members):
        m.refer(i, meant)
        if members:
            m.pairs[m.place[i]] = members
