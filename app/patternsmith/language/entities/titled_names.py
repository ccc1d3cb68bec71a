"""Part a run of capitalised words into an organisation, a title and a person."""

from patternsmith.language.entities.known_names import is_first_name, is_surname
from patternsmith.language.entities.name_classes import CLASS_OF_LABEL, bare
from patternsmith.language.entities.name_words import (
    HONORIFICS,
    NAME_PARTICLES,
    ORG_WORDS,
    PLACE_WORDS,
)
from patternsmith.language.entities.person_words import (
    FIELDS,
    OFFICES,
    POSTS,
    could_be_person,
    is_person_noun,
)
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import word_set

# These are names as often as titles: "Martin Luther King Jr.", "Howard Dean".
_ALSO_NAMES = word_set("king dean bishop prince duke pope guy marine major cook baker judge son")
_MOSTLY_TITLES = ("baby", "bishop", "judge", "major")
_IN_TITLES = word_set("vice deputy senior acting managing executive chief general financial co")


def split_run(t: Tokens, first: int, after: int, lexicon: Lexicon) -> list[tuple[int, int]]:
    """The names in "Norvex Chairman Elena Ruiz", each as its first token and the one after it."""
    if after - first == 1:
        return [(first, after)]
    # A caption that runs into its text: "Elena Ruiz Elena Ruiz was born in Cali."
    middle = (first + after) // 2
    if middle - first > 1 and t.word[first:middle] == t.word[middle:after]:
        return [(first, middle), (middle, after)]
    last_word = after - 3 if t.word[after - 2] == "-" and t.word[after - 1].islower() else after - 1
    if _opens_next_sentence(t, first, last_word, lexicon):
        after = last_word
    person = _start_of_person(t, first, after, lexicon)
    if person is not None:
        cut = _end_of_owner(t, first, person, lexicon)
        return [(first, cut), (person, after)] if first < cut < person else [(person, after)]
    last = t.lower[after - 1]
    is_title = last in POSTS - _ALSO_NAMES - {"general"} or (
        not t.label[after - 1] and lexicon.is_common(last) and could_be_person(last)
    )
    cut = _end_of_owner(t, first, after, lexicon) if is_title and last not in ORG_WORDS else after
    return [(first, cut if cut > first else after)]


def _opens_next_sentence(t: Tokens, first: int, last: int, lexicon: Lexicon) -> bool:
    """Whether a lost line break put a plain word after a name: "Elena Ruiz Prosecutors said"."""
    if last - first < 2 or not lexicon.is_common(word := t.lower[last]):
        return False
    is_people = word.endswith("s") and is_person_noun(word[:-1]) and not is_surname(word)
    # "Long-time" is one word, but "York-based" ends a name.
    is_half = t.word[last + 1 : last + 2] == ["-"] and t.touches_previous(last + 1)
    is_half = is_half and not "".join(t.lower[last + 2 : last + 3]).endswith("ed")
    if not (is_people or is_half) or "PERSON" not in t.label[first:last]:
        return False
    # The story must give the name without that word too.
    name, longer = (t.text[t.start[last - 2] : t.end[end]] for end in (last - 1, last))
    return t.text.count(longer) == 1 < t.text.count(name)


def _end_of_owner(t: Tokens, first: int, titles_end: int, lexicon: Lexicon) -> int:
    """Where the name before a title ends, or `first` if there is none."""
    title = next(
        (i for i in range(first, titles_end) if t.lower[i] in POSTS or t.lower[i] in _IN_TITLES),
        titles_end,
    )
    if t.label[first] in CLASS_OF_LABEL or t.label[first] == "NORP":
        cut = first + 1
        while cut < titles_end and t.continues[cut]:
            cut += 1
        return title if first < title < cut else cut
    # The parser often misses an unknown name there.
    while title > first and t.lower[title - 1] in FIELDS:
        title -= 1
    is_unknown = t.word[first].isalpha() and not lexicon.is_common(t.lower[first])
    return title if is_unknown and title < titles_end else first


def _start_of_person(t: Tokens, first: int, after: int, lexicon: Lexicon) -> int | None:
    """Where a person's name starts after a title, if it does."""
    last = bare(t, after - 1)
    if last in ORG_WORDS or last in PLACE_WORDS:
        return None
    for i in range(after - 1, first, -1):
        before = bare(t, i - 1)
        if t.word[i] == t.lower[i] and t.lower[i] not in NAME_PARTICLES:
            continue
        if before in HONORIFICS or _opens_person(t, first, i, after, lexicon):
            return i
    if after - first == 3 and _stands_before_name(t, first, lexicon):
        return first + 1
    # "Guatemalan Gilda Flores"
    if t.label[first] == "NORP" and after - first > 2 and not lexicon.is_common(last):
        return next(i for i in range(first + 1, after) if t.label[i] != "NORP" or i == after - 1)
    for i in range(after - 1, first, -1):
        before = bare(t, i - 1)
        is_title = not t.label[i - 1] and before in lexicon.nouns and could_be_person(before)
        if is_title and not lexicon.is_common(last) and t.word[i] != t.lower[i]:
            return i
    return None


def _stands_before_name(t: Tokens, i: int, lexicon: Lexicon) -> bool:
    """Whether the first of three words is no name: "Liberal Sarmite Bulte"."""
    word, rest = t.lower[i], t.lower[i + 1 : i + 3]
    if is_first_name(word) or not word.isalpha():
        return False
    if not all(other.isalpha() and not lexicon.is_common(other) for other in rest):
        return False
    # "the ambassador to Iraq Zalmay Khalilzad"
    if t.lower[i - 2 : i] in (["ambassador", "to"], ["envoy", "to"]):
        return True
    is_word = word in lexicon.adjectives or lexicon.noun_lemma(word) != word
    return is_word and t.label[i + 2] == "PERSON" and len(word) > 4 and not is_surname(word)


def _opens_person(t: Tokens, first: int, i: int, after: int, lexicon: Lexicon) -> bool:
    before = bare(t, i - 1)
    if not before.isalpha():
        return False
    if before in OFFICES and i == after - 1 and t.tag[i] == "NNP" and t.word[i].istitle():
        word = t.lower[i]
        return not (is_person_noun(word) or word in FIELDS or word in ("elect", "designate"))
    # "Suspect John Smith", whatever the parser made of it.
    is_title = is_person_noun(before) and (
        lexicon.is_common(before) or before in OFFICES or t.word[i - 1].isupper()
    )
    if after - i > 1 and (not is_first_name(before) or before in _MOSTLY_TITLES):
        has_first_name = is_first_name(t.lower[i])
        is_only_title = before not in _ALSO_NAMES and t.label[i] == "PERSON"
        if is_title and (has_first_name or is_only_title):
            return True
        # "Governor of Ohio Ted Strickland", "Liberal Sarah Bulte"
        follows_post = t.lower[first - 1] == "of" and t.lower[first - 2] in POSTS
        follows_body = any(word in ORG_WORDS or word in PLACE_WORDS for word in t.lower[first:i])
        is_word = i == first + 1 and before in lexicon.adjectives and not is_surname(before)
        is_whole = after - i == 2 and not lexicon.is_common(t.lower[i + 1])
        is_apart = follows_post or follows_body or is_word
        if has_first_name and t.label[i] == "PERSON" and is_whole and is_apart:
            return True
    # An unknown word is a first name that the parser left out, and a known one a title.
    ends_title = lexicon.is_common(before) or t.label[i - 1] not in ("", "PERSON")
    return t.label[i] == "PERSON" and not t.continues[i] and ends_title
