import pytest

from patternsmith.errors import UserError
from patternsmith.evaluation.key import Key, KeyedDocument
from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.documents import Document
from patternsmith.project.settings import CARD_KINDS, Settings
from patternsmith.store import projects
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import (
    create_project,
    find_project,
    load_scenario,
    state_of,
)
from patternsmith.workflows.review.simulation import HeldOut, simulate
from patternsmith.workflows.workspace import Workspace
from support import news


def key_of(records):
    return Key({record["id"]: KeyedDocument(record["relevant"], {}, {}) for record in records})


def guided_project(workspace):
    corpus, scenario = find_corpus(workspace, "news"), load_scenario("succession")
    return create_project(workspace, "Guided", corpus, scenario, Settings(), "analyst")


def cards_asked(config, held_out=None):
    with Workspace(config) as workspace:
        project = guided_project(workspace)
        curve = list(simulate(workspace, project.id, key_of(news.stories()), 3, held_out))
        project = find_project(workspace, project.id)
        assert state_of(workspace, project).settings.card_kinds == CARD_KINDS
        with workspace.read() as db:
            numbers = range(1, project.revision + 1)
            cards = [projects.card_answered_by(db, project.id, number) for number in numbers]
    return [card for card in cards if card], curve


def test_both_databases_give_the_same_cards_and_the_eval_key_steers_nothing(new_config):
    records = news.stories(24, start=news.DOCUMENTS)
    parses = parse_texts([record["text"] for record in records])
    documents = [
        Document(r["id"], r["text"], parse=p) for r, p in zip(records, parses, strict=True)
    ]
    cards, curve = cards_asked(new_config("sqlite"), HeldOut(documents, key_of(records)))
    assert cards == cards_asked(new_config("postgresql"))[0]
    assert [point.decisions for point in curve] == list(range(len(cards) + 1))
    assert curve[-1].covered_documents > curve[0].covered_documents
    assert curve[-1].scores.documents.f == 100


@pytest.mark.parametrize(
    ("key", "message"),
    [
        (Key({"other": KeyedDocument(True, {}, {})}), "None of the key's ids"),
        (Key({"story-0": KeyedDocument(True, {"tree": []}, {})}), "roles .tree. are not"),
    ],
)
def test_a_key_for_other_documents_or_roles_is_refused(new_config, key, message):
    with Workspace(new_config("sqlite")) as workspace, pytest.raises(UserError, match=message):
        next(simulate(workspace, guided_project(workspace).id, key, 3))
