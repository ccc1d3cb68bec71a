import re
from datetime import date

import pytest

from patternsmith.project.settings import Settings
from patternsmith.workflows.corpora.finding import find_corpus, find_document, list_corpora
from patternsmith.workflows.imports.import_job import run_imports
from patternsmith.workflows.imports.importing import imports_of
from patternsmith.workflows.jobs import claim_job, run_job
from patternsmith.workflows.projects.editing import change_settings
from patternsmith.workflows.projects.lifecycle import list_projects
from support.pages import words

BOTH = "ref;english;french\n1;Rain fell on the town.;Il a plu sur la ville.\n2;;Rien du tout.\n"
DATED = "id,date,text\nd,03/04/2020,Snow fell on the town.\n"
NEW_PROJECT = {"name": "posts", "template": "succession"}


def upload(client, address, form, **tables):
    files = [("files", (f"{name}.csv", content)) for name, content in tables.items()]
    page = client.post(address, data=form, files=files)
    return page, re.findall(r'name="layout" value="(\w+)"', page.text)


def test_each_table_is_imported_as_chosen_in_its_own_preview(client, workspace):
    page, keys = upload(client, "/corpora", {"name": "both"}, a=BOTH, b=DATED, c="x,y\n1,2\n")
    assert "could be 3 April 2020 or 4 March 2020" in words(page) and "--" not in words(page)
    assert "disabled" in page.text and "Il a plu" in words(page)
    choices = {
        "layout": keys,
        f"text-{keys[0]}": "column:english",
        f"id-{keys[0]}": "column:ref",
        f"order-{keys[1]}": "mdy",
        f"text-{keys[2]}": "none",
    }
    chosen = client.get("/imports/2/preview", params=choices)
    assert "Rain fell" in words(chosen) and "Il a plu" not in words(chosen)
    assert "disabled" not in chosen.text
    assert "Cancel import" in words(client.post("/imports/2/start", data=choices))
    run_job(workspace, claim_job(workspace, "import"), run_imports)
    report = words(client.get("/imports/2"))
    assert "2 documents added" in report and "a.csv, line 3" in report and "left out" in report
    dated = find_document(workspace, find_corpus(workspace, "both"), "d")
    assert dated.source.published == date(2020, 3, 4)


def test_an_import_that_stops_at_dates_in_doubt_is_put_right_on_its_page(client, workspace):
    upload(client, "/corpora", {"name": "dated"}, a=DATED)
    client.post("/imports/2/start")
    run_job(workspace, claim_job(workspace, "import"), run_imports)
    assert "Order of dates in all other tables" in words(client.get("/imports/2"))
    client.post("/imports/2/start", data={"order": "dmy"})
    run_job(workspace, claim_job(workspace, "import"), run_imports)
    assert "1 document added" in words(client.get("/imports/2"))


def test_problems_show_where_a_new_project_lands(client, workspace):
    upload(client, "/projects", NEW_PROJECT, a="id,text\n1,Rain fell.\n2,\n")
    landing = client.post("/imports/2/start", data={"project": 1}).url.path
    run_job(workspace, claim_job(workspace, "import"), run_imports)
    for address in (landing, "/corpora/2"):
        assert "The import reported 1 problem" in words(client.get(address))


@pytest.mark.parametrize(
    ("address", "form", "back"),
    [
        ("/projects", NEW_PROJECT, "/"),
        ("/corpora", {"name": "more"}, "/corpora"),
        ("/corpora/1/files", {}, "/corpora/1"),
    ],
)
def test_cancelling_a_preview_leaves_nothing_behind(client, workspace, address, form, back):
    page, _ = upload(client, address, form, a=DATED)
    assert client.post("/imports/2/cancel", data=dict(page.url.params)).url.path == back
    assert [corpus.name for corpus in list_corpora(workspace)] == ["news"]
    assert (list_projects(workspace), len(imports_of(workspace, 1))) == ([], 1)
    assert not list(workspace.home.glob("uploads/*"))


def test_cancelling_keeps_a_project_that_has_been_worked_in(client, workspace):
    upload(client, "/projects", NEW_PROJECT, a=DATED)
    change_settings(workspace, 1, Settings(method="exdisco"), "ana")
    client.post("/imports/2/cancel", data={"project": 1})
    assert "has no documents" in words(client.get("/projects/1/review"))
