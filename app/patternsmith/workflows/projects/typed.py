"""What an analyst types for a word or a class, and how one is shown for editing."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from patternsmith.errors import UserError
from patternsmith.patterns.frames import NAME_CLASSES, ORG, PLACE, PartOfSpeech
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import ANYTHING, CLASS_PREFIX, is_class
from patternsmith.patterns.scenario import unknown
from patternsmith.patterns.wording import label_of
from patternsmith.project.edits import ClassEdited

MAX_WORDS = 5000
MAX_WORD_CHARACTERS = 100
_ITEM = r"""\s*["“][^"”]*["”]|[^,;\n/]+"""
_QUOTES = '"“”'
_RESERVED = {"anything": ANYTHING, ANYTHING: ANYTHING, "organization": ORG, "org": ORG}


def items_of(text: str, names: Iterable[str] = ()) -> list[str]:
    """A list as people type one: with commas, semicolons, slashes or line breaks.

    The given names stay whole, though they hold such a mark.
    """
    marked = sorted((name for name in names if not re.fullmatch(r"[\w ]+", name)), key=len)
    whole = [rf"\s*{re.escape(name)} *(?=[,;\r\n/]|$)" for name in reversed(marked)]
    item = re.compile("|".join([*whole, _ITEM]), re.IGNORECASE)
    found = item.findall(unicodedata.normalize("NFC", text))
    items = [" ".join(item.split()) for item in found if item.strip().strip(_QUOTES).strip()]
    if len(items) > MAX_WORDS:
        raise UserError(f"That is {len(items):,} words, and the limit is {MAX_WORDS:,}.")
    if long := next((item for item in items if len(item) > MAX_WORD_CHARACTERS), None):
        raise UserError(f'"{long[:40]}…" is too long for a word. Put commas between words.')
    return list(dict.fromkeys(items))


def lemma(item: str, pos: PartOfSpeech, parser: str) -> str:
    """A word in quotes is taken as it stands, and so is a name."""
    from patternsmith.language.text.words import lemma_of

    bare = item.strip(_QUOTES).strip()
    if item[0] in _QUOTES:
        return bare.lower()
    found = lemma_of(bare, pos, parser)
    looks_plural = pos == "noun" and bare.lower().endswith("s") and found != bare.lower()
    return bare.lower() if looks_plural and _is_name(bare, parser) else found


@lru_cache(MAX_WORDS)
def _is_name(words: str, parser: str) -> bool:
    """Whether the parser reads them as a name, whose final s is no plural: "United States"."""
    from patternsmith.language.parsing import parse_texts

    if words.islower() and " " not in words:
        return False
    # With capitals put on them, too many common nouns would pass for organisations.
    written, classes = (words.title(), [PLACE]) if words.islower() else (words, NAME_CLASSES)
    [parse] = parse_texts([f"They met with {written} on Monday."], parser)
    return any(p.term == words.lower() and p.name_class in classes for p in parse.phrases)


def as_typed(value: str, *, quoted: bool = True) -> str:
    """What `Typing` reads back as this word or class."""
    if value == ANYTHING:
        return "anything"
    if not is_class(value):
        return f'"{value}"' if quoted else value
    label = label_of(value)
    plain = value in NAME_CLASSES or (label[0].isupper() and not is_built_in(label))
    return label if plain else value


def is_built_in(label: str) -> bool:
    """Whether a class of this name would be taken for one that every scenario has."""
    names = [*map(label_of, NAME_CLASSES), *(n.removeprefix(CLASS_PREFIX) for n in NAME_CLASSES)]
    return label.casefold() in {name.casefold() for name in (*names, *_RESERVED)}


def class_name_from(words: str) -> str:
    words = words.removeprefix(CLASS_PREFIX)
    return CLASS_PREFIX + words[:1].upper() + words[1:]


class Typing:
    """Reads fields. Where one lists several words, it makes a class for them."""

    def __init__(self, classes: Classes, parser: str, earlier: Iterable[str] = ()) -> None:
        """`earlier` names the classes that there were when the form was opened."""
        self.classes = dict(classes)
        self._gone = {as_typed(name) for name in earlier if name not in classes}
        self.new_classes: list[ClassEdited] = []
        self._parser = parser

    def values(self, text: str, pos: PartOfSpeech = "noun", *, trigger: bool = False) -> list[str]:
        items = items_of(text, [*self.classes, *map(as_typed, self.classes), *self._gone])
        return list(dict.fromkeys(self._value(item, pos, trigger) for item in items))

    def constraint(self, text: str, pos: PartOfSpeech = "noun", *, trigger: bool = False) -> str:
        """One word or class, or "" for an empty field."""
        values = self.values(text, pos, trigger=trigger)
        if ANYTHING in values:
            return ANYTHING
        return self.class_of(values, values[0], pos) if len(values) > 1 else "".join(values)

    def class_of(self, members: list[str], wanted_name: str, pos: PartOfSpeech = "noun") -> str:
        for name, held in self.classes.items():
            if set(held) == set(members):
                return name
        stem = class_name_from(label_of(wanted_name).strip(_QUOTES).replace("_", " ")[:80])
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        name = next(n for n in names if n not in self.classes and not is_built_in(label_of(n)))
        self.classes[name] = members
        self.new_classes.append(ClassEdited(name=name, added=members, pos=pos))
        return name

    def _value(self, item: str, pos: PartOfSpeech, trigger: bool) -> str:
        known = [*NAME_CLASSES, *self.classes]
        if item in self._gone:
            raise UserError(f"The class {item} was renamed or deleted in another window.")
        if is_class(item) and item not in known:
            raise UserError(unknown("class", item, known).replace("there", "There", 1))
        by_label = {as_typed(name): name for name in known} | {name: name for name in known}
        if item in by_label:
            return by_label[item]
        # In a trigger's place "arrest" is the word, even beside a class called Arrest.
        loosely = {} if trigger else {text.casefold(): name for text, name in by_label.items()}
        return (loosely | _RESERVED).get(item.casefold()) or lemma(item, pos, self._parser)
