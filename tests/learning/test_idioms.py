"""Idioms, with the real parser and a real small reader."""

import tomllib

import pytest

from handmade import Project, corpus_of
from patternsmith.language.parsing import parse_texts
from patternsmith.language.reader import load_reader
from patternsmith.learning.guided.trials import try_triggers
from patternsmith.patterns.documents import Document
from patternsmith.project.answers import Answer
from patternsmith.workflows.projects.demo import SCENARIO
from support.readers import SMALL_READER

PEOPLE = ["Tom Lee", "Ana Ruiz", "Ivan Petrov", "Maria Lopez", "John Okafor", "Sara Lund"]
STORIES = [
    "Police arrested {} for fraud. The court will sit soon.",
    "Police took {} into custody. The court will sit soon.",
    *(f"The coach took the team to {town}. {{}} cooked a meal." for town in ("Oslo", "Leeds")),
    "Peter Holm took a photograph. {} stayed at home.",
]


@pytest.fixture(scope="module")
def project():
    texts = [story.format(who) for who in PEOPLE for story in STORIES]
    parsed = zip(texts, parse_texts(texts), strict=True)
    documents = [Document(str(n), text, parse=parse) for n, (text, parse) in enumerate(parsed)]
    started = Project(corpus_of(documents), tomllib.loads(SCENARIO.read_text("utf-8")))
    tried = try_triggers(load_reader(SMALL_READER), started.learner.forecaster)
    [custody] = [trial for trial in tried.trials if trial.idiom == ("into", "custody")]
    assert (custody.trigger, custody.slot) == ("take", "obj")
    # The small reader leans the right way, but is far less sure than the default one.
    trials = [trial._replace(share=0.7) if trial is custody else trial for trial in tried.trials]
    started.actions.append(tried.model_copy(update={"trials": trials}))
    return started


def test_an_idiom_is_proposed_once_as_stating_the_event_and_its_verb_gains_nothing(project):
    cards = []
    while len(cards) < 8 and (card := project.learner.step().card):
        is_idiom = card.kind == "pattern" and card.pattern.key == "verb take(into=custody)"
        answer = Answer(verdict="accept", mapping=card.suggestion) if is_idiom else None
        cards.append((is_idiom, project.answer(answer or Answer(verdict="skip"), card)))
    [card] = [card for is_idiom, card in cards if is_idiom]
    assert (card.suggestion.roles, card.suggestion.kind) == ({"obj": "suspect"}, "event")
    kinship = project.learner.forecaster.kinship
    assert not kinship.is_synonym[kinship.cell_of(card.pattern)]
