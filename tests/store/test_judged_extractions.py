"""Judgements that release 0.1.0 stored name the same words, wherever and however they are read."""

from datetime import date

import pytest

from patternsmith.language.rules import RULES_VERSION
from patternsmith.project.cards import Step
from patternsmith.project.log import CardSkipped
from patternsmith.store import projects, steps
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.exports.moving import restore
from patternsmith.workflows.exports.restoring import restore_archive
from patternsmith.workflows.imports.reparsing import reparse_now
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import learner_of
from patternsmith.workflows.workspace import Workspace
from support.released import lines_of, released_archive, written_at

[WORDS] = lines_of("judged-words")
ANSWERS = [3, 4, 5, 6]


@pytest.fixture(params=["database", "backup", "archive"])
def upgraded(request, new_config, backend):
    config = new_config(backend, news=False)
    if request.param == "database":
        written_at(config, "0003", "judged-database")
    with Workspace(config) as workspace:
        if request.param == "backup":
            written_at(old := new_config("sqlite", news=False), "0003", "judged-database")
            restore(workspace, old.home / "patternsmith.db")
        if request.param == "archive":
            restore_archive(workspace, released_archive(), "posts.zip")
        yield workspace


def in_words(workspace, claim):
    document = find_document(workspace, find_corpus(workspace, "news"), claim.doc)
    return [claim.doc, claim.role, document.text[claim.start : claim.end]]


def assert_judgements_kept(workspace):
    project = find_project(workspace, "posts")
    judgements = workspace.state(project).judgements
    found = [[*in_words(workspace, claim), right] for claim, right in judgements.items()]
    assert found == WORDS["judgements"]
    index = learner_of(workspace, project).index
    for claim in judgements:
        phrase = index.phrase_at(claim.doc, claim.start, claim.end)
        assert claim.start <= index.phrase_start[phrase] < claim.end


def test_judgements_cards_and_skips_name_the_same_words(upgraded):
    assert_judgements_kept(upgraded)
    project = find_project(upgraded, "posts")
    with upgraded.read() as db:
        cards = [projects.card_answered_by(db, project.id, number) for number in ANSWERS]
        # An archive holds no open card.
        cards += filter(None, [(steps.current(db, project) or Step(card=None)).card])
    shown = [[in_words(upgraded, each.claim) for each in card.extractions] for card in cards]
    assert shown == WORDS["cards"][: len(cards)]
    [skip] = [e.action for e in upgraded.log(project) if isinstance(e.action, CardSkipped)]
    assert skip.topics == cards[1].topics


def test_judgements_name_the_same_words_after_a_reparse(upgraded):
    reparse_now(upgraded, find_corpus(upgraded, "news").id)
    assert upgraded.state(find_project(upgraded, "posts")).parse_version == RULES_VERSION
    assert_judgements_kept(upgraded)


def test_documents_gain_their_source(upgraded):
    source = find_document(upgraded, find_corpus(upgraded, "news"), "story 8 in part=2").source
    assert (source.title, source.published) == ("Story 8", date(2017, 3, 9))
    assert (source.url, source.publisher) == ("https://news.example/8", "The Example")
    assert source.columns["relevant"] is True
