"""Find the organisation that a title or a name belongs to: "chairman of Norvex"."""

from collections.abc import Iterator

from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.person_words import RELATIVES, is_person_noun
from patternsmith.patterns.frames import ORG, PERSON, Phrase

_BELONGING = ("of", "at", "for", "with")
_BEFORE_NOUN = ("poss", "compound", "nmod", "amod")


def link_affiliations(m: Mentions) -> None:
    t = m.t
    posts = {
        i: phrase
        for i, phrase in zip(m.token, m.phrases, strict=True)
        if not phrase.name_class and is_person_noun(phrase.head) and phrase.head not in RELATIVES
    }
    for i, post in posts.items():
        post.affiliation = _organisation_of(m, i)
    # "chairman and chief executive of Norvex", "Norvex's founder and chairman"
    for i, second in posts.items():
        if t.dep[i] == "conj" and t.head[i] in posts and t.child(i, "det", "poss") is None:
            first = posts[t.head[i]]
            if min(first.affiliation, second.affiliation) < 0:
                first.affiliation = second.affiliation = max(first.affiliation, second.affiliation)
    for i, name in m.names.items():
        phrase = m.phrase(i)
        if name.words and phrase.name_class == PERSON:
            titles = [posts[noun] for noun in m.titles.get(i, ()) if noun in posts]
            held = [title.affiliation for title in titles if title.affiliation >= 0]
            phrase.affiliation = held[0] if held else _organisation_of(m, i)
            # In "Norvex's President Brandt" the parser may hang the company on the name.
            if titles and not held:
                titles[0].affiliation = phrase.affiliation
    _pass_on_to_pronouns(m)


def _pass_on_to_pronouns(m: Mentions) -> None:
    """In "Mayor Vega sent in his resignation", "his" has the title too."""
    titled: dict[tuple[int, int], Phrase] = {}
    for phrase in m.phrases:
        if not phrase.pronoun and phrase.title >= 0:
            titled[phrase.sentence, phrase.entity] = phrase
        elif phrase.pronoun and (name := titled.get((phrase.sentence, phrase.entity))):
            phrase.title, phrase.affiliation = name.title, name.affiliation


def _organisation_of(m: Mentions, i: int) -> int:
    found = (j for j in _attached_to(m, i) if _is_organisation(m, j))
    return next((m.place[j] for j in found), -1)


def _attached_to(m: Mentions, i: int) -> Iterator[int]:
    t, phrase = m.t, m.phrase(i)
    # "Norvex Corp President", whatever the parser hung the name on.
    before = i
    while before and t.start[before] >= phrase.start:
        before -= 1
    name = before if before in m.place else t.head[before]
    is_adjacent = name in m.names and m.names[name].after == before + 1
    if is_adjacent and i not in m.names and t.dep[name] in _BEFORE_NOUN:
        yield name
    # "Norvex's chairman", "its chairman"
    yield from (child for child in t.children[i] if t.dep[child] in _BEFORE_NOUN)
    # "chairman of Norvex", "head of research at Norvex", "David Brandt of Norvex"
    following = i + 1
    while following < len(t.word) and t.end[following] <= phrase.end:
        following += 1
    links = ("of",) if i in m.names else _BELONGING
    if following < len(t.word) and t.lower[following] in links:
        for inner in t.children[following]:
            if t.dep[inner] == "pobj":
                yield from (inner, *m.described.get(inner, ()))


def _is_organisation(m: Mentions, i: int) -> bool:
    return i in m.place and m.phrase(i).name_class == ORG and m.place[i] not in m.pairs
