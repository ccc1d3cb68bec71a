"""Tell whether a sentence begins after an abbreviation: "It bought Tamber Inc. Shares rose."

One full stop does for both, and the parser then runs the name on into the next sentence.
"""

import re
from collections.abc import Iterator

from patternsmith.language.entities.known_names import is_surname
from patternsmith.language.entities.name_words import (
    HONORIFICS,
    LEGAL_FORMS,
    MONTHS_AND_DAYS,
    ORG_WORDS,
)
from patternsmith.language.entities.person_words import is_person_noun
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import FUNCTION_WORDS, word_set

# These end a name, so a capital after them needs another explanation.
_CLOSING = "Inc Corp Co Cos Ltd Bros Plc plc PLC LLC AG GmbH NV SA Jr Sr S.A N.V B.V L.P S.p.A"
# These often open a name or a title too: "U.S. Army".
_OPEN = "U.S U.K U.N E.U U.S.A U.A.E D.C L.A N.Y N.J a.m p.m"
_STOP = re.compile(
    r"\.(?:(?P<closing>{})|{}|(?P<initial>(?<=\s[A-Z]\.)))\s+(?=[A-Z][a-z]|A\s)".format(
        *(
            "|".join(rf"(?<=\b{re.escape(word)}\.)" for word in words.split())
            for words in (_CLOSING, _OPEN)
        )
    )
)
_CAPITALISED_RUN = re.compile(r"((?:[A-Z][\w&'’.-]*\s+){0,5}[A-Z][\w-]*)(?:\s+([a-z]+)\b)?")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{2,}\b")
_EARLIER_STOP = re.compile(r"(?s).*[a-z]{4}[.!?]\s")
_OPENERS = FUNCTION_WORDS - {"may", "will"} | word_set(
    "however meanwhile later earlier now then still yet also last separately mr mrs ms"
)
_KINDS_OF_SHARE = frozenset(("class", "series", "common", "preferred"))
_AUXILIARIES = word_set("is are was were has have had will would did do")
_LOCATING = re.compile(r"(?:\b(?:in|to|from|across|outside)\s+(?:the\s+)?|[\d,]\s*)\S+\s+\Z")
_GOING_ON = re.compile(
    r"\b(?:[ap]\.m|Ave|Blvd|Rd|Hwy|St)\. (?=[a-z]|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b"
    r"(?!['’]s| (?:was|is|will)\b)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d)"
)


def false_sentence_starts(text: str) -> list[int]:
    """Where the parser is apt to see a new sentence, as it does in "at 9 p.m. Friday"."""
    return [match.end() for match in _GOING_ON.finditer(text)]


def hidden_sentence_starts(text: str, start: int, end: int, lexicon: Lexicon) -> Iterator[int]:
    for stop in _STOP.finditer(text, start, end):
        run = _CAPITALISED_RUN.match(text, stop.end(), end)
        assert run
        words = run[1].lower().replace(".", "").split()
        before = text[max(start, stop.start() - 200) : stop.end()]
        if not _has_verb(_EARLIER_STOP.sub("", before, count=1), lexicon):
            continue
        if stop["initial"] is not None:
            # "Plan B. Officials said", but "Joseph A. Banks said"
            is_plural = lexicon.noun_lemma(words[0]) != words[0] and not is_surname(words[0])
            is_start = is_plural and _is_clause(words, run[2] or "", lexicon)
        elif stop["closing"] is not None:
            is_start = not _goes_on_with_name(words, run[2] or "", lexicon)
        else:
            is_start = bool(_LOCATING.search(before)) and _is_clause(words, run[2] or "", lexicon)
        if is_start or (words[0] in _OPENERS and stop["initial"] is None):
            yield stop.end()


def _has_verb(words: str, lexicon: Lexicon) -> bool:
    found = _LOWER_CASE_WORD.findall(words)
    return any(lexicon.verb_lemma(word) in lexicon.verbs for word in found)


def _goes_on_with_name(words: list[str], following: str, lexicon: Lexicon) -> bool:
    """As in "Norvex Corp. Chairman Ruiz", "Norvex Co. Ltd" and "Norvex Inc. Class A shares"."""
    first = words[0]
    if first in LEGAL_FORMS or first in _KINDS_OF_SHARE or first in MONTHS_AND_DAYS:
        return True
    # "Martin Luther King Jr. Boulevard", "Warner Bros. Pictures"
    if all(map(lexicon.is_common, words)) and not _is_clause(words, following, lexicon):
        return first in ORG_WORDS or not first.endswith("s") or len(words) > 1
    titles = words[:-1] if len(words) > 1 else words
    return first not in HONORIFICS and any(map(is_person_noun, titles))


def _is_clause(words: list[str], following: str, lexicon: Lexicon) -> bool:
    """Whether the capitalised words are a subject, with the following word as its verb."""
    lemma = lexicon.verb_lemma(following)
    is_past = lemma != following and lemma in lexicon.verbs and not following.endswith(("s", "ing"))
    return (is_past or following in _AUXILIARIES) and (
        words[-1] not in ORG_WORDS or words == ["police"]
    )
