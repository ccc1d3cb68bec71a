from math import log

import numpy as np
import pytest
from scipy import sparse

from handmade import Project, corpus_of, document
from patternsmith.learning.exdisco import formulas
from patternsmith.project.answers import Answer

SCENARIO = {"seeds": [{"verb": "plant", "slots": {"obj": "seed"}}]}
ACCEPT, REJECT = Answer(verdict="accept"), Answer(verdict="reject")


def matrix(*rows):
    return sparse.csr_array(np.array(rows, float))


def project(*stories, size=60, duplicates=None, **settings):
    """The stories, padded to `size` with documents that share nothing."""
    padding = [[f"filler{n} idle{n}"] for n in range(size - len(stories))]
    documents = [document(n, *clauses) for n, clauses in enumerate([*stories, *padding])]
    first_copies = np.arange(size)
    for copy, original in (duplicates or {}).items():
        first_copies[copy] = original
    return Project(corpus_of(documents, first_copies), SCENARIO, method="exdisco", **settings)


def seeded(number, *clauses):
    return [f"sower{number} plant seed", *clauses]


def test_score_is_precision_times_log_support():
    relevance = np.array([1, 1, 0.5, 0])
    [score] = formulas.scores(matrix([1, 1, 1, 1]), relevance, corpus_size=40)
    assert score == pytest.approx(2.5 / 4 * log(2.5))


def test_a_candidate_in_over_a_tenth_of_the_corpus_is_dropped():
    assert formulas.scores(matrix([1, 1, 1, 1]), np.ones(4), corpus_size=39) == [0]


def test_a_candidate_with_support_under_two_is_dropped():
    assert formulas.scores(matrix([1, 1]), np.array([1, 0.99]), corpus_size=100) == [0]


def test_equation_4_takes_the_precision_of_all_a_documents_patterns_together():
    accepted = matrix([1, 1, 1, 0, 1, 0], [1, 0, 1, 1, 0, 0])
    updated = formulas.conjunctive_update(accepted, np.array([1, 1, 0, 0, 0.9, 0]))
    # Document 2 matches both, as only document 0 also does. Document 4 never falls.
    assert updated == pytest.approx([1, 1, 1 / 2, 1 / 3, 0.9, 0])


def test_equation_5_weighs_each_vote_by_log_support():
    accepted = matrix([1, 1, 1, 1, 1, 0], [1, 1, 0, 0, 1, 1])
    updated = formulas.disjunctive_update(accepted, np.array([1.0, 1, 1, 1, 0, 0]))
    # Precisions 4/5 and 2/4; the weights log 4 and log 2 are 1 and 1/2 of the largest.
    assert updated[2:] == pytest.approx([0.8, 0.8, 1 - 0.2 * 0.5**0.5, 1 - 0.5**0.5])


def test_equation_5_gives_no_vote_to_support_of_one_or_less():
    assert formulas.disjunctive_update(matrix([1, 1]), np.array([0.5, 0])).tolist() == [0, 0]


def rain_project(**settings):
    return project(*(seeded(n, "rain fall") for n in range(3)), ["rain fall"], **settings)


def test_the_winner_carries_its_counts_and_scores():
    card = rain_project().learner.step().card
    assert card.pattern.key == "verb fall(subj=rain)"
    assert (card.documents, card.new_documents) == (4, 1)
    assert card.scores == {"score": round(0.75 * log(3), 3), "precision": 0.75, "support": 3}


@pytest.mark.parametrize("equation", [4, 5])
def test_accepting_grades_the_new_document_and_leaves_seed_documents_at_one(equation):
    rain = rain_project(equation=equation)
    rain.answer(ACCEPT)
    assert rain.learner.relevance[:5] == pytest.approx([1, 1, 1, 0.75, 0])


def test_rejecting_changes_no_relevance_and_the_loop_stops_with_no_candidate_left():
    rain = rain_project()
    rain.answer(REJECT)
    assert rain.learner.relevance[:5].tolist() == [1, 1, 1, 0, 0]
    step = rain.learner.step()
    assert (step.card, step.stop, rain.learner.unattended()) == (None, True, [])


def test_copies_of_a_story_support_a_pattern_once_and_share_its_relevance():
    copies = project(*[seeded(0, "rain fall")] * 5, duplicates=dict.fromkeys(range(5), 0))
    assert copies.learner.step().card is None
    assert copies.learner.relevance[:6].tolist() == [1, 1, 1, 1, 1, 0]


def tending_project():
    verbs = ["water", "water", "prune", "prune"]
    relevant = [
        seeded(n, f"Acme {verb} tree", f"Acme {verb} hedge") for n, verb in enumerate(verbs)
    ]
    return project(*relevant, ["Acme sell tree"], ["Acme sell hedge"], ["robot water lawn"])


def test_the_wildcard_is_narrowed_to_the_values_that_score_well():
    card = tending_project().learner.step().card
    assert card.candidate.key == "verb *(subj=C-Org, obj=hedge)"
    assert card.new_class.members == ["prune", "water"]
    assert card.pattern.verb == card.new_class.name
    assert card.documents == 4


def test_later_steps_use_the_new_class():
    tending = tending_project()
    name = tending.answer(ACCEPT).new_class.name
    step = tending.learner.step()
    assert name in step.card.pattern.classes
    assert step.card.new_class is None or step.card.new_class.name != name


def test_an_unticked_member_stays_out_of_the_class():
    tending = tending_project()
    name = tending.answer(Answer(verdict="accept", ticked=[1])).new_class.name
    assert tending.learner.base().classes[name] == ["water"]


def test_a_seed_that_matches_nothing_is_named():
    step = project(["rain fall"]).learner.step()
    assert step.card is None
    assert step.idle_seeds == ["… plants “seed”"]


def test_an_unattended_run_marks_its_patterns_automatic_and_keeps_their_evidence():
    rain = rain_project()
    rain.run()
    found, seed = rain.learner.base().patterns
    assert (seed.origin, found.origin, found.use) == ("seed", "automatic", "unmapped")
    assert (found.accepted.by, found.accepted.step) == ("analyst", 1)
    assert [example.text for example in found.accepted.examples] == ["rain fall."] * 3
