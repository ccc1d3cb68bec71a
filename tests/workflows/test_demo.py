import zipfile

from patternsmith.store.imports import of_corpus
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.imports.import_job import run_imports
from patternsmith.workflows.jobs import claim_job
from patternsmith.workflows.projects import demo


def test_the_demo_is_set_up_once_and_credits_its_corpus(workspace, tmp_path, monkeypatch):
    archive = tmp_path / demo._ARCHIVE
    archive.parent.mkdir(parents=True)
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("NewsArticles.csv", "article_id,title,subtitle,text\n7,Rain,Wet,It fell.\n")
    monkeypatch.setattr(demo, "fetch_package", lambda _: tmp_path)
    project = demo.prepare_demo(workspace, "ana")
    assert demo.prepare_demo(workspace, "ana") == project
    with workspace.read() as db:
        assert len(of_corpus(db, project.corpus_id)) == 1
    run_imports(workspace, claim_job(workspace, "import"))
    corpus = find_corpus(workspace, project.corpus_id)
    assert "Tianru Dai" in corpus.credit
    assert find_document(workspace, corpus, "7").text == "It fell."
