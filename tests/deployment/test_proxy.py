"""Behind a real nginx that ends TLS, set up as docs/deployment.md shows."""

import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from patternsmith.workflows.accounts.users import add_account, list_credentials
from patternsmith.workflows.workspace import Workspace
from support.needs import missing
from support.people import PASSWORD, sign_in
from support.processes import environment, free_port, serving, wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {temporary} {server} }}"""


@contextmanager
def tls_proxy(folder, upstream):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        missing("nginx", "apt-get install nginx-light, or brew install nginx")
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "key.pem", "-out", "cert.pem"]
    name = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *name], cwd=folder, capture_output=True)
    port = free_port()
    server = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace("/etc/ssl/patternsmith", str(folder))
    server = server.replace("http://127.0.0.1:8000", upstream)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(NGINX.format(temporary=temporary, server=server))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            yield (
                f"https://127.0.0.1:{port}",
                ssl.create_default_context(cafile=folder / "cert.pem"),
            )
        finally:
            process.terminate()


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
