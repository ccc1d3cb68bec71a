from math import log2

import numpy as np
import pytest

from handmade import corpus_of, document
from learning import orchard
from patternsmith.evaluation.scoring import evaluate
from patternsmith.extraction.extractor import Extractor
from patternsmith.extraction.relevance import word_scores
from patternsmith.learning.affinity.categories import semantic_affinity
from patternsmith.project.answers import Answer


def test_affinity_is_the_roles_share_times_the_log_of_its_count():
    affinity = semantic_affinity(np.array([[8.0, 2.0], [1.0, 0.0]]), other=np.array([6.0, 0.0]))
    assert affinity == pytest.approx(np.array([[8 / 16 * log2(8), 2 / 16 * log2(2)], [0, 0]]))


@pytest.mark.parametrize("method", ["affinity", "autoslog"])
@pytest.mark.parametrize("labelled", [True, False])
def test_it_works_unattended_with_or_without_labels(method, labelled):
    project = orchard.project(method=method, labelled=labelled)
    project.run()
    extractor = Extractor(project.learner.base())
    scores = evaluate(extractor, orchard.documents(orchard.HELD_OUT), orchard.key(orchard.HELD_OUT))
    assert scores.mean_f > 90


def tiered_project(**settings):
    """Of ten matches, "stake" has 8 in relevant stories, "shake" 5 and "fell" 4."""
    documents = orchard.documents(range(orchard.SIZE))
    relevant, irrelevant = iter(range(0, orchard.SIZE, 3)), iter(range(1, orchard.SIZE, 3))
    for verb, count in {"stake": 8, "shake": 5, "fell": 4}.items():
        for number in [next(relevant if n < count else irrelevant) for n in range(10)]:
            documents[number] = document(number, *orchard.story(number)[0], f"wind {verb} oak")
    return orchard.project(
        method="affinity", labelled=True, corpus=corpus_of(documents), **settings
    )


def test_patterns_are_primary_at_80_percent_secondary_at_50_and_dropped_below():
    top = tiered_project().learner.top_patterns()["care", "tree"]
    tiers = {entry.pattern.verb: (entry.tier, entry.relevance) for entry in top}
    assert (tiers["stake"], tiers["shake"]) == (("primary", 0.8), ("secondary", 0.5))
    assert "fell" not in tiers


def test_only_the_top_patterns_of_each_role_are_taken():
    project = tiered_project(patterns_per_role=2)
    project.run()
    assert sum(a.origin == "automatic" for a in project.state.approved.values()) == 4


def test_a_card_has_its_role_prefilled_and_the_analyst_can_overrule_its_tier():
    project = orchard.project(method="affinity", labelled=True)
    card = project.learner.step().card
    assert (card.tier, card.suggestion.roles) == ("primary", {"subj": "grower"})
    project.answer(Answer(verdict="accept", mapping=card.suggestion, tier="secondary"), card)
    assert project.state.approved[card.pattern.key].tier == "secondary"


@pytest.mark.parametrize(("restricted", "extracted"), [(True, ["yew"]), (False, ["yew", "road"])])
def test_fillers_are_restricted_to_the_widened_classes_unless_told_otherwise(restricted, extracted):
    project = orchard.project(method="affinity", labelled=True, restrict_fillers=restricted)
    project.run()
    reading = Extractor(project.learner.base()).read(
        document(0, "Acme prune yew", "Acme prune road")
    )
    assert [f.text for e in reading.events() for f in e.fillers if f.role == "tree"] == extracted


@pytest.mark.parametrize(
    ("seeds", "passed"), [("scenario", "acme water yew"), ("automatic", "shares rise")]
)
def test_self_training_starts_from_the_scenario_or_from_frequent_relevant_patterns(seeds, passed):
    learner = orchard.project(
        method="affinity", labelled=True, sentence_seeds=seeds, sentence_cutoff=0
    ).learner
    classifier = learner.base().weights.sentences
    assert len(learner.rounds) == 3
    index = corpus_of([document(0, passed, "crew mend road")]).index
    event, other = word_scores(index, index.sentence_words, classifier)
    assert event > 0 > other


def test_a_higher_cut_off_passes_fewer_sentences():
    passed = [
        orchard.project(
            method="affinity", labelled=True, sentence_cutoff=cutoff
        ).learner.relevant_sentences.sum()
        for cutoff in (0, 1)
    ]
    assert passed[0] > passed[1]
