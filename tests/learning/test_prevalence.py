import random

from handmade import Project, corpus_of, document
from learning import orchard


def keyword_search(number):
    """Every story waters a tree, and only half of them in the seed's words."""
    draw = random.Random(number)
    if number % 2:
        return document(number, "Acme water oak", *draw.sample(orchard.GARDEN, 3))
    return document(number, "Birk water lawn", *draw.sample(orchard.ELSEWHERE, 3))


def test_the_results_of_a_keyword_search_are_all_relevant():
    stories = list(map(keyword_search, range(200)))
    learner = Project(corpus_of(stories), orchard.SCENARIO).learner
    assert learner.relevance_model.relevance.min() < 0.1
    assert learner.relevance.min() > 0.8


def test_a_mixed_corpus_keeps_its_boundary():
    assert orchard.project().learner.base().weights.floor == 0
