"""A made-up corpus in which growers tend trees, with a key, for the methods that weigh words."""

import random

from handmade import Project, corpus_of, document
from patternsmith.evaluation.analyst import SimulatedAnalyst
from patternsmith.evaluation.key import Key, KeyedDocument
from patternsmith.project.log import LabelsGiven

SCENARIO = {
    "classes": {"C-Tend": ["water"], "C-Tree": ["oak", "elm", "ash"]},
    "predicates": {"care": {"grower": ["C-Org"], "tree": ["C-Tree"]}},
    "seeds": [
        {
            "verb": "C-Tend",
            "slots": {"obj": "C-Tree"},
            "predicate": "care",
            "roles": {"subj": "grower", "obj": "tree"},
        }
    ],
}
VERBS = ["water", "prune", "graft", "mulch"]
TREES = ["oak", "elm", "ash", "yew", "fir"]
FIRMS = ["Acme", "Birk", "Corv", "Dunn", "Elko", "Farr"]
GARDEN = ["sap flow", "bud swell", "root spread", "leaf unfurl", "bark thicken"]
ELSEWHERE = ["train leave station", "crew mend road", "bank lend money", "team win match"]
SIZE = 240


def story(number):
    """Every third story is relevant, and says that shares rose, as some others do."""
    draw = random.Random(number)
    if number % 3:
        clauses = [*draw.sample(ELSEWHERE, 2), f"{draw.choice(FIRMS)} sell stock"]
        return clauses + ["shares rise"] * (number % 4 == 0), KeyedDocument(False, {}, {})
    firm, tree = draw.choice(FIRMS), draw.choice(TREES)
    clauses = [f"{firm} {verb} {tree}" for verb in draw.sample(VERBS, 2)]
    clauses += [*draw.sample(GARDEN, 4), "shares rise"]
    return clauses, KeyedDocument(True, {"grower": [[firm]], "tree": [[tree]]}, {})


def documents(numbers):
    return [document(number, *story(number)[0]) for number in numbers]


def key(numbers=range(SIZE)):
    return Key({str(number): story(number)[1] for number in numbers})


HELD_OUT = range(SIZE, SIZE + 90)
CORPUS = corpus_of(documents(range(SIZE)))


def project(*, labelled=False, corpus=CORPUS, **settings):
    started = Project(corpus, SCENARIO, **settings)
    if labelled:
        labels = {doc: keyed.relevant for doc, keyed in key().documents.items()}
        started.actions.append(LabelsGiven(labels=labels))
    return started


def review(started, decisions, answers=None):
    """The cards that were asked."""
    analyst, cards = SimulatedAnalyst(answers or key()), []
    while len(cards) < decisions and (card := started.learner.step().card):
        cards.append(started.answer(analyst.answer(card, started.state.definitions), card))
    return cards
