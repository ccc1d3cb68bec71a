"""What the parser leaves of a document: sentences, phrases and frames.

Offsets count characters of the document's text. These are msgspec structs because a corpus holds
millions of them.
"""

from typing import Literal

from msgspec import Struct

PERSON = "C-Person"
ORG = "C-Org"
PLACE = "C-Place"
DATE = "C-Date"
MONEY = "C-Money"
NUMBER = "C-Number"
PERCENT = "C-Percent"
NAMES = (PERSON, ORG, PLACE)
NAME_CLASSES = (*NAMES, DATE, MONEY, NUMBER, PERCENT)

# The slot of a noun frame that holds the noun's own phrase: "12 birds" in bird(num=12).
SELF = "self"
# "obj name" holds the names attached to the object: Norvex in "bought a stake in Norvex".
NAME_WITHIN = " name"
# Where those who take part in an event stand, beside a verb or a noun.
CORE_SLOTS = ("subj", "obj")
PARTY_SLOTS = (*CORE_SLOTS, "poss", "of")
# The slots of phrases that have no preposition: "arrested Tuesday", "fell 65 cents".
TIME = "time"
MEASURE = "measure"

PartOfSpeech = Literal["verb", "noun"]
Voice = Literal["active", "passive"]
# "to kill" on its own, "tried to kill", "was ordered to kill".
Infinitive = Literal["plain", "after-active", "after-passive"]
# The empty tense means that the clause does not say.
Tense = Literal["", "past", "present", "future"]


class Phrase(Struct, array_like=True, gc=False):
    """A noun phrase, or a copula's adjective, where it stands.

    A resolved pronoun or short name has the `head`, `term` and `name_class` of its full mention.
    """

    start: int
    end: int
    sentence: int
    head: str
    """The head word's lemma in lower case: "guerrilla", "ruiz", "norvex" for "Norvex Corp"."""
    term: str
    """The head with the modifiers before it, in lower case: "new chief executive"."""
    name_class: str
    """One of NAME_CLASSES, or "" for a common noun."""
    entity: int
    """The place in `Parse.phrases` of the fullest mention of the same thing; often its own."""
    description: str = ""
    """For a name, the lemma of a title or noun beside it: "mayor" in "Mayor Carlos Vega"."""
    pronoun: bool = False
    """Whether the words here are a pronoun, resolved or not."""
    title: int = -1
    """For a name, the place of the phrase that describes it here, or -1.

    That is "President" in "Norvex Corp President David Brandt", and "mayor" in "the mayor, Vega".
    """
    affiliation: int = -1
    """For a name or a title, the place of the organisation that it belongs to here, or -1.

    That is "Norvex" in "chairman of Norvex", "Norvex's chairman" and "Norvex President Brandt".
    """


class Frame(Struct, array_like=True, gc=False):
    """A trigger with its filled slots, the same for active, passive and relative forms."""

    trigger: str
    """The lemma in lower case, with its particle: "step down"."""
    pos: PartOfSpeech
    start: int
    end: int
    sentence: int
    slots: dict[str, list[int]]
    """Each slot's fillers, as places in `Parse.phrases`. No list is empty."""
    voice: Voice = "active"
    infinitive: Infinitive | None = None
    governor: str = ""
    """The lemma that governs an infinitive: "try" in "tried to kill"."""
    negated: bool = False
    """Denied, prevented or abandoned."""
    planned: bool = False
    """Future, hypothetical, doubted or asked about, and not reported as having happened."""
    alleged: bool = False
    """Only alleged, rumoured, suspected or claimed."""
    tense: Tense = ""
    """When the clause puts its event, going by its verb forms and the words that govern it."""


class Parse(Struct, array_like=True):
    """One document. `phrases` holds every noun phrase, whether or not it fills a slot.

    After those come the stretches that only fill slots, such as "two years ago",
    so phrases are not all in the order of the text. Frames are, and several may share a trigger.
    """

    sentences: list[tuple[int, int]]
    phrases: list[Phrase]
    frames: list[Frame]
