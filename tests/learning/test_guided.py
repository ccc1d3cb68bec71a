import gc
import weakref

import numpy as np
import pytest
from hypothesis import given, settings

from handmade import Project, corpus_of, document
from learning import orchard
from patternsmith.evaluation.key import UNKEYED, Key
from patternsmith.evaluation.scoring import evaluate
from patternsmith.extraction.extractor import Extractor
from patternsmith.learning.guided.parameters import Asking
from patternsmith.learning.guided.ranking.candidates import candidates_for
from patternsmith.learning.methods import learner_for
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.base import read_base, write_base
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Pattern
from patternsmith.project.answers import Answer
from patternsmith.project.cards import ExtractionCard, PatternCard, WordCard
from patternsmith.project.rivals import RivalsRead
from patternsmith.project.settings import METHODS
from strategies import CLASSES, corpora

PATTERNS_ONLY = ("pattern",)


def held_out_scores(project):
    extractor = Extractor(project.learner.base())
    return evaluate(extractor, orchard.documents(orchard.HELD_OUT), orchard.key(orchard.HELD_OUT))


@pytest.fixture(scope="module")
def reviewed():
    project = orchard.project()
    return project, orchard.review(project, 20)


def test_a_few_decisions_lift_extraction_far_above_the_seeds(reviewed):
    assert held_out_scores(orchard.project()).mean_f < 70
    assert held_out_scores(reviewed[0]).mean_f > 95


def test_a_card_covers_a_trigger_with_its_slots_suggests_the_mapping_and_explains_itself():
    project = orchard.project(card_kinds=("pattern", "extractions"))
    card = next(
        c for c in orchard.review(project, 4) if c.kind == "pattern" and c.pattern.verb != "water"
    )
    assert [slot.name for slot in card.slots] == ["subj", "obj"]
    assert card.suggestion.roles == {"subj": "grower", "obj": "tree"}
    assert "waters" in card.led_by[0]
    assert card.new_documents >= len(card.adds) > 0


def test_what_every_relevant_story_also_says_is_not_offered_as_the_event(reviewed):
    rising = [c for c in reviewed[1] if isinstance(c, PatternCard) and c.pattern.verb == "rise"]
    assert rising == []


def test_a_rejected_pattern_is_not_asked_about_in_other_words():
    project, asked = orchard.project(card_kinds=PATTERNS_ONLY), []
    while card := project.learner.step().card:
        frames = set(project.corpus.hits(card.pattern, project.learner.lexicon).frames)
        assert not any(frames <= earlier for earlier in asked)
        asked.append(frames)
        project.answer(Answer(verdict="reject"), card)
    assert len(asked) >= len(orchard.VERBS)


def test_a_short_review_asks_about_a_trigger_once(reviewed):
    triggers = [(c.pattern.pos, c.pattern.trigger) for c in reviewed[1] if c.kind == "pattern"]
    named = [trigger for trigger in triggers if trigger[1] != "*"]
    assert len(named) == len(set(named)) > 3


def test_a_long_review_gives_a_rejected_form_of_a_seed_one_more_chance(monkeypatch):
    monkeypatch.setattr(Asking, "patterns_before_a_second_look", 1)
    project = orchard.project(card_kinds=PATTERNS_ONLY)
    card = project.learner.step().card

    def is_settled_by_rejecting(verb, slots):
        pattern = Pattern(verb=verb, slots=slots)
        project.answer(Answer(verdict="reject"), card.model_copy(update={"pattern": pattern}))
        [word] = project.corpus.index.numbers([verb])
        return project.learner.forecaster.kinship.is_settled[word, 0]

    assert is_settled_by_rejecting("sell", {})
    assert not is_settled_by_rejecting("water", {})
    assert is_settled_by_rejecting("water", {"subj": "C-Org"})


def test_the_small_base_of_an_event_card_finds_what_the_whole_base_does(reviewed):
    learner = reviewed[0].learner
    whole, found = Extractor(learner.base()), 0
    for position, story in enumerate(learner.corpus.read(range(30))):
        events = Extractor(learner.base_for(np.array([position]))).read(story).events()
        assert events == whole.read(story).events()
        found += len(events)
    assert found


def test_every_pattern_asked_about_would_match_something_new():
    project = orchard.project(card_kinds=PATTERNS_ONLY)
    while card := project.learner.step().card:
        assert card.new_documents > 0
        project.answer(Answer(verdict="topic-only"), card)
    assert project.learner.step().covered_documents >= orchard.SIZE // 3


def test_word_cards_grow_a_class_and_later_steps_use_it():
    project = orchard.project(card_kinds=("words", "extractions"))
    before = project.learner.step().covered_documents
    cards = [card for card in orchard.review(project, 12) if isinstance(card, WordCard)]
    assert {card.class_name for card in cards} == {"C-Tend", "C-Tree"}
    assert set(project.state.classes["C-Tree"]) == set(orchard.TREES)
    assert set(project.state.classes["C-Tend"]) == set(orchard.VERBS)
    assert project.learner.step().covered_documents == orchard.SIZE // 3 > before


def test_wrong_extractions_lower_the_confidence_of_their_kind():
    project = orchard.project(card_kinds=("extractions",))
    before = project.learner.role_model.confidence.mean()
    for _ in range(3):
        card = project.answer(Answer(verdict="reject"))
        assert isinstance(card, ExtractionCard)
        assert all(extraction.reasons for extraction in card.extractions)
    assert len(project.state.judgements) == 15
    assert project.learner.role_model.confidence.mean() < before - 0.1


def test_a_rival_that_owns_the_documents_leaves_nothing_to_ask():
    project = orchard.project(card_kinds=PATTERNS_ONLY)
    assert project.learner.step().card is not None
    rivalled = orchard.project(card_kinds=PATTERNS_ONLY, rivals=("other",))
    rivalled.actions.append(RivalsRead.of(np.ones(orchard.SIZE)))
    assert rivalled.learner.step().card is None


def test_an_unattended_run_stops_by_itself_without_drifting():
    project = orchard.project()
    project.run()
    assert len(project.state.approved) > 1
    assert held_out_scores(project).documents.f > 95


def test_an_automatic_pattern_adds_only_stories_that_the_seeds_alone_make_likely():
    """Each story shares verbs with the stories beside it, so a run could creep along them."""
    draw = np.random.default_rng(0)
    verbs = ["".join(draw.choice(list("bcdfghklmnprst"), 7)) for _ in range(400)]
    stories = [
        document(n, *(f"they {verbs[n // 6 + k]} it" for k in draw.choice(30, 6, replace=False)))
        for n in range(1000)
    ]
    seeds = [{"verb": verb, "slots": {"subj": "*"}} for verb in verbs[15:21]]
    project = Project(corpus_of(stories), {"name": "Chain", "seeds": seeds})
    by_seeds, likelihoods = project.learner.relevance, []
    while changes := (before := project.learner).unattended():
        assert before.unattended(keep_going=True) == changes
        project.actions += changes
        likelihoods.append(by_seeds[project.learner.covered & ~before.covered].mean())
    assert min(likelihoods) > 0.65


def test_a_step_does_not_depend_on_what_the_corpus_remembers(reviewed):
    project, _ = reviewed
    fresh = learner_for(corpus_of(orchard.documents(range(orchard.SIZE))), project.state)
    assert fresh.step() == project.learner.step()
    assert fresh.base() == project.learner.base()


def test_two_keys_that_agree_on_everything_shown_give_the_same_base():
    first = orchard.project()
    shown = "".join(card.model_dump_json() for card in orchard.review(first, 4))
    answers = orchard.key().documents
    forged = {
        doc: keyed if f'"doc":"{doc}"' in shown else UNKEYED for doc, keyed in answers.items()
    }
    assert forged != answers
    second = orchard.project()
    orchard.review(second, 4, Key(forged))
    assert second.learner.base() == first.learner.base()


def test_a_base_gives_each_claim_the_weight_that_the_learner_gave_it(reviewed):
    learner = reviewed[0].learner
    model, findings = learner.role_model, Extractor(learner.base()).findings_in(learner.index)
    rows = list(map(findings.claims.row_of, model.claims.referent, model.claims.role))
    assert len(rows) > 100 and min(rows) >= 0
    assert findings.weighing.log_odds[rows] == pytest.approx(model.weighing.log_odds, abs=0.3)


def test_a_document_gives_the_same_events_alone_as_among_others(reviewed):
    extractor, documents = Extractor(reviewed[0].learner.base()), orchard.documents(range(30))
    together = [reading.events() for reading in extractor.read_all(documents)]
    assert any(together)
    assert together == [extractor.read(document).events() for document in documents]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(corpora)
def test_the_ranker_counts_the_documents_that_its_candidates_match(documents):
    corpus, lexicon = corpus_of(documents), Lexicon(CLASSES)
    for block in candidates_for(corpus, ["C-Plant", "C-Living"], lexicon):
        for row in range(len(block.slot)):
            hits = corpus.hits(block.pattern(row, corpus.index), lexicon)
            assert sorted(block.stories[[row]].indices) == hits.stories.tolist()


SCENARIOS = [
    {},
    {"seeds": [{"verb": "*"}]},
    {
        "classes": CLASSES,
        "predicates": {
            "care": {"plant": ["C-Plant"], "owner": ["C-Person"], "free": []},
            "bare": {},
        },
        "seeds": [
            {"verb": "C-Tend", "predicate": "care", "roles": {"obj": "plant", "subj": "free"}}
        ],
    },
]


@pytest.mark.parametrize("method", METHODS)
@settings(derandomize=True, max_examples=12, deadline=None)
@given(documents=corpora)
def test_any_small_corpus_gives_steps_and_a_sound_base(method, documents):
    for scenario in SCENARIOS:
        project = Project(corpus_of(documents), scenario, method=method)
        for verdict in ("accept", "reject", "accept", "skip"):
            if card := project.learner.step().card:
                project.answer(
                    Answer(verdict=verdict, mapping=getattr(card, "suggestion", None)), card
                )
        project.actions += project.learner.unattended()
        learner = project.learner
        assert np.all((learner.relevance >= 0) & (learner.relevance <= 1))
        base = read_base(write_base(learner.base()), "base.json")
        assert len(base.patterns) == len(project.state.approved)
        assert learner.top_patterns().keys() == set(base.roles)
        for parsed in documents:
            assert all(event.fillers for event in Extractor(base).read(parsed).events(negated=True))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("corpus", [orchard.CORPUS, corpus_of([document(0, "crew mend road")])])
def test_a_seed_extracts_from_a_lone_sentence_whatever_the_corpus_taught(method, corpus):
    base = orchard.project(method=method, corpus=corpus).learner.base()
    reading = Extractor(base).read(document("new", "Zenith water oak"))
    [event] = reading.events()
    assert reading.relevant
    assert [(f.role, f.text) for f in event.fillers] == [("grower", "Zenith"), ("tree", "oak")]


def test_a_trigger_that_keeps_to_relevant_sentences_states_the_event_though_it_never_leads():
    def states(in_relevant_sentences):
        learner = orchard.project().learner
        index, verb = learner.index, learner.index.number("rise")
        learner.relevant_sentences[index.frame_sentence[index.trigger == verb]] = (
            in_relevant_sentences
        )
        return learner.forecaster.kinship.states[verb, 0]

    assert (states(True), states(False)) == (True, False)


def test_a_role_that_checked_events_always_fill_takes_a_more_doubtful_filler():
    project = orchard.project(card_kinds=("event",))

    def thresholds():
        return np.array([role.threshold for role in project.learner.base().weights.fillers])

    before = thresholds()
    orchard.review(project, 10)
    assert (thresholds() < 0.7 * before).all()


def test_a_steps_arrays_are_freed_without_waiting_for_the_cycle_collector(reviewed):
    for project in orchard.project(), reviewed[0]:
        gc.disable()
        try:
            learner = learner_for(project.corpus, project.state)
            learner.step()
            parts = [weakref.ref(p) for p in (learner, learner.role_model, learner.forecaster)]
            del learner
            assert not any(part() for part in parts)
        finally:
            gc.enable()


def test_a_secondary_pattern_does_not_keep_a_sign_of_the_topic_from_being_asked():
    project = orchard.project(card_kinds=PATTERNS_ONLY)
    card = project.learner.step().card.model_copy(update={"pattern": Pattern(verb="prune")})
    narrower = Proposal(Pattern(verb="prune", slots={"obj": "*"}))
    for tier, is_new in ("secondary", True), (None, False):
        project.answer(Answer(verdict="topic-only", tier=tier), card)
        assert project.learner._novelty().is_new(narrower, None) == is_new
