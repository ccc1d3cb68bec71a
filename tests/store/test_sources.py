import io
from datetime import date

import pytest

from patternsmith.project.answers import Answer
from patternsmith.project.settings import Settings
from patternsmith.store import corpora
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.exports.archives import write_archive
from patternsmith.workflows.exports.restoring import restore_archive
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.lifecycle import create_project, load_scenario
from patternsmith.workflows.review.answering import answer_card
from patternsmith.workflows.review.stepping import learner_of, settle
from support import news
from support.reviewing import start_project


def test_a_source_is_stored_whole_and_travels_in_an_archive(workspace, tmp_path):
    record = {"id": "a", "title": "Rain", "text": "Rain fell.", "desk": "weather"}
    record |= {"published": "2017-03-08", "url": "https://news.example/a", "publisher": "Example"}
    import_now(workspace, "dated", [news.write_records(tmp_path / "dated.jsonl", [record])])
    project = start_project(workspace, corpus="dated")
    [document] = workspace.documents(project.corpus_id, [0])
    source = document.source
    assert (source.title, source.published) == ("Rain", date(2017, 3, 8))
    assert (source.url, source.publisher) == ("https://news.example/a", "Example")
    assert (source.origin, source.columns["desk"]) == ("dated.jsonl, line 1", "weather")
    write_archive(workspace, project, stream := io.BytesIO())
    restored = restore_archive(workspace, stream, "posts.zip")
    assert workspace.documents(restored.corpus_id, [0]) == [document]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_key_imported_as_a_corpus_never_reaches_a_learner(workspace, tmp_path):
    def review(name, records):
        import_now(workspace, name, [news.write_records(tmp_path / "in.jsonl", records)])
        corpus, scenario = find_corpus(workspace, name), load_scenario("succession")
        project, cards = create_project(workspace, name, corpus, scenario, Settings(), "ana"), []
        for _ in range(3):
            latest, step = settle(workspace, project.id)
            answer = Answer(verdict="accept", mapping=getattr(step.card, "suggestion", None))
            answer_card(workspace, project.id, latest.revision, answer, "ana")
            cards.append(step)
        learner = learner_of(workspace, settle(workspace, project.id)[0])
        base = learner.base().model_dump(exclude={"patterns": {"__all__": {"accepted": {"at"}}}})
        return cards, base, learner.corpus.read(range(len(records)))

    plain = [{"id": story["id"], "text": story["text"]} for story in news.stories(96)]
    answers = {"roles": {"person": [["Maria Miller"]]}, "events": [{"person": "Maria Miller"}]}
    keyed = [story | answers for story in news.stories(96)]
    assert review("keyed", keyed) == review("plain", plain)
    with workspace.read() as db:
        [stored] = corpora.read_documents(db, corpora.find(db, "keyed").id, [0])
    assert {"roles", "relevant", "events"} <= stored.source.columns.keys()
