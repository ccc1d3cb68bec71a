"""The forms of an English verb, for wording patterns and questions."""

import re

_THIRD_PERSON = {"be": "is", "have": "has"}
# Each is the verb, its past, and its participle where that differs.
_IRREGULAR = """
    be was been, beat beat beaten, become became become, begin began begun, bid bid,
    bite bit bitten, blow blew blown, break broke broken, bring brought, build built, buy bought,
    catch caught, choose chose chosen, come came come, cost cost, cut cut, deal dealt,
    do did done, draw drew drawn, drive drove driven, fall fell fallen, fight fought, find found,
    flee fled, fly flew flown, forbid forbade forbidden, freeze froze frozen, get got,
    give gave given, go went gone, grow grew grown, have had, hide hid hidden, hit hit,
    hold held, hurt hurt, keep kept, lay laid, lead led, leave left, lend lent, let let,
    lose lost, make made, meet met, overthrow overthrew overthrown, pay paid, put put, quit quit,
    rise rose risen, run ran run, say said, see saw seen, seek sought, sell sold, send sent,
    set set, shake shook shaken, shoot shot, shut shut, sink sank sunk, slay slew slain,
    speak spoke spoken, spend spent, split split, spread spread, stand stood, steal stole stolen,
    strike struck, swear swore sworn, take took taken, tell told, throw threw thrown,
    undergo underwent undergone, win won, withdraw withdrew withdrawn, write wrote written
"""
_PAST_FORMS = {forms[0]: (forms[1], forms[-1]) for forms in map(str.split, _IRREGULAR.split(","))}
# One short syllable, or an ending that takes the stress: "robbed", "admitted".
_DOUBLES = re.compile(r"(^[^aeiou]*[aeiou][^aeiouwxy]|[^i]mit|nap|pel|cur|[^f]fer|trol|quit)$")


def third_person(lemma: str) -> str:
    verb, space, particle = lemma.partition(" ")
    if verb in _THIRD_PERSON:
        verb = _THIRD_PERSON[verb]
    elif re.search(r"[^aeiou]y$", verb):
        verb = verb[:-1] + "ies"
    else:
        verb += "es" if re.search(r"(s|x|z|ch|sh|[^o]o)$", verb) else "s"
    return verb + space + particle


def past(lemma: str, *, participle: bool = False) -> str:
    verb, space, particle = lemma.partition(" ")
    if verb in _PAST_FORMS:
        verb = _PAST_FORMS[verb][participle]
    elif re.search(r"[^aeiou]y$", verb):
        verb = verb[:-1] + "ied"
    else:
        verb = verb.removesuffix("e") + verb[-1] * bool(_DOUBLES.search(verb)) + "ed"
    return verb + space + particle
