import re

import lxml.html
import pytest
from benchmarks.support.analysts import fields_of
from fastapi.routing import iter_route_contexts

from patternsmith.web.app import create_app, unguarded_app
from patternsmith.workflows.accounts.users import add_account, add_token, remove_account, set_role
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import settle
from support.people import PASSWORD, signed_in, visitor, with_token
from support.reviewing import decide
from support.rows import rows_of

PUBLIC = {"/health", "/ready", "/sign-in"}
RANKS = ["nobody", "viewer", "analyst", "admin"]


def routes_of(workspace):
    """Every method and path that the application has, whoever added it."""
    routes = list(iter_route_contexts(unguarded_app(workspace).routes))
    assert [route.path for route in routes if not route.methods] == ["/static"]
    return sorted({(method, route.path) for route in routes for method in route.methods or ()})


def least_role(method, path):
    if path in PUBLIC:
        return "nobody"
    if path.startswith("/users") or path.endswith("/delete") or method == "DELETE":
        return "admin"
    is_own = path.startswith("/account") or path == "/sign-out"
    only_reads = method in ("GET", "HEAD") or path.endswith(("/try", "/recount", "/merge"))
    return "viewer" if is_own or only_reads else "analyst"


def call(client, method, path, number=1):
    return client.request(method, re.sub(r"\{[^}]+\}", str(number), path))


def is_turned_away(response):
    return response.status_code in (401, 403) or (
        response.headers.get("location", "").startswith("/sign-in?next=")
    )


def test_every_route_is_closed_to_those_below_its_role(app, workspace, team, project):
    decide(workspace, project)
    clients = [
        ("nobody", visitor(app)),
        ("nobody", with_token(app, "ps_made-up")),
        ("nobody", visitor(app, Cookie="patternsmith=ps_made-up")),
    ]
    for name in ("vera", "ana"):
        token = add_token(workspace, team[name], "script")
        role = team[name].role
        clients += [(role, signed_in(app, name)), (role, with_token(app, token))]
    before, routes = rows_of(workspace), routes_of(workspace)
    let_in = [
        (role, method, path)
        for role, client in clients
        for method, path in routes
        if RANKS.index(role) < RANKS.index(least_role(method, path))
        and not is_turned_away(call(client, method, path))
    ]
    assert len(routes) > 40 and let_in == []
    assert rows_of(workspace) == before


@pytest.mark.parametrize("backend", ["sqlite"])
def test_every_route_is_open_to_its_role(app, workspace, team):
    names = {account.role: name for name, account in team.items()}
    for method, path in routes_of(workspace):
        if (role := least_role(method, path)) != "nobody":
            response = call(signed_in(app, names[role]), method, path, number=999)
            assert not is_turned_away(response) and response.status_code < 500, (method, path)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_what_a_viewer_may_call_changes_no_log(app, workspace, project):
    decide(workspace, project)
    settle(workspace, project.id)
    viewer, before = signed_in(app, "vera"), rows_of(workspace)
    for method, path in routes_of(workspace):
        if method == "GET" or path.endswith(("/try", "/recount", "/merge")):
            call(viewer, method, path)
    assert rows_of(workspace) == before


def test_another_spelling_of_a_path_is_closed_too(app, project):
    analyst = signed_in(app, "ana")
    for path in ("/projects/1/delete%0A", "/projects/01/delete", "/projects/1/%64elete", "/users/"):
        assert analyst.post(path).status_code == 403
    assert is_turned_away(visitor(app).get("/health/%2E%2E/corpora"))


def test_a_token_cannot_make_a_token(app, workspace, team):
    client = with_token(app, add_token(workspace, team["adam"], "script"))
    assert client.get("/corpora").status_code == 200
    assert client.post("/account/tokens", data={"label": "more"}).status_code == 403
    assert client.get("/users").status_code == 403


def test_a_change_of_role_holds_at_once(app, workspace, team):
    client = signed_in(app, "ana")
    set_role(workspace, team["ana"], "admin")
    assert client.get("/users").status_code == 200
    remove_account(workspace, team["ana"])
    assert is_turned_away(client.get("/"))


def test_the_first_account_closes_a_loopback_server_for_good(workspace, quick_hashes):
    client = visitor(create_app(workspace), url="http://127.0.0.1")
    assert client.get("/").status_code == 200
    assert "users add" in client.get("/users").text
    account = add_account(workspace, "ana", "admin", PASSWORD)
    assert is_turned_away(client.get("/"))
    remove_account(workspace, account, even_last=True)
    assert is_turned_away(client.get("/"))


def test_a_proxy_cannot_share_a_server_that_has_no_accounts(workspace):
    client = visitor(create_app(workspace), url="http://127.0.0.1")
    response = client.get("/", headers={"X-Forwarded-For": "192.0.2.7"})
    assert response.status_code == 400 and "users add" in response.text


def test_the_first_answer_stands_and_the_second_analyst_can_overrule_it(app, workspace, project):
    def submit(client, page, action, **more):
        [form] = lxml.html.fromstring(page.text).xpath(f"//form[contains(@action, '{action}')]")
        return client.post(form.action, data=fields_of(form) | more)

    settle(workspace, project.id)
    ana, adam = signed_in(app, "ana"), signed_in(app, "adam")
    hers, his = (client.get(f"/projects/{project.id}/review") for client in (ana, adam))
    submit(ana, hers, "/decisions", verdict="topic-only")
    settle(workspace, project.id)
    refusal = submit(adam, his, "/decisions", verdict="reject")
    assert refusal.status_code == 409 and "ana kept as topic-only" in refusal.text
    assert not workspace.state(find_project(workspace, project.id)).rejected
    submit(adam, refusal, "/history/")
    latest = find_project(workspace, project.id)
    record = [(entry.by, entry.action.kind) for entry in workspace.log(latest)[-2:]]
    assert record == [("ana", "pattern"), ("adam", "revision")]
    assert workspace.state(latest).rejected
