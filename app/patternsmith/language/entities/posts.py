"""Keep a post together with its field: "Secretary of State", "head of research"."""

from patternsmith.language.entities.known_names import is_first_name
from patternsmith.language.entities.name_classes import bare
from patternsmith.language.entities.name_words import HONORIFICS
from patternsmith.language.entities.person_words import (
    COURTESY_TITLES,
    FIELDS,
    POSTS,
    is_person_noun,
)
from patternsmith.language.syntax.tokens import Tokens

_LONGEST_FIELD = 5
_LINKS = ("and", "of", "for", "the")
# Their fields are never companies, and so need not all be listed.
_IN_GOVERNMENT = ("minister", "secretary", "undersecretary", "commissioner")
_DEPARTMENTS = ("division", "department", "unit", "team", "desk", "office", "branch", "section")
# What follows "of" here is what the person belongs to or speaks for, and no field of work.
_WITHOUT_FIELDS = frozenset(("founder", "cofounder", "spokesman", "spokeswoman", "spokesperson"))


def lift_posts(t: Tokens) -> None:
    """Put each post at the top of its phrase, where the parser hung it on a word of its field."""
    for post in [i for i, word in enumerate(t.lower) if word in POSTS and t.head[i] > i + 1]:
        top = t.head[post]
        if top <= end_of_post(t, post):
            t.attach(post, post if t.head[top] == top else t.head[top], t.dep[top])
            for child in t.children[top].copy():
                if not post < child < top:
                    t.attach(child, post, t.dep[child])
            t.attach(top, post, "dep")


def end_of_post(t: Tokens, post: int) -> int:
    """The last token of a post with its field. "chairman of Norvex" ends at "chairman"."""
    limit = t.sentences[t.sentence[post]][1]
    link = t.lower[post + 1] if post + 2 < limit else ""
    # "editor-in-chief"
    if t.lower[post + 1 : post + 5] == ["-", "in", "-", "chief"] and post + 4 < limit:
        return post + 4
    if link not in ("of", "for") or t.lower[post] in _WITHOUT_FIELDS:
        return post
    has_article = t.lower[post + 2] == "the"
    first = post + 2 + has_article
    after = _end_of_listed_field(t, first, min(limit, first + _LONGEST_FIELD))
    if after > first and t.lower[post] in _IN_GOVERNMENT:
        while after < limit and _goes_on_with_field(t, after):
            after += 1
    if link == "of":
        after = max(after, _end_of_plain_field(t, post + 1, first, limit))
    if after == first:
        return post
    # "head of the research project", "president of Energy Partners"
    goes_on = after < limit and t.tag[after][0] == "N" and t.head[after - 1] == after
    if goes_on and t.label[after] != "PERSON" and bare(t, after) not in COURTESY_TITLES:
        return post
    # "Secretary of State for Health"
    is_nested = t.lower[after - 1 : after + 1] == ["state", "for"]
    return end_of_post(t, after - 1) if is_nested else after - 1


def _end_of_listed_field(t: Tokens, first: int, limit: int) -> int:
    after = first
    for i in range(first, limit):
        if t.lower[i] in FIELDS and t.dep[i] != "part":
            after = i + 1
        elif t.lower[i] != "and" or after != i or i == first:
            break
    return after


def _goes_on_with_field(t: Tokens, i: int) -> bool:
    is_name = t.label[i] not in ("", "ORG") or is_first_name(t.lower[i]) or bare(t, i) in HONORIFICS
    return t.word[i].istitle() and t.word[i - 1].istitle() and t.tag[i][0] == "N" and not is_name


def _end_of_plain_field(t: Tokens, preposition: int, first: int, limit: int) -> int:
    """The end of "clinical oncology" or "the cardiac unit", but not of "the company"."""
    noun = t.child(preposition, "pobj")
    if noun is None or not first <= noun < min(limit, first + _LONGEST_FIELD):
        return 0
    if first > preposition + 1 and (noun == first or t.lower[noun] not in _DEPARTMENTS):
        return 0
    words = range(first, noun + 1)
    is_plain = all(t.tag[i] in ("NN", "NNS", "JJ") and t.word[i].islower() for i in words)
    return noun + 1 if is_plain and t.child(noun, "appos") is None else 0


def is_field_of_post(t: Tokens, first: int, after: int) -> bool:
    """Whether capitalised words are only a post or its field, and so no name."""
    for post in range(max(first - 3, 0), first + 1):
        if t.lower[post] in _IN_GOVERNMENT and post < after - 1 <= end_of_post(t, post):
            return True
    words = t.lower[first:after]
    if not all(word in FIELDS or word in POSTS or word in _LINKS for word in words):
        return False
    before = [word for word in t.lower[max(first - 3, 0) : first] if word != "the"][-2:]
    follows_post = len(before) == 2 and before[0] in POSTS and before[1] in ("of", "for")
    # "Defense Secretary"
    return follows_post or any(word in POSTS - {"general"} for word in t.lower[first : after + 1])


def post_before(t: Tokens, name: int) -> int | None:
    """The title that ends just before a name's first token, with any field or "Mr" between."""
    last = name - 1
    if last > 0 and bare(t, last) in COURTESY_TITLES:
        last -= 1
    if last < 0 or t.sentence[last] != t.sentence[name]:
        return None
    for post in range(max(last - _LONGEST_FIELD - 2, 0), last):
        if t.lower[post] in POSTS and end_of_post(t, post) == last:
            return post
    return last if t.tag[last] in ("NN", "NNP") and is_person_noun(bare(t, last)) else None
