import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from patternsmith.store import accounts, attempts
from patternsmith.workflows.accounts.passwords import hash_password, is_right
from patternsmith.workflows.accounts.users import add_token, list_accounts, list_credentials
from support.people import PASSWORD, sign_in, signed_in, visitor, with_token


@pytest.fixture
def later(monkeypatch):
    now = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now() + seconds)


def is_in(client):
    return client.get("/corpora").status_code == 200


def test_a_password_is_hashed_with_argon2_however_its_accents_were_typed():
    stored = hash_password("caf\u00e9 au lait")
    assert stored.startswith("$argon2id$v=19$m=65536")
    assert is_right("cafe\u0301 au lait", stored) and not is_right("cafe au lait", stored)


def test_signing_in_leads_back_to_the_page_asked_for(app):
    client = visitor(app)
    form = client.get("/corpora?page=1", follow_redirects=True).text
    assert 'name="page" value="/corpora?page=1"' in form
    response = sign_in(client, " ANA ", page="/corpora?page=1")
    assert response.headers["location"] == "/corpora?page=1"
    assert re.search(r"HttpOnly; Max-Age=604800;.*SameSite=lax$", response.headers["set-cookie"])
    assert ">ana</a>" in client.get("/").text
    for page in ("//other.example", "/\\other.example", "https://other.example", "/\t/other"):
        assert sign_in(client, "ana", page=page).headers["location"] == "/"


def test_a_wrong_name_and_a_wrong_password_look_the_same(app):
    wrong = [sign_in(visitor(app), name, "not the password") for name in ("ana", "zed")]
    assert {response.status_code for response in wrong} == {401}
    assert wrong[0].text.replace('"ana"', '"zed"') == wrong[1].text
    assert sign_in(visitor(app), "a\0b").status_code == 401


def test_no_secret_is_stored(app, workspace, team):
    cookie = signed_in(app, "ana").cookies["patternsmith"]
    token = add_token(workspace, team["ana"], "script")
    with workspace.read() as db:
        stored = repr(
            [db.execute(select(t)).all() for t in (accounts.accounts, accounts.credentials)]
        )
    assert not any(secret in stored for secret in (cookie, token, PASSWORD))
    assert not is_in(with_token(app, cookie))


def test_cookies_and_tokens_expire(app, workspace, team, later):
    cookie = visitor(app, Cookie=f"patternsmith={signed_in(app, 'ana').cookies['patternsmith']}")
    token = with_token(app, add_token(workspace, team["ana"], "script", days=30))
    for days, expected in ((6, [True, True]), (8, [False, True]), (31, [False, False])):
        later(days * 24 * 60 * 60)
        assert [is_in(cookie), is_in(token)] == expected


def test_signing_out_ends_the_cookie_on_the_server(app):
    here, there, elsewhere = (signed_in(app, "ana") for _ in range(3))
    copy = visitor(app, Cookie=f"patternsmith={here.cookies['patternsmith']}")
    here.post("/sign-out")
    assert not is_in(copy) and is_in(there)
    there.post("/account/sign-out")
    assert not is_in(elsewhere)


def test_a_decision_sent_when_signed_out_keeps_its_page(app, project):
    response = visitor(app).post("/projects/1/decisions", headers={"HX-Request": "true"})
    assert response.status_code == 401 and "Nothing was saved" in response.text
    assert response.headers["HX-Retarget"] == "#notice"


def test_a_new_password_needs_the_old_and_ends_other_sign_ins(app):
    here, there = signed_in(app, "vera"), signed_in(app, "vera")
    form = {"current": PASSWORD, "password": "nine white egrets", "repeated": "nine white egrets"}
    for slip in ({"current": "no"}, {"repeated": "no"}, {"password": "short", "repeated": "short"}):
        assert here.post("/account/password", data=form | slip).status_code == 422
    assert "is changed" in here.post("/account/password", data=form, follow_redirects=True).text
    assert is_in(here) and not is_in(there)
    assert sign_in(there, "vera").status_code == 401


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(app):
    ana = signed_in(app, "ana")
    token = re.search(r"ps_[\w-]+", ana.post("/account/tokens", data={"label": "<b>"}).text)[0]
    page = ana.get("/account").text
    assert token not in page and "&lt;b&gt;" in page
    revoke = re.search(r"/account/tokens/\d+/revoke", page)[0]
    assert signed_in(app, "vera").post(revoke).status_code == 404 and is_in(with_token(app, token))
    ana.post(revoke)
    assert not is_in(with_token(app, token))


def test_wrong_passwords_are_throttled_even_when_sent_at_once(app, later):
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda n: sign_in(visitor(app), "ana", f"guess {n}"), range(12)))
    assert sorted(reply.status_code for reply in replies) == [401] * 5 + [429] * 7
    refusal = sign_in(visitor(app), "ana")
    assert refusal.status_code == 429 and 800 < int(refusal.headers["Retry-After"]) <= 900
    assert sign_in(visitor(app, "192.0.2.2"), "ana").status_code == 303
    later(attempts.WINDOW_SECONDS)
    assert sign_in(visitor(app), "ana").status_code == 303


def test_many_addresses_or_many_names_are_throttled_too(app, monkeypatch):
    monkeypatch.setattr(attempts, "TRIES_FOR_NAME", 3)
    monkeypatch.setattr(attempts, "TRIES_FOR_ADDRESS", 3)
    assert [sign_in(visitor(app), "adam").status_code for _ in range(5)] == [303] * 5
    by_name = [sign_in(visitor(app, f"192.0.2.{n}"), "ana", "guess") for n in range(10, 14)]
    by_address = [sign_in(visitor(app), f"name {n}", "guess") for n in range(4)]
    for replies in (by_name, by_address):
        assert [reply.status_code for reply in replies] == [401, 401, 401, 429]


def test_an_admin_manages_users_but_cannot_leave_none(app, workspace, team):
    admin, ana = signed_in(app, "adam"), signed_in(app, "ana")
    new = {"name": "Zoë", "role": "viewer", "password": PASSWORD}
    assert "Zoë" in admin.post("/users", data=new, follow_redirects=True).text
    assert "already a user" in admin.post("/users", data=new | {"name": "ZOË"}).text
    hers, his = (f"/users/{team[name].id}" for name in ("ana", "adam"))
    add_token(workspace, team["ana"], "script")
    assert "1 sign-in and 1 token" in admin.get(hers).text
    admin.post(f"{hers}/revoke")
    assert not is_in(ana) and not list_credentials(workspace, "token", None)
    admin.post(f"{hers}/password", data={"password": "nine white egrets"})
    assert sign_in(ana, "ana", "nine white egrets").status_code == 303
    assert "only admin" in admin.post(f"{his}/role", data={"role": "viewer"}).text
    assert "only admin" in admin.post(f"{his}/remove").text
    admin.post(f"{hers}/role", data={"role": "admin"})
    admin.post(f"{his}/remove")
    assert [account.name for account in list_accounts(workspace)] == ["ana", "vera", "Zoë"]
