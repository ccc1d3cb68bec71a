"""Documents and projects built by hand, for tests whose values are worked out on paper."""

import re
from datetime import UTC, datetime

import numpy as np

from patternsmith.learning.corpus import Corpus
from patternsmith.learning.methods import learner_for
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame, Parse, Phrase
from patternsmith.patterns.scenario import Scenario
from patternsmith.project import log
from patternsmith.project.answers import change_for
from patternsmith.project.replay import replay
from patternsmith.project.settings import Settings

NOON = datetime(2020, 1, 1, 12, tzinfo=UTC)


def document(doc_id, *clauses):
    """Each clause is "subject verb [object]". A capitalised word is an organisation's name."""
    text, parse = "", Parse([], [], [])
    for sentence, clause in enumerate(clauses):
        subject, verb, *objects = (
            (word.group(), len(text) + word.start(), len(text) + word.end())
            for word in re.finditer(r"\S+", clause)
        )
        slots = {}
        for slot, (word, start, end) in zip(("subj", "obj"), [subject, *objects], strict=False):
            place, name_class = len(parse.phrases), "C-Org" if word.istitle() else ""
            slots[slot] = [place]
            parse.phrases.append(
                Phrase(start, end, sentence, word.lower(), word.lower(), name_class, place)
            )
        parse.frames.append(Frame(verb[0], "verb", verb[1], verb[2], sentence, slots))
        parse.sentences.append((len(text), len(text) + len(clause) + 1))
        text += clause + ". "
    return Document(str(doc_id), text, parse=parse)


def no_vectors(words):
    return np.zeros((len(words), 4), np.float32)


def corpus_of(documents, stories=None, vectors=no_vectors):
    return Corpus.in_memory(documents, vectors, "by hand", stories)


def entries(*actions):
    return [
        log.Entry(number=number, by="analyst", at=NOON, action=action)
        for number, action in enumerate(actions, 1)
    ]


class Project:
    """A log and a corpus, with no database."""

    def __init__(self, corpus, scenario, **settings):
        self.corpus = corpus
        started = log.ProjectStarted(
            scenario=Scenario.model_validate(scenario), settings=Settings(**settings)
        )
        self.actions = [started, log.DocumentsTaken(count=corpus.index.size)]

    @property
    def state(self):
        return replay(entries(*self.actions))

    @property
    def learner(self):
        return learner_for(self.corpus, self.state)

    def answer(self, answer, card=None):
        card = card or self.learner.step().card
        self.actions.append(change_for(card, answer, self.state.definitions))
        return card

    def run(self):
        while changes := self.learner.unattended():
            self.actions += changes
