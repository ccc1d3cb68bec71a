"""Behind a real nginx that ends TLS, set up as docs/deployment.md shows."""

from contextlib import suppress

import httpx2

from patternsmith.workflows.accounts.users import add_account, list_credentials
from patternsmith.workflows.workspace import Workspace
from support.people import PASSWORD, sign_in
from support.processes import environment, serving, wait_for
from support.proxy import tls_proxy


def test_it_works_behind_a_tls_proxy(new_config, tmp_path, quick_hashes):
    config = new_config("sqlite", news=False)
    with (
        Workspace(config) as workspace,
        serving(environment(config), options=["--no-worker"]) as server,
        tls_proxy(tmp_path, server.url) as (url, trust),
        httpx2.Client(base_url=url, verify=trust, trust_env=False, timeout=60) as client,
    ):

        def is_ready():
            with suppress(httpx2.ConnectError):
                return client.get("/ready").is_success

        wait_for(is_ready)
        assert "users add" in client.get("/").text
        add_account(workspace, "ana", "analyst", PASSWORD)
        assert client.get("/corpora").headers["location"] == "/sign-in?next=/corpora"
        client.headers["X-Forwarded-For"] = "192.0.2.7"
        assert "; Secure" in sign_in(client, "ana").headers["set-cookie"]
        assert [cookie.label for cookie in list_credentials(workspace, "cookie", None)] == [
            "127.0.0.1"
        ]
        assert client.get("/corpora/").headers["location"] == f"{url}/corpora"
        for origin, status in ((url, 200), ("https://other.example", 403)):
            response = client.post(
                "/account/tokens", data={"label": "x"}, headers={"Origin": origin}
            )
            assert response.status_code == status
