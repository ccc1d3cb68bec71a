"""No Docker engine is needed: the file's own commands and settings are run natively."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import httpx2
import pytest
import yaml

from patternsmith.web.access import COOKIE
from support import news
from support.needs import missing
from support.people import PASSWORD, sign_in
from support.processes import Service, free_port, wait_for

ROOT = Path(__file__).parents[2]
AWKWARD_PASSWORD = "p@ss/word:#?"


def compose_config(**variables):
    """In a folder of its own, where no developer's .env is read."""
    if not shutil.which("docker-compose"):
        missing("docker-compose", "apt-get install docker-compose")
    env = {"PATH": os.environ["PATH"], **variables}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "docker-compose.yml", folder)
        command = ["docker-compose", "config"]
        return subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    given = {"POSTGRES_PASSWORD": AWKWARD_PASSWORD, "PATTERNSMITH_ADMIN_PASSWORD": PASSWORD}
    checked = compose_config(**given)
    assert checked.returncode == 0, checked.stderr
    return yaml.safe_load(checked.stdout)["services"]


def test_there_is_no_default_password():
    refusal = compose_config()
    assert refusal.returncode and "Set POSTGRES_PASSWORD" in refusal.stderr


def test_workers_can_be_scaled_and_only_the_server_is_published(services):
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert "127.0.0.1" in str(services["web"]["ports"])
    assert "container_name" not in services["worker"]
    assert services["web"]["volumes"] == services["worker"]["volumes"]


def test_the_image_has_the_parser_and_is_not_root():
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert re.findall(r"^USER (\w+)", dockerfile, re.MULTILINE) == ["10001"]
    fetching = re.search(r'python -c "(.*load_pipeline.*)"', dockerfile)[1]
    subprocess.run([sys.executable, "-c", fetching], check=True)


class Native:
    """A service with its addresses and folders moved to this machine's loopback and disk."""

    def __init__(self, service, moves):
        def moved(text):
            return re.sub("|".join(map(re.escape, moves)), lambda found: moves[found[0]], text)

        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        settings = {name: moved(value) for name, value in service["environment"].items()}
        self.env = os.environ | settings | {"PATH": path}
        self.command = [moved(word) for word in service.get("command", [])]
        self._check = [moved(word) for word in service.get("healthcheck", {}).get("test", [])]

    def is_healthy(self):
        kind, *check = self._check
        quietly = {"env": self.env | {"no_proxy": "*"}, "capture_output": True}
        return subprocess.run(check, shell=kind == "CMD-SHELL", **quietly).returncode == 0

    def service(self):
        assert self.command[0] == "patternsmith"
        return Service(self.command[1:], self.env)


def test_the_services_work_together_on_postgresql(services, postgres, tmp_path):
    port = str(free_port())
    moves = {"database:5432": f"127.0.0.1:{postgres.port}", "5432": str(postgres.port)}
    moves |= {"0.0.0.0": "127.0.0.1", "8000": port}
    moves |= {"/data": str(tmp_path / "data"), "/tmp/alive": str(tmp_path / "alive")}
    database, migrate, web, worker = (
        Native(services[name], moves) for name in ("database", "migrate", "web", "worker")
    )
    user, name, password = (database.env[f"POSTGRES_{key}"] for key in ("USER", "DB", "PASSWORD"))
    postgres.execute(f"CREATE ROLE {user} LOGIN PASSWORD '{password}'")
    postgres.execute(f"CREATE DATABASE {name} OWNER {user}")
    assert database.is_healthy() and not web.is_healthy() and not worker.is_healthy()
    subprocess.run(migrate.command, env=migrate.env, check=True)
    with ExitStack() as stack:
        running = [stack.enter_context(part.service()) for part in (web, worker, worker)]
        running[0].wait_until_it_says("Patternsmith is at")
        wait_for(lambda: web.is_healthy() and worker.is_healthy())
        client = stack.enter_context(
            httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        )
        assert client.get("/").status_code == 303
        sign_in(client, "admin")
        review_an_upload(client, news.write_records(tmp_path / "news.jsonl", news.stories()))
        wait_for(lambda: any('"job": "import"' in part.log for part in running))
        logs = "".join(part.log for part in running)
    records = [json.loads(line) for line in logs.splitlines()]
    assert [record.get("job") for record in records].count("import") == 1
    assert {"path": "/projects/1/decisions", "user": "admin"}.items() <= next(
        record for record in records if record.get("path", "").endswith("/decisions")
    ).items()
    assert not any(secret in logs for secret in (PASSWORD, password, client.cookies[COOKIE]))


def review_an_upload(client, file):
    def open_card():
        return re.search(r'name="card" value="(\d+)"', client.get("/projects/1/card").text)

    client.post("/corpora", data={"name": "news"}, files={"files": (file.name, file.read_bytes())})
    assert client.post("/imports/1/start").status_code == 303
    project = {"name": "posts", "corpus": 1, "template": "succession", "method": "exdisco"}
    assert client.post("/projects", data=project).status_code == 303
    first = wait_for(open_card)[1]
    client.post("/projects/1/decisions", data={"card": first, "verdict": "reject"})
    assert wait_for(open_card)[1] != first
