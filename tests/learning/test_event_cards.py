from learning import orchard
from patternsmith.evaluation.analyst import SimulatedAnalyst
from patternsmith.evaluation.key import Key, KeyedDocument
from patternsmith.project.cards import decisions_in


def first_card():
    project = orchard.project(card_kinds=("event",))
    return project, project.learner.step().card


def answer_with(roles):
    project, card = first_card()
    keyed = KeyedDocument(bool(roles), roles, {})
    analyst = SimulatedAnalyst(Key({card.event.doc: keyed}))
    return card, analyst.answer(card, project.state.definitions)


def test_an_event_card_shows_one_row_counts_twice_and_is_asked_once():
    project, card = first_card()
    assert {filler.role for filler in card.event.fillers} == {"grower", "tree"}
    assert decisions_in(card) == 2
    events = [asked.event.id for asked in orchard.review(project, 6)]
    assert len(set(events)) == 6


def test_the_simulated_analyst_removes_what_the_key_lacks_and_adds_only_what_is_shown():
    card, answer = answer_with({"tree": [["water"], ["a baobab"]]})
    [passage], [added] = card.passages, answer.edits.added
    assert len(answer.edits.removed) == len(card.event.fillers)
    assert passage.text[added.start - passage.start : added.end - passage.start] == "water"


def test_the_simulated_analyst_rejects_an_event_of_a_document_that_has_none():
    assert answer_with({})[1].verdict == "reject"
