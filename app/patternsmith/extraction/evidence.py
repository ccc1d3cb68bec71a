"""The named pieces of evidence that a filler's confidence rests on."""

from enum import IntEnum, StrEnum

import numpy as np
from scipy import sparse

from patternsmith.index.arrays import Flags, Ints, Sparse, distinct_rows, incidence
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.patterns.frames import MONEY, PERSON


class Evidence(StrEnum):
    """What is asked of every claim. `Claims` gives the answers."""

    BASELINE = "baseline"
    PATTERN = "a pattern matches it"
    STATED = "the pattern states the event"
    TITLE = "it stands in the title of a filler"
    SEVERAL_MATCHES = "patterns match it more than once"
    MEMBER = "it is in a class of the role"
    FITTING_NAME = "it is the role's kind of name"
    OTHER_NAME = "it is another kind of name"
    NOT_A_NAME = "the role takes names, and it is none"
    NOT_A_PERSON = "the role takes people, and its noun is no word for one"
    OTHER_ROLE = "patterns give it another role"
    SENTENCE = "its sentence reads like an event"
    OPENING = "the first sentence mentions it"
    LATE = "it is first mentioned late"
    OFTEN = "it is mentioned often"
    MODIFIER = "it only modifies another noun"
    DESCRIBED = "it is a name with a description"
    CROWDED = "the role has other candidates in the document"
    BESIDE_EVENT = "its sentence states an event"
    FAR = "it stands far from a sentence that states an event"
    COMPANY = "patterns fill other roles in its sentence"
    EVENT_RARE = "few of its document's sentences state an event"
    RELEVANCE = "its document is relevant"
    TAUGHT = "it is worded like the role"
    TAUGHT_RIVAL = "something else is worded more like the role"
    TAUGHT_OTHER = "it is worded more like another role"


class Wording(IntEnum):
    """How a thing is worded, over all its mentions. Each value has weights of its own."""

    WORD = 0
    SLOT = 1
    AFTER = 2
    BEFORE = 3
    CONTEXT = 4
    """A slot of one trigger."""


_PART_NAMES = [part.name.lower() for part in Wording]
# These names and amounts do not recur from one corpus to the next, so their class stands in.
ONE_OFF_CLASSES = (PERSON, MONEY)


class PhraseFacts:
    """What is known of each phrase whatever the patterns. The arrays are by phrase."""

    def __init__(self, index: CorpusIndex) -> None:
        self.index = index
        count = len(index.head)
        # "President Brandt" is first mentioned by his title, and is known by his name.
        self.known_by: Ints = np.arange(count, dtype=np.int32)
        names = np.flatnonzero(index.name_class != NOTHING)
        names = names[distinct_rows(index.referent[names])[0]]
        self.known_by[index.referent[names]] = names
        one_off = index.is_among(index.name_class, ONE_OFF_CLASSES)
        self.word: Ints = np.where(one_off, index.name_class, index.head)[self.known_by]
        position = index.phrase_sentence - index.first_sentence[index.phrase_document]
        self.position: Ints = _narrowed(position)
        self.mentions: Ints = _narrowed(np.bincount(index.referent, minlength=count))
        self.is_modifier: Flags = np.zeros(count, bool)
        self.is_modifier[index.fill_phrase[index.fill_slot == index.number("mod")]] = True

        triggers = index.trigger[index.fill_frame]
        firsts, context = distinct_rows(triggers, index.fill_slot)
        self._triggers, self._slots = triggers[firsts], index.fill_slot[firsts]
        contexts = incidence(index.referent[index.fill_phrase], context, (count, len(firsts)))
        words = incidence(np.arange(count), self.word, (count, len(index.vocabulary)))
        size, own = len(index.vocabulary), np.arange(count)
        slots = incidence(index.referent[index.fill_phrase], index.fill_slot, (count, size))
        neighbours = [
            incidence(index.referent[given], column[given], (count, size))
            for column in (index.word_before, index.word_after)
            for given in [own[column != NOTHING]]
        ]
        blocks = [words, slots, *neighbours, contexts]
        self._sharers = sparse.hstack(list(map(_with_row_counts, blocks)), format="csr")
        """The columns of `wording`, each with how many share its block's weight, to save memory."""

    def wording(self, referents: Ints) -> Sparse:
        """A column for each word in each part of `Wording`, and then one for each context."""
        rows = self._sharers[referents]
        values = 1 / np.sqrt(rows.data, dtype=np.float32)
        return sparse.csr_array((values, rows.indices, rows.indptr), rows.shape)

    def part_of(self, columns: Ints) -> Ints:
        """The `Wording` that each column belongs to."""
        return np.minimum(columns // len(self.index.vocabulary), Wording.CONTEXT)

    def name_of(self, column: int) -> str:
        """The name that a base gives to a column of `wording`."""
        vocabulary = self.index.vocabulary
        if (context := column - Wording.CONTEXT * len(vocabulary)) < 0:
            part, word = divmod(column, len(vocabulary))
            return f"{_PART_NAMES[part]}: {vocabulary[word]}"
        slot, trigger = self.index.texts([self._slots[context], self._triggers[context]])
        return f"context: {slot} of {trigger}"


def _with_row_counts(marks: Sparse) -> Sparse:
    counts = np.diff(marks.indptr)
    values = np.repeat(counts.clip(max=255).astype(np.uint8), counts)
    return sparse.csr_array((values, marks.indices, marks.indptr), marks.shape)


def _narrowed(counts: Ints) -> Ints:
    narrow: Ints = counts.clip(max=np.iinfo(np.int16).max - 1).astype(np.int16)
    return narrow
