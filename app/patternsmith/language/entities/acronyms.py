"""Link an acronym or a ticker to the name that it stands beside, whatever its letters."""

import re

from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.name_words import NAME_LINKS
from patternsmith.language.text.cleaning import find_asides
from patternsmith.patterns.frames import PLACE

_SYMBOL = re.compile(r"([A-Z][A-Z0-9-]*)(?![A-Za-z]*\s?:)")


def link_acronyms(m: Mentions) -> None:
    defined = _defined_before_brackets(m) | _defined_in_brackets(m)
    if not defined:
        return
    for i, name in m.names.items():
        spelling = "".join(name.words)
        full = defined.get(spelling)
        if full is None or m.phrase(i).name_class == PLACE:
            continue
        is_linked = m.names[i].words != _words_of_entity(m, i)
        if not is_linked and "".join(_words_of_entity(m, full)) != spelling:
            m.refer(i, full)


def _words_of_entity(m: Mentions, i: int) -> tuple[str, ...]:
    name = m.names.get(m.token[m.entity(i)])
    return name.words if name else ()


def _defined_before_brackets(m: Mentions) -> dict[str, int]:
    """As in "National Liberation Army (ELN)" and "Norvex Corp <NVX>"."""
    t = m.t
    defined: dict[str, int] = {}
    if matches := list(find_asides(t.text)):
        ending_at = {phrase.end: i for i, phrase in zip(m.token, m.phrases, strict=True)}
        for match in matches:
            before = t.text[max(match.start() - 20, 0) : match.start()]
            end = match.start() - len(before) + len(before.rstrip().rstrip('"”'))
            i, short = ending_at.get(end), _SYMBOL.search(match[0])
            if i is not None and short and not (match["acronym"] and _is_last_part(m, i)):
                defined.setdefault(short[1].lower().replace("-", ""), i)
    return defined


def _is_last_part(m: Mentions, i: int) -> bool:
    """Whether this only ends what the acronym stands for: "Popular Front of Peru (FPP)"."""
    t = m.t
    if i not in m.names:
        return False
    name = m.names[i]
    before = [word for word in t.word[max(name.first - 3, 0) : name.first] if word != "the"]
    is_linked = len(before) > 1 and before[-1] in NAME_LINKS and before[-2].istitle()
    return m.phrase(i).name_class == PLACE or (is_linked and len(name.words) < 3)


def _defined_in_brackets(m: Mentions) -> dict[str, int]:
    """As in "ELN (National Liberation Army)"."""
    t = m.t
    defined: dict[str, int] = {}
    for i, name in m.names.items():
        is_bracketed = name.first > 1 and t.word[name.first - 1] == "("
        follows_acronym = is_bracketed and t.word[name.first - 2].isupper()
        if follows_acronym and len(name.words) > 1 and m.phrase(i).name_class != PLACE:
            defined.setdefault(t.lower[name.first - 2], i)
    return defined
