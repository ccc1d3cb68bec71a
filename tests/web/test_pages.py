import html
import re

from patternsmith.patterns.base import read_base
from patternsmith.project.cards import Example, Mark
from patternsmith.store import jobs
from patternsmith.web.marking import runs_of
from patternsmith.workflows.jobs import claim_job
from patternsmith.workflows.projects.lifecycle import find_project, list_projects, state_of
from patternsmith.workflows.review.stepping import settle
from support import reviewing
from support.pages import HTMX, words
from support.reviewing import decide, show_card, start_project

SCRIPT = "<script>alert(1)</script>"


def test_every_link_leads_to_a_page(client, workspace):
    project = start_project(workspace, SCRIPT)
    decide(workspace, project)
    settle(workspace, project.id)
    seen, waiting = set(), ["/"]
    while waiting:
        response = client.get(waiting.pop())
        assert response.status_code == 200, response.url
        assert SCRIPT not in response.text
        for link in re.findall(r'href="([^"]+)"', response.text):
            url = response.url.join(html.unescape(link))
            if (kind := (url.path, "page" in url.params)) not in seen:
                seen.add(kind)
                waiting.append(url)
    assert {"/projects/1/export", "/corpora/1/document", "/imports/1"} <= {p for p, _ in seen}


def test_odd_addresses_get_a_page_that_says_so(client):
    for path in (
        f"/projects/{2**63}/review",
        "/projects/7/base",
        "/corpora/0",
        "/corpora/1/document?id=%00",
        "/imports/7",
    ):
        response = client.get(path)
        assert (response.status_code, "That did not work" in response.text) == (404, True), path
    assert client.get(f"/corpora/1?page={2**63}").status_code == 422


def test_a_form_error_goes_beside_its_field_and_makes_nothing(client, workspace, project):
    scenario = {"scenario_file": ("mine.toml", '[[seeds]]\nverb = "C-Missing"\n')}
    for field, form, files, message in (
        ("name", {"name": "posts", "corpus": 1, "template": "succession"}, None, "already"),
        ("name", {"name": "a\x00", "corpus": 1, "template": "succession"}, None, "control"),
        ("corpus", {"name": "new", "template": "succession"}, None, "at least one file"),
        ("scenario", {"name": "new", "corpus": 1}, scenario, "mine.toml, line 1"),
    ):
        response = client.post("/projects", data=form, files=files, headers=HTMX)
        assert response.headers["HX-Retarget"] == f"#{field}-error"
        assert message in words(response)
    assert list_projects(workspace) == [project]


def test_a_second_answer_changes_nothing_and_says_why(client, workspace, project):
    form = {"card": settle(workspace, project.id)[0].revision, "verdict": "reject"}
    client.post("/projects/1/decisions", data=form)
    settle(workspace, project.id)
    second = client.post("/projects/1/decisions", data=form | {"verdict": "skip"})
    assert second.status_code == 409
    assert "that card was already answered" in words(second)
    assert state_of(workspace, find_project(workspace, 1)).history == [("pattern", False)]


def test_an_answer_that_cannot_stand_leaves_the_card_open(client, workspace, project):
    show_card(workspace, project, reviewing.PATTERN_CARD)
    accept = {"card": project.revision, "verdict": "accept", "ticked": 0}
    for change, message in (
        ({"ticked": []}, "no member ticked"),
        ({"verdict": "maybe"}, "does not offer"),
        ({"predicate": "start_job", "role:start_job:subj": "boss"}, "no role of start_job"),
        ({"narrow:obj": "C-Missing"}, "no class"),
    ):
        response = client.post("/projects/1/decisions", data=accept | change, headers=HTMX)
        assert (response.status_code, message in words(response)) == (422, True), message
    assert find_project(workspace, project.id) == project


def test_the_card_shows_its_reasons_advice_and_idle_seeds(client, workspace, project):
    advice = {"stop": True, "advice": "Little is new.", "idle_seeds": ["Person quits"]}
    show_card(workspace, project, reviewing.PATTERN_CARD, **advice)
    page = words(client.get("/projects/1/review"))
    for expected in (
        "12 matches in 9 documents",
        "Would add 4 documents",
        "Found through Person resigns",
        "A new chief",
        "Little is new.",
        "matches nothing here: Person quits",
    ):
        assert expected in page


def test_a_failed_step_shows_its_cause_and_can_be_retried(client, workspace, project):
    with workspace.write() as db:
        jobs.fail(db, jobs.claim(db, "step"), "MemoryError: no room", final=True)
    assert "MemoryError: no room" in words(client.get("/projects/1/review"))
    assert "Working out the first card" in words(client.post("/projects/1/retry"))
    assert claim_job(workspace, "step")


def test_the_download_is_the_base(client, workspace):
    decide(workspace, start_project(workspace, 'Posts "é"/2'))
    response = client.get("/projects/1/export")
    assert response.headers["Content-Disposition"].endswith("Posts%20%22%C3%A9%22%2F2.base.json")
    assert len(read_base(response.text, "download").patterns) == 3


def test_a_project_on_files_that_are_not_in_yet_says_what_to_do(client):
    form = {"name": "news", "template": "succession"}
    client.post("/projects", data=form, files={"files": ("a.txt", "Rain fell.")})
    assert "not been imported yet" in words(client.get("/projects/1/review"))
    assert "Reading the documents" in words(client.post("/imports/2/start", data={"project": 1}))


def test_marks_inside_marks_keep_the_text_whole():
    marks = [
        Mark(slot="self", start=0, end=9, filler="its chief"),
        Mark(slot="poss", start=0, end=3, filler="Norvex"),
        Mark(slot=None, start=4, end=9, filler="chief"),
    ]
    runs = list(runs_of(Example(doc="1", start=0, text="its chief left", marks=marks)))
    assert [(r.text, r.slot, r.is_trigger, r.stands_for) for r in runs] == [
        ("its", "poss", False, "Norvex"),
        (" ", "self", False, ""),
        ("chief", "self", True, ""),
        (" left", None, False, ""),
    ]
